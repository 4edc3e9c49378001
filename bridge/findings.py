"""Something that is wrong with a scene, found with no rubric and no model."""

from dataclasses import dataclass
from typing import Any, Literal, Self

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
_NAMES_SHOWN, _NAMES_KEPT = 3, 100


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
    frame: int | None = None

    @classmethod
    def about(
        cls, check: str, severity: Severity, objects: list[str], message: str, mend: str, **measured: Any
    ) -> Self:
        """With `{names}` in the message standing for the objects. A finding about thousands keeps the first few."""
        shown = ", ".join(objects[:_NAMES_SHOWN])
        more = f" and {len(objects) - _NAMES_SHOWN:,} more" if len(objects) > _NAMES_SHOWN else ""
        return cls(
            check, severity, objects[:_NAMES_KEPT], message.replace("{names}", shown + more, 1), mend, **measured
        )


def in_words(metres: float) -> str:
    value, unit = (metres * 1000, "mm") if metres < 1 else (metres / 1000, "km") if metres >= 1000 else (metres, "m")
    return f"{float(f'{value:.3g}'):g} {unit}"
