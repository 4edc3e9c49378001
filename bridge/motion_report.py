"""What the checks of motion have found."""

from dataclasses import dataclass
from typing import Literal

MotionVerdict = Literal["pass", "fail", "warning", "not_applicable"]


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
    has_camera: bool
