"""What a check says of one object."""

from dataclasses import dataclass
from typing import SupportsFloat, SupportsInt

from ....bridge.motion_report import MotionVerdict


@dataclass(frozen=True)
class Measured:
    verdict: MotionVerdict
    name: str | None
    index: int
    """Of the frame."""
    value: float
    unit: str
    message: str
    """It follows the name."""


def judged(
    passes: object, name: str | None, index: SupportsInt, value: SupportsFloat, unit: str, message: str
) -> Measured:
    return Measured("pass" if passes else "fail", name, int(index), float(value), unit, message)
