"""Hints for something that is not there: a key, a socket, an attribute, a name or a value."""

import ast
import re
from types import ModuleType
from typing import Any

import bmesh
import bpy
import mathutils

from . import rna
from .failure import UNKNOWN, Failure, is_blenders, quoted
from .names import by_likeness, listed, nearest, sentences, suggestion
from .node_page import available, settings
from .removals import removal, socket_successor

_MOST_SOCKETS = 32
_USUAL_MODULES = ("bpy", "bmesh", "mathutils", "math", "random", "os", "sys", "json", "itertools", "colorsys", "time")
_USUAL_MATH = ("pi", "tau", "sin", "cos", "tan", "atan2", "sqrt", "radians", "degrees", "hypot")
_NO_ACTIVE_OBJECT = "No object is active: set bpy.context.view_layer.objects.active, or use bpy.data.objects[name]."
_WHY_NONE = {
    "action": "No action is assigned: keyframe_insert() makes one.",
    "active_material": "The object has no material: obj.data.materials.append(material).",
    "active_object": _NO_ACTIVE_OBJECT,
    "animation_data": "Nothing is animated yet: call keyframe_insert() or animation_data_create() first.",
    "area": "Scripts run outside any editor: use the data API.",
    "camera": "The scene has no active camera: assign a camera object to scene.camera.",
    "data": "An empty has no data: check obj.type first.",
    "node_group": "Assign one: modifier.node_group = bpy.data.node_groups.new(name, 'GeometryNodeTree').",
    "node_tree": "Set use_nodes = True on its owner first.",
    "object": _NO_ACTIVE_OBJECT,
    "rigid_body": "Make the object active and call bpy.ops.rigidbody.object_add() first.",
    "rigidbody_world": "Call bpy.ops.rigidbody.world_add() first.",
    "shape_keys": "Call obj.shape_key_add() first.",
    "space_data": "Scripts run outside any editor: use the data API.",
    "world": "The scene has no world: scene.world = bpy.data.worlds.new('World').",
}


def missing_key(failure: Failure) -> str:
    if not (match := failure.match(r'bpy_prop_collection\[key\].*key "(.*)" not found')):
        return ""
    collection = failure.value(failure.subject)
    return "" if collection is UNKNOWN else _instead_of_key(failure, failure.subject, match[1])


def missing_index(failure: Failure) -> str:
    if not failure.match(r"bpy_prop_collection\[index\].*out of range") or failure.subject is None:
        return ""
    if node := _node_of(failure, failure.subject):
        sockets = [f"[{index}] {each.name!r}" for index, each in available(failure.value(failure.subject))]
        return f"{node.bl_idname} has {listed(sockets, _MOST_SOCKETS)}."
    if re.search(r"\.(materials|material_slots)$", ast.unparse(failure.subject)):
        return "That material slot does not exist yet: obj.data.materials.append(material) adds one."
    return ""


def none_value(failure: Failure) -> str:
    if not failure.match(r"^'NoneType' object (has no attribute|is not subscriptable)") or failure.subject is None:
        return ""
    origin = failure.origin(failure.subject)
    source = "" if origin is failure.subject else f", from {quoted(origin)},"
    return sentences(f"{quoted(failure.subject)}{source} is None.", _why_none(failure, origin))


def unknown_attribute(failure: Failure) -> str:
    if not isinstance(failure.error, AttributeError) or not isinstance(failure.node, ast.Attribute):
        return ""
    name, owner = failure.node.attr, failure.value(failure.subject)
    if owner is UNKNOWN and failure.error.name == name:
        owner = failure.error.obj
    if isinstance(owner, set) and owner & {"FINISHED", "CANCELLED"}:
        return "An operator returns its status, not what it made: take bpy.context.object after the call."
    if not is_blenders(owner) or name in dir(owner):
        return ""
    struct = None if isinstance(owner, ModuleType) else getattr(owner, "bl_rna", None)
    if advice := removal(name, struct) or _held_nearby(owner, name):
        return advice
    title = struct.identifier if struct else getattr(owner, "__name__", type(owner).__name__)
    near = nearest(name, rna.public_names(owner))
    return sentences(suggestion(near), f"bpy_api_lookup({title!r}) lists what it has." if struct else "")


