"""Quick pictures for a builder."""

from dataclasses import dataclass, field
from typing import Literal

from .requests import Request

Lighting = Literal["scene", "work"]


@dataclass(frozen=True)
class Tile:
    """One picture to render, as a PNG file."""

    path: str
    width: int
    height: int
    angles: tuple[float, float] | None = None
    """Azimuth and elevation in degrees, from which to look at the subject. None for the scene's camera."""
    frame: int | None = None


@dataclass(frozen=True)
class Previews:
    frame: int
    """The scene's current one."""
    subject: list[str]
    """The objects that the views from an angle are framed on, largest first."""
    subject_size_m: list[float]
    cameras: list[str | None]
    """For each tile, the camera of the scene that it was seen through."""
    cut_away: list[list[str]]
    """For each tile, the objects that stood in the way."""
    notes: list[str]


@dataclass(frozen=True)
class CameraAspect(Request[float | None]):
    """The width of the scene's picture over its height, or None if there is no camera."""


@dataclass(frozen=True)
class RenderPreviews(Request[Previews]):
    tiles: list[Tile]
    objects: list[str] = field(default_factory=list)
    """Names or wildcards of what to frame. Without any, the subject is found by its shape."""
    isolate: bool = False
    region: tuple[float, float, float, float] = (0, 0, 1, 1)
    """The part of each view that fills its tile: left, top, right and bottom, as shares from the top left."""
    lighting: Lighting | None = None
    """None for the scene's own, unless it has none."""
    device: str | None = None
    may_be_empty: bool = False


@dataclass(frozen=True)
class DrawViewport(Request[bool]):
    """Write what a 3D viewport shows of the scene as a PPM file. False if none shows it."""

    path: str
    longest_side: int
