"""One line each for a property, a function and a value."""

import inspect
import re
from typing import Any

import bpy

from .names import listed
from .rna import enum_values

_UNITS = {"LENGTH": "m", "ROTATION": "radians", "CAMERA": "mm", "MASS": "kg", "POWER": "W"}
_PLAIN_TYPES = {"BOOLEAN": "bool", "STRING": "str", "INT": "int", "FLOAT": "float", "ENUM": "enum"}
_UNBOUNDED = 2e9
_LONGEST_ARRAY = 4
_LONGEST_TEXT = 80


def shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if not 1000 <= abs(value) < _UNBOUNDED else f"{value:.7g}"
    if isinstance(value, str):
        return repr(value if len(value) <= _LONGEST_TEXT else f"{value[:_LONGEST_TEXT]}…")
    if isinstance(value, set):
        return f"{{{', '.join(map(repr, sorted(value)))}}}" if value else "set()"
    if isinstance(value, bpy.types.bpy_struct):
        return f"{value.bl_rna.identifier} {getattr(value, 'name', '')}".strip()
    if hasattr(value, "__len__"):
        return f"({', '.join(map(shown, value))})" if len(value) <= _LONGEST_ARRAY else f"{len(value):,} items"
    return str(value)


def type_name(prop: bpy.types.Property) -> str:
    if prop.type == "POINTER":
        return prop.fixed_type.identifier
    if prop.type == "COLLECTION":
        items = f"collection of {prop.fixed_type.identifier}"
        return f"{prop.srna.identifier}, {items}" if prop.srna else items
    if getattr(prop, "is_array", False):
        return _PLAIN_TYPES[prop.type] + ("".join(f"[{size}]" for size in prop.array_dimensions if size) or "[]")
    return "set of enum" if prop.is_enum_flag else _PLAIN_TYPES[prop.type]


def default(prop: bpy.types.Property) -> str:
    """Empty where there is none worth telling."""
    if prop.type in ("POINTER", "COLLECTION"):
        return ""
    if getattr(prop, "is_array", False):
        return shown(prop.default_array) if 0 < prop.array_length <= _LONGEST_ARRAY else ""
    value = prop.default_flag if prop.is_enum_flag else prop.default
    return "" if value == "" else shown(value)


def accepted(prop: bpy.types.Property, owner: Any = None, most: int = 200) -> str:
    """The type, with its unit and its range or values."""
    if prop.type == "ENUM":
        values = enum_values(prop, owner)
        return f"{type_name(prop)} [{listed(values, most, quoted=True) if values else 'depends on the data'}]"
    if prop.type not in ("INT", "FLOAT"):
        return type_name(prop)
    low, high = (shown(limit) if abs(limit) < _UNBOUNDED else "" for limit in (prop.hard_min, prop.hard_max))
    span = f"{low}..{high}" if low and high else f">={low}" if low else f"<={high}" if high else ""
    return " ".join(filter(None, (type_name(prop), span, _unit(prop))))


def _unit(prop: bpy.types.Property) -> str | None:
    return None if "scale" in prop.identifier else _UNITS.get(prop.unit)  # some scales are marked as lengths


def property_line(prop: bpy.types.Property, owner: Any = None, most: int = 200) -> str:
    line = f"{prop.identifier}: {accepted(prop, owner, most)}"
    if prop.is_readonly:
        return line if prop.type == "COLLECTION" else f"{line}, read-only"
    value = default(prop)
    is_placeholder = prop.type == "ENUM" and not prop.is_enum_flag and prop.default not in enum_values(prop, owner)
    return f"{line}, default {value}" if value and not is_placeholder else line


def signature(function: bpy.types.Function) -> str:
    given = [each for each in function.parameters if not each.is_output]
    required = [each.identifier for each in given if each.is_required]
    optional = [f"{each.identifier}={default(each) or '…'}" for each in given if not each.is_required]
    results = [each for each in function.parameters if each.is_output]
    call = f"{function.identifier}({', '.join([*required, '*', *optional] if optional else required)})"
    if len(results) > 1:
        return f"{call} -> ({', '.join(each.identifier for each in results)})"
    return f"{call} -> {type_name(results[0])}" if results else call


def docstring(thing: Any) -> str:
    """Without the markup of Blender's manual."""
    text = inspect.cleandoc(thing.__doc__) if isinstance(thing.__doc__, str) else ""
    text = re.sub(r"\.\. (?:\w*method|function|class):: |BMeshOpFunc |:\w+:(?=`)|`", "", text)
    text = re.sub(r"\n\s*:type \w+: *(.*)", r" (\1)", text)
    text = re.sub(r":(?:arg|param) (\w+):", r"\1:", text).replace(":rtype:", "->")
    text = re.sub(r"(?:\.\. |:)(return|type|note|warning|seealso)::?", r"\1:", text)
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())
