"""Something that is wrong with a scene, found with no rubric and no model."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True)
class Finding:
    check: str
    severity: Severity
    objects: list[str]
    message: str
    mend: str
    value: float | None = None
    """What was measured, in `unit`. The message says it in words."""
    unit: str = ""
