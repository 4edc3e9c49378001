"""Baking a scene's simulations, and checking how it moves."""

from dataclasses import dataclass, field

from .motion_report import MotionReport
from .requests import Request

NO_FLUID_SOLVER = (
    "This Blender's fluid solver does not work. Use fluid particles, simulation nodes or animated volumes."
)


@dataclass(frozen=True)
class Asked:
    """What a brief says of the motion. It makes checks apply that otherwise might not."""

    solver: bool = False
    settling: bool = False
    daylight: list[int] = field(default_factory=list)
    """How high the sun is at each time of day that it names, in order: from 0 at night to 3 at noon."""


@dataclass(frozen=True)
class CheckMotion(Request[MotionReport]):
    """In a worker, play the open scene from start to end."""

    asked: Asked = field(default_factory=Asked)
    seconds: float = 1800


@dataclass(frozen=True)
class Bake(Request[list[str]]):
    """Bake the working scene's simulations afresh, over its frame range. Answers with a line on each."""

    folder: str
    """For a fluid's cache."""
    has_fluid_solver: bool
    seconds: float = 900
    megabytes: float = 2000


@dataclass(frozen=True)
class ListSolvers(Request[list[str]]):
    """The kinds that the working scene uses."""


@dataclass(frozen=True)
class TryFluidSolver(Request[bool]):
    """In a worker, which it may well take down."""


@dataclass(frozen=True)
class SetUpClip(Request[None]):
    """Give the working scene these settings for its video."""

    width: int
    height: int
    frames: int
    samples: int
    fps: int
