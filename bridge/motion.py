"""Baking a scene's simulations, and checking how it moves."""

from dataclasses import dataclass, field
from typing import Literal

from .requests import Request

MotionVerdict = Literal["pass", "fail", "warning", "not_applicable"]


@dataclass(frozen=True)
class MotionCheck:
    demand: str
    mend: str
    is_physics: bool = True
    """A clip counts toward the failure rate if one of these fails."""


CHECKS = {
    "changes": MotionCheck("Something changes, the camera aside.", "Animate or simulate something.", False),
    "mechanism": MotionCheck(
        "A solver makes the motion, to the last frame.", "Simulate it, over the whole frame range.", False
    ),
    "cache": MotionCheck("Each simulation's bake is there and up to date.", "Bake again.", False),
    "visible": MotionCheck(
        "What moves is in view for half of the clip or more.", "Aim the camera, or clear its view.", False
    ),
    "blow_up": MotionCheck(
        "Nothing explodes, jumps or leaves the scene.",
        "Give it a collider, more substeps, and a start that overlaps nothing.",
    ),
    "interpenetration": MotionCheck(
        "Nothing stays inside anything else.", "Give both a collision shape that fits their meshes."
    ),
    "tunnelling": MotionCheck("Nothing passes through a surface.", "Make that a thick collider, and add substeps."),
    "support": MotionCheck(
        "What lies still rests on something.", "Let it fall onto a visible collider that fits its mesh."
    ),
    "gravity": MotionCheck("Things fall as gravity has them.", "Simulate the fall, at full gravity and normal speed."),
    "energy": MotionCheck(
        "Bodies gain no energy from nowhere.", "Keep bounciness below 1, and let nothing overlap at the start."
    ),
    "settling": MotionCheck("What has fallen comes to rest.", "Add friction and damping, or let it fall sooner."),
    "rolling": MotionCheck(
        "Round things roll without slipping.", "Raise the friction of both, or turn it by its distance over its radius."
    ),
    "deformation": MotionCheck(
        "Roots hold, stretching is bounded, and a pulse is steady.", "Pin its base, stiffen it, or even out its beat."
    ),
    "flow": MotionCheck(
        "Water and sand go down, smoke and steam go up, and liquid keeps its volume.",
        "Check its gravity weight and its starting velocity.",
    ),
    "light": MotionCheck(
        "The sun and the light rise and fall in order.",
        "Key the sun's rotation and strength, and the sky with them.",
        False,
    ),
}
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
class MotionFinding:
    check: str
    verdict: MotionVerdict
    object: str | None
    frame: int | None
    value: float | None
    unit: str
    message: str
    mend: str = ""


@dataclass(frozen=True)
class Trajectory:
    name: str
    frames: list[int]
    points: list[list[float]]


@dataclass(frozen=True)
class MotionReport:
    frame_range: tuple[int, int]
    fps: float
    findings: list[MotionFinding]
    """At least one for each check."""
    trajectories: list[Trajectory]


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
    seconds: float
    megabytes: float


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
