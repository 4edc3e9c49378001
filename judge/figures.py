"""Numbers and names in few characters."""

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any

from ..bridge.facts import Extent

_NOISE = 5e-7


def figure(value: float, digits: int = 4) -> str:
    """To so many significant digits, but never with fewer than its whole part has."""
    if not math.isfinite(value):
        return str(value)
    if abs(value) < _NOISE:
        return "0"
    decimals = digits - 1 - math.floor(math.log10(abs(value)))
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".") if decimals > 0 else f"{value:.0f}"


def point(values: Iterable[float], digits: int = 5) -> str:
    return f"({', '.join(figure(value, digits) for value in values)})"


def lengths(*metres: float, between: str = " x ") -> str:
    """All in one unit: millimetres, unless one of them reaches a metre."""
    scale, unit = (1000, "mm") if max(metres) < 0.99995 else (1, "m")
    return f"{between.join(figure(each * scale) for each in metres)} {unit}"


def percent(share: float) -> str:
    return f"{figure(100 * share, 2)}%"


def size(extent: Extent) -> str:
    """Along X, Y and Z."""
    return lengths(*(high - low for low, high in zip(*extent.bounds_m, strict=True)))


def size_and_bounds(extent: Extent, metres_per_unit: float) -> str:
    """Sizes are real, as a brief states them. Places are in Blender's units, as a script sets them."""
    low, high = (point(value / metres_per_unit for value in corner) for corner in extent.bounds_m)
    footprint = lengths(extent.length_m, extent.breadth_m)
    return f"{size(extent)} (X, Y, Z); footprint {footprint}; from {low} to {high} {unit_name(metres_per_unit)}"


def unit_name(metres_per_unit: float) -> str:
    return "m" if metres_per_unit == 1 else f"in units of {lengths(metres_per_unit)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def assignments(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={_value(value)}" for name, value in settings.items())


def _value(value: Any) -> str:
    if isinstance(value, float):
        return figure(value, 5)
    if isinstance(value, list):
        return f"({', '.join(map(_value, value))})"
    if isinstance(value, dict):
        return f"({assignments(value)})"
    if isinstance(value, str):
        return json.dumps(value if len(value) <= 200 else f"{value[:200]}…", ensure_ascii=False)
    return str(value)
