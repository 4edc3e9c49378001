"""Blender's values as short, plain JSON."""

import math
from collections.abc import Iterable
from functools import cache
from typing import Any

import bpy

from ...bridge.facts import Vec3

DIGITS = 6


def number(value: float) -> float:
    """Rounded past single precision's noise, and never -0.0."""
    return round(float(value), DIGITS) + 0.0


def vec3(values: Iterable[float], scale: float = 1.0) -> Vec3:
    x, y, z, *_ = values
    return number(x * scale), number(y * scale), number(z * scale)


def degrees3(radians: Iterable[float]) -> Vec3:
    return vec3(round(math.degrees(angle), 3) for angle in radians)


def plain(value: Any) -> Any:
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return number(value)
    if isinstance(value, bpy.types.bpy_struct):
        return getattr(value, "name", None)
    if isinstance(value, set):
        return sorted(value)
    return [plain(item) for item in value] if hasattr(value, "__len__") else None


def own_settings(struct: bpy.types.bpy_struct, base: bpy.types.bpy_struct) -> dict[str, Any]:
    """What a modifier or a node has beyond its `base` type, leaving out what is off or empty."""
    names = own_properties(struct.bl_rna, base.bl_rna)
    values = ((name, plain(getattr(struct, name))) for name in names)
    return {name: value for name, value in values if value is not None and value is not False and value != ""}


@cache
def own_properties(kind: bpy.types.Struct, base: bpy.types.Struct) -> list[str]:
    inherited = base.properties.keys()
    return [
        prop.identifier
        for prop in kind.properties
        if prop.identifier not in inherited
        and not prop.is_readonly
        and prop.type != "COLLECTION"
        and prop.subtype not in ("FILE_PATH", "DIR_PATH")
        and not prop.identifier.startswith(("open_", "show_"))
    ]
