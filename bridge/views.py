"""Judge views: where their cameras stand, and how they are rendered."""

from dataclasses import dataclass, field
from typing import Literal

from .facts import Vec3

DEVICES = ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI", "CPU")
"""Best first."""

ViewKind = Literal["author", "wide", "inside", "detail"]


@dataclass(frozen=True)
class RenderSettings:
    resolution: int
    samples: int
    quick_denoise: bool = False
    """Denoise cheaply whatever the author chose. Otherwise the author's choice stands."""
    device: str | None = None
    """One of DEVICES, or None for the best there is."""
    work_light: bool = False
    """Light the scene from the camera, to see the shapes in an unlit one. Never for a judge."""
    aspect: float = 1.0
    """Width over height. `resolution` is the width."""
    profile: str = ""
    stated: list[str] = field(default_factory=list)
    """Which of resolution and samples the user gave. The others are the profile's, and differ by benchmark."""


@dataclass(frozen=True)
class View:
    """A view, in Blender units. An `author` view takes its optics from the scene's camera."""

    name: str
    kind: ViewKind
    location: Vec3
    rotation: Vec3
    """XYZ Euler angles, in radians."""
    lens: float
    clip: tuple[float, float]
    shows: list[str] = field(default_factory=list)
    """The parts that a close-up is aimed at."""
    region: list[int] | None = None
    """Only these pixels: left, top, right and bottom."""


@dataclass(frozen=True)
class ViewPlan:
    views: list[View]
    notes: list[str]


@dataclass(frozen=True)
class Rendering:
    device: str
    notes: list[str]
    seconds: float = 0
    """In Cycles."""
