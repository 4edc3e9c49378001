"""What a measured value has to be: `1080`, `"150 mm ± 10%"`, `{"min": 3}`, `"png"`, `["area", "spot"]`."""

import math
import re
from dataclasses import dataclass
from typing import Any

from ...common.schema import suggest
from .measure import Measure

_QUANTITY = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([a-z°%]*)")
_PLUS_MINUS = re.compile(r"±|\+/?-")
_UNITS = {
    "m": {"m": 1.0, "cm": 0.01, "mm": 0.001, "km": 1000.0},
    "mm": {"mm": 1.0},
    "°": {"°": 1.0, "deg": 1.0},
    "s": {"s": 1.0, "ms": 0.001},
    "fps": {"fps": 1.0},
    "px": {"px": 1.0},
    "W": {"w": 1.0},
    "share": {"%": 0.01},
}
_SYNONYMS = {
    "blendereevee": "eevee",
    "blendereeveenext": "eevee",
    "blenderworkbench": "workbench",
    "persp": "perspective",
    "ortho": "orthographic",
    "pano": "panoramic",
    "jpg": "jpeg",
    "tif": "tiff",
    "openexr": "exr",
    "avc": "h264",
    "h265": "hevc",
}
# Blender's numbers are single precision, so a bound is met if only rounding stands in the way.
_RELATIVE_NOISE, _ABSOLUTE_NOISE = 1e-5, 1e-6


@dataclass(frozen=True)
class Range:
    low: float
    high: float

    def holds(self, value: float) -> bool:
        noise = max(_ABSOLUTE_NOISE, _RELATIVE_NOISE * abs(value))
        return self.low - noise <= value <= self.high + noise


@dataclass(frozen=True)
class Expectation:
    options: tuple[Range | bool | str, ...]
    """Any one will do."""
    wording: str
    negated: bool = False

    def is_met_by(self, value: Any) -> bool:
        values = value if isinstance(value, list) else [value]
        return any(_matches(option, item) for option in self.options for item in values) != self.negated


def parse_expectation(written: Any, measure: Measure) -> Expectation:
    """Raises ValueError, with the way out, for what cannot be expected of this measure."""
    if isinstance(written, dict) and set(written) == {"not"}:
        inner = parse_expectation(written["not"], measure)
        return Expectation(inner.options, f"not {inner.wording}", not inner.negated)
    alternatives = written if isinstance(written, list) else [written]
    if not alternatives:
        raise ValueError("an empty list allows no value. List the values that would do")
    parse = {"number": _parse_range, "flag": _parse_flag}.get(measure.type, _parse_text)
    options, wordings = zip(*(parse(alternative, measure) for alternative in alternatives), strict=True)
    return Expectation(options, " or ".join(wordings))


def parse_quantity(written: Any, unit: str) -> float:
    """A number, or a text such as `150 mm`, in the measure's own unit."""
    units = _UNITS.get(unit, {})
    is_scalar = isinstance(written, int | float | str) and not isinstance(written, bool)
    match = _QUANTITY.fullmatch(str(written).strip().lower()) if is_scalar else None
    if not match or not math.isfinite(float(match[1])):
        raise ValueError(f'{written!r} is not a number. Write one like 30, "0.15 ± 10%" or {{"min": 1, "max": 3}}')
    if match[2] and match[2] not in units:
        way_out = f"Use {', '.join(units)} or none" if units else "Write a bare number"
        raise ValueError(f"{match[2]!r} is not a unit of this measure. {way_out}")
    return float(match[1]) * units.get(match[2], 1.0)


def format_value(value: Any, unit: str = "") -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value) or "none"
    if isinstance(value, str):
        return value
    if unit == "m" and abs(value) < 1:
        value, unit = value * 1000, "mm"
    elif unit == "share":
        value, unit = value * 100, "%"
    rounded = round(value, 2 if unit in ("mm", "°", "%") else 3) + 0
    digits = f"{rounded:,.10g}" if abs(rounded) > 9999 else f"{rounded:.10g}"
    return digits + (unit if unit in ("", "°", "%") else f" {unit}")


def same_text(a: str, b: str) -> bool:
    return _canonical(a) == _canonical(b)


def _matches(option: Range | bool | str, value: Any) -> bool:
    if isinstance(option, Range):
        return option.holds(value)
    return same_text(option, value) if isinstance(option, str) else option == bool(value)


def _canonical(text: str) -> str:
    bare = re.sub(r"[\W_]", "", text.casefold())
    return _SYNONYMS.get(bare, bare)


def _parse_range(written: Any, measure: Measure) -> tuple[Range, str]:
    unit = measure.unit
    if isinstance(written, dict):
        return _parse_bounds(written, unit)
    if not isinstance(written, str) or len(sides := _PLUS_MINUS.split(written)) != 2:
        value = parse_quantity(written, unit)
        return Range(value, value), format_value(value, unit)
    centre, slack = (side.strip() for side in sides)
    value = parse_quantity(centre, unit)
    if slack.endswith("%") and unit != "share":
        tolerance = abs(value) * parse_quantity(slack, "share")
    else:  # in "150 mm ± 5" and in "150 ± 5 mm", the one unit serves both
        centre_unit, slack_unit = (side.lstrip("+-.0123456789 ") for side in (centre, slack))
        value = parse_quantity(centre if centre_unit or not slack_unit.isalpha() else centre + slack_unit, unit)
        tolerance = parse_quantity(slack if slack_unit or not centre_unit.isalpha() else slack + centre_unit, unit)
    if tolerance < 0:
        raise ValueError(f"{written!r} has a negative tolerance. Leave out its sign")
    return Range(value - tolerance, value + tolerance), f"{format_value(value, unit)} ± {format_value(tolerance, unit)}"


def _parse_bounds(written: dict[str, Any], unit: str) -> tuple[Range, str]:
    if not written or not set(written) <= {"min", "max"}:
        raise ValueError('a range has "min", "max" or both. For a tolerance, write a text like "0.15 ± 10%"')
    low = parse_quantity(written["min"], unit) if "min" in written else -math.inf
    high = parse_quantity(written["max"], unit) if "max" in written else math.inf
    if low > high:
        raise ValueError('"min" is above "max", so no value would do. Swap them')
    if math.isinf(high):
        return Range(low, high), f"at least {format_value(low, unit)}"
    if math.isinf(low):
        return Range(low, high), f"at most {format_value(high, unit)}"
    return Range(low, high), f"{format_value(low, unit)} to {format_value(high, unit)}"


def _parse_flag(written: Any, measure: Measure) -> tuple[bool, str]:
    if (word := str(written).strip().lower()) not in ("true", "false"):
        raise ValueError(f"{written!r} is neither true nor false. Write one of those")
    return word == "true", format_value(word == "true")


def _parse_text(written: Any, measure: Measure) -> tuple[str, str]:
    if not isinstance(written, str):
        raise ValueError(f"{written!r} is not a text. Write a name in quotes, or a list of names")
    if measure.choices and not any(same_text(written, choice) for choice in measure.choices):
        raise ValueError(f"it is never {written!r}. {suggest(written.lower(), measure.choices)}")
    return written, written