def unknown_name(failure: Failure) -> str:
    name = failure.error.name if isinstance(failure.error, NameError) else None
    if name is None:
        return ""
    if name in _USUAL_MODULES or name == "np":
        return f"Add `import {'numpy as np' if name == 'np' else name}`."
    if name in _USUAL_MATH or name in rna.public_names(mathutils):
        return f"Add `from {'math' if name in _USUAL_MATH else 'mathutils'} import {name}`."
    if name in ("C", "D", "context", "scene"):
        return f"Add `{name} = bpy.{ {'D': 'data', 'scene': 'context.scene'}.get(name, 'context') }`."
    return suggestion(nearest(name, {*failure.frame.f_globals, *failure.frame.f_locals}, 2))


def _node_of(failure: Failure, sockets: ast.expr | None) -> Any:
    collection = failure.value(sockets)
    if getattr(getattr(collection, "bl_rna", None), "identifier", "") in ("NodeInputs", "NodeOutputs"):
        return collection.data
    return None


def _instead_of_key(failure: Failure, holder: ast.expr | None, key: str) -> str:
    collection = failure.value(holder)
    if node := _node_of(failure, holder):
        return _instead_of_socket(node, collection, key)
    names = collection.keys()
    if twins := [name for name in names if re.fullmatch(rf"{re.escape(key)}\.\d{{3,}}", name)]:
        return (
            f"There is {listed(twins, 3, quoted=True)}: Blender adds a number when a name is taken. "
            "Keep what new() returns instead of looking it up by name."
        )
    if len(names) > 8 and (near := nearest(key, names)):
        return suggestion(near, quoted=True)
    return f"It holds {listed(by_likeness(key, names[:50]) + names[50:], 8, quoted=True)}." if names else "It is empty."


def _instead_of_socket(node: bpy.types.Node, sockets: Any, key: str) -> str:
    names = list(dict.fromkeys(socket.name for _, socket in available(sockets)))
    advice = ""
    if successor := socket_successor(key, names):
        advice = f"Use {successor!r}."
    elif same := [(index, each) for index, each in enumerate(sockets) if key in (each.name, each.identifier)]:
        modes = [f"{name}={getattr(node, name)!r}" for name, prop in settings(node).items() if prop.type == "ENUM"]
        index, socket = same[0]
        advice = f"{key!r} is not available with {listed(modes)}." if socket.is_unavailable else f"Use index {index}."
    ranked = sorted(by_likeness(key, names), key=lambda name: name != successor)
    side = "outputs" if sockets.bl_rna.identifier == "NodeOutputs" else "inputs"
    return sentences(advice, f"{node.bl_idname} {side}, nearest first: {listed(ranked, _MOST_SOCKETS, quoted=True)}.")


def _why_none(failure: Failure, origin: ast.expr) -> str:
    match origin:
        case ast.Call(func=ast.Attribute(value=holder, attr="get"), args=[key, *_]):
            collection, name = failure.value(holder), failure.value(key)
            if isinstance(collection, bpy.types.bpy_prop_collection) and isinstance(name, str):
                return "" if name in collection else _instead_of_key(failure, holder, name)
        case ast.Call(func=ast.Attribute(value=ast.Attribute(attr="modifiers"), attr="new")):
            return "That kind of object does not take that modifier."
        case ast.Attribute(value=ast.Attribute(attr="objects"), attr="active"):
            return _NO_ACTIVE_OBJECT
        case ast.Attribute(value=holder, attr=name) if name != "object" or "context" in ast.unparse(holder):
            return _WHY_NONE.get(name, "")
    return ""


def _held_nearby(owner: Any, name: str) -> str:
    """Scripts often ask an object for what its data has, or a node for what is one of its inputs."""
    if isinstance(owner, bpy.types.Object) and name in dir(owner.data):
        return f"{name} belongs to the object's data: use .data.{name}."
    if isinstance(owner, bpy.types.Light):
        kinds = [kind.identifier for kind in rna.subtypes("Light") if name in kind.properties]
        return f"This light's type is {owner.type!r}; {name} belongs to {listed(kinds)}." if kinds else ""
    if isinstance(owner, bpy.types.Node):
        inputs = [each.name for _, each in available(owner.inputs) if each.name.lower() == name.replace("_", " ")]
        return f"It is an input: use .inputs[{inputs[0]!r}].default_value." if inputs else ""
    if isinstance(owner, bmesh.types.BMesh) and name in ("vertices", "polygons"):
        return "A BMesh has verts, edges and faces."
    return ""
