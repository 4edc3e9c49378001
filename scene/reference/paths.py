"""Following a dotted query through the API. It is parsed and never run: a call only stands for what it would return."""

import ast
import importlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import bpy

from . import rna

_MODULES = ("bpy", "bmesh", "mathutils", "bpy_extras")
_USUAL_VARIABLES = {"ob": "object", "obj": "object", "mat": "material", "cam": "camera", "mod": "modifier"}
_NEVER_READ = ("Screen", "ToolSettings", "Addon")
"""Described by type alone. Blender 4.2 crashes on some values below the first two, and the last may hold keys."""
_COLLECTION = bpy.types.bpy_prop_collection


@dataclass(frozen=True)
class Key:
    """A subscript. Its value is None unless it is a constant."""

    value: str | int | None


@dataclass(frozen=True)
class Place:
    name: str
    struct: Any = None
    """The RNA type whose members can follow."""
    value: Any = None
    """What is there now, if anything."""
    member: Any = None
    """The RNA property or function that led here."""
    owner: Any = None
    """The live struct that has that member."""
    owner_struct: Any = None
    is_operator: bool = False
    """An operator, a group of them, or `bpy.ops` itself."""

    @property
    def is_collection(self) -> bool:
        return isinstance(self.member, bpy.types.CollectionProperty)

    @property
    def python_side(self) -> Any:
        """What holds the members that RNA does not list."""
        if self.value is not None:
            return self.value
        if self.is_collection:
            return _COLLECTION
        return getattr(bpy.types, self.struct.identifier, bpy.types.bpy_struct) if self.struct else None

    def member_names(self) -> list[str]:
        if self.is_operator:
            return [] if self.struct else dir(self.value)
        listed = [*self.struct.properties.keys(), *self.struct.functions.keys()] if self.struct else []
        return sorted({*listed, *rna.public_names(self.python_side)} - {"rna_type"})


def parse(query: str) -> list[str | Key] | None:
    """None if the query is not a path."""
    query = re.sub(r"^(?:bpy\.types\.)?([A-Z_\d]+)_OT_", lambda match: f"bpy.ops.{match[1].lower()}.", query)
    try:
        statement = ast.parse(query.rstrip(".(")).body[0]
    except (SyntaxError, ValueError, IndexError, RecursionError, MemoryError):
        return None
    node = statement.targets[0] if isinstance(statement, ast.Assign) else getattr(statement, "value", None)
    steps: list[str | Key] = []
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        if isinstance(node, ast.Attribute):
            steps.append(node.attr)
        elif isinstance(node, ast.Subscript):
            key = node.slice.value if isinstance(node.slice, ast.Constant) else None
            steps.append(Key(key if isinstance(key, str | int) else None))
        node = node.func if isinstance(node, ast.Call) else node.value
    return [node.id, *reversed(steps)] if isinstance(node, ast.Name) else None


def follow(steps: list[str | Key]) -> tuple[Place, list[str | Key]] | None:
    """The furthest place that any reading of the first name reaches, and the steps that are left over there."""
    ends = []
    for place in _starts(str(steps[0])):
        left = steps[1:]
        while left and (following := _step(place, left[0])):
            place, left = following, left[1:]
        if not left:
            return place, left
        ends.append((place, left))
    return min(ends, key=lambda end: len(end[1]), default=None)


def _starts(name: str) -> Iterator[Place]:
    """A first name may be a module, a type, a variable as scripts usually name it, or a group of operators."""
    if name in _MODULES:
        yield Place(name, value=importlib.import_module(name))
        return
    if name in ("C", "context", "D", "data"):
        yield _live(name, bpy.context if name in ("C", "context") else bpy.data)
    wanted = _USUAL_VARIABLES.get(name, name).replace("_", "").lower()
    yield from (_of_type(struct) for key, struct in rna.all_structs().items() if key.lower() == wanted)
    for holder in (_live("scene", bpy.context.scene), _live("context", bpy.context)):
        if name in holder.member_names() and (place := _step(holder, name)) and place.struct:
            yield place
    for module in ("bpy", "bpy.ops", "mathutils", "bmesh.types"):
        holder = _module(module)
        if place := _step(holder, name):
            yield place


def _module(name: str) -> Place:
    return Place(name, value=importlib.import_module(name), is_operator=name == "bpy.ops")


def _of_type(struct: bpy.types.Struct) -> Place:
    return Place(struct.identifier, struct, rna.scene_setting(struct))


def _live(name: str, value: Any) -> Place:
    if isinstance(value, bpy.types.bpy_struct):
        return Place(value.bl_rna.identifier, value.bl_rna, value)
    return Place(name, value=value, is_operator=value is bpy.ops)


def _step(place: Place, step: str | Key) -> Place | None:
    if isinstance(step, Key):
        return _item(place, step)
    if step.startswith("_"):
        return None
    if place.is_operator:
        if step not in place.member_names():
            return None
        name = f"{place.name}.{step}"
        return Place(
            name, rna.operator_struct(name.removeprefix("bpy.ops.")), getattr(place.value, step), is_operator=True
        )
    if place.value is bpy.types and (struct := rna.all_structs().get(step)):
        return _of_type(struct)
    return _rna_member(place.struct, step, place.value) or _python_member(place, step) or _subtype_member(place, step)


def _item(place: Place, key: Key) -> Place:
    if not place.is_collection:
        return place
    with suppress(LookupError, TypeError, OverflowError):
        if (item := place.value[key.value]) is not None:
            return _live(place.name, item)
    return _of_type(place.member.fixed_type)


def _rna_member(struct: Any, name: str, owner: Any = None) -> Place | None:
    if struct is None:
        return None
    title = f"{struct.identifier}.{name}"
    if function := struct.functions.get(name):
        results = [each.fixed_type for each in function.parameters if each.is_output and each.type == "POINTER"]
        return Place(title, results[0] if results else None, member=function)
    if (prop := struct.properties.get(name)) is None:
        return None
    owner = None if struct.identifier in _NEVER_READ else owner
    value = None if owner is None else getattr(owner, name)
    if prop.type == "POINTER":
        return Place(title, prop.fixed_type if value is None else value.bl_rna, value, prop, owner, struct)
    return Place(title, prop.srna if prop.type == "COLLECTION" else None, value, prop, owner, struct)


def _python_member(place: Place, name: str) -> Place | None:
    holder, title = place.python_side, f"{place.name}.{name}"
    if holder is None:
        return None
    if not isinstance(holder, type) and getattr(type(holder), name, None) is not None:
        described = getattr(type(holder), name)
        if described.__doc__ and holder is not bpy.app:  # the descriptor has the docstring that its value lacks
            return Place(title, value=described)
    if place.name == "bpy_extras" and name in holder.__all__:  # the only one whose parts load on demand
        return _module(title)
    if not hasattr(holder, name):
        return None
    if (value := getattr(holder, name)) is None and holder is bpy.context and name.endswith("object"):
        return _of_type(bpy.types.Object.bl_rna)
    return _live(title, value)


def _subtype_member(place: Place, name: str) -> Place | None:
    """`Light.energy` belongs to each kind of light, and `Object.data` is only known to be an ID."""
    if place.struct is None or place.value is not None:
        return None
    kinds = sorted(rna.subtypes(place.struct.identifier), key=lambda kind: kind.identifier != "Mesh")
    found = [member for kind in kinds if (member := _rna_member(kind, name))]
    if len(found) > 1:
        others = ", ".join(each.name.partition(".")[0] for each in found[1:6])
        return replace(found[0], name=f"{found[0].name} (also on {others}{', …' if found[6:] else ''})")
    return found[0] if found else None
