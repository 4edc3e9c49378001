"""Hints for a call that Blender refused."""

import ast
import re
from typing import Any

import bmesh
import bpy

from . import rna
from .failure import Failure
from .names import listed, nearest, sentences, suggestion
from .node_types import TREES, node_labels, unknown_type
from .removals import removal
from .wording import docstring, signature

_MOST_KEYWORDS = 24
_EDITOR_GROUPS = ("view3d", "node", "screen", "outliner", "image", "graph", "action", "sequencer")
_EDIT_MODE_GROUPS = {"mesh": "MESH", "uv": "MESH", "curve": "CURVE", "armature": "ARMATURE"}


def called_operator(failure: Failure) -> str | None:
    """As in "mesh.bevel", whatever the script calls it by."""
    if not isinstance(failure.node, ast.Call):
        return None
    function = failure.value(failure.node.func)
    if type(function) is type(bpy.ops.object.delete) and hasattr(function, "idname_py"):
        return function.idname_py()
    match = re.fullmatch(r"bpy\.ops\.(\w+\.\w+)", ast.unparse(failure.node.func))
    return match[1] if match else None


def called_function(failure: Failure) -> Any:
    """The RNA of the method that was called, or None."""
    if isinstance(failure.node, ast.Call) and isinstance(failure.node.func, ast.Attribute):
        struct = getattr(failure.value(failure.subject), "bl_rna", None)
        return struct.functions.get(failure.node.func.attr) if struct else None
    return None


def unknown_operator(failure: Failure) -> str:
    if not (match := failure.match(r'operator "bpy\.ops\.(\w+\.\w+)" error, could not be found')):
        return ""
    names = rna.operator_names()
    # With a shared group left on, every operator of that group would seem near.
    near = nearest(match[1].partition(".")[2], names, 12, {name: name.partition(".")[2] for name in names})
    near.sort(key=lambda name: name.partition(".")[0] != match[1].partition(".")[0])
    return removal(match[1]) or suggestion([f"bpy.ops.{name}" for name in near[:4]])


def unknown_keyword(failure: Failure) -> str:
    if match := failure.match(r'(\w+): keyword "\w+" is invalid for this operator'):
        return docstring(getattr(bmesh.ops, match[1])).splitlines()[0]
    match, name = failure.match(r'keyword "(\w+)" unrecognized'), called_operator(failure)
    if not (match and name and (struct := rna.operator_struct(name))):
        return ""
    keywords = [each.identifier for each in rna.keywords(struct)]
    near = suggestion(nearest(match[1], keywords, 3))
    return sentences(near, f"The keywords of bpy.ops.{name}: {listed(keywords, _MOST_KEYWORDS)}.")


def context_argument(failure: Failure) -> str:
    if not failure.match("1-2 args execution context is supported"):
        return ""
    return "Operators take keywords only. For another context, use `with bpy.context.temp_override(object=obj):`."


def failed_poll(failure: Failure) -> str:
    if not (match := failure.match(r"Operator bpy\.ops\.(\w+)\.\w+\.poll\(\)")):
        return ""
    group, active, mode = match[1], bpy.context.view_layer.objects.active, bpy.context.mode
    if group in _EDITOR_GROUPS or failure.match("region|view3d"):
        return "It needs an editor, and scripts run outside any. Use the data API: set the properties directly."
    if active is None:
        return "No object is active: set bpy.context.view_layer.objects.active = obj and obj.select_set(True) first."
    state = f"The mode is {mode}, and the active object is {active.name!r} ({active.type})."
    if (kind := _EDIT_MODE_GROUPS.get(group)) and mode != f"EDIT_{kind}":
        needs = f"It needs a {kind} in Edit Mode: bpy.ops.object.mode_set(mode='EDIT')."
        return sentences(state, needs, "bmesh.ops needs no mode." if group == "mesh" else "")
    if not kind and mode != "OBJECT":
        return f"{state} Call bpy.ops.object.mode_set(mode='OBJECT') first."
    if not active.visible_get():
        return f"{state} It is hidden, which most operators refuse."
    return f"{state} The operator may need another type of object, or an editor: prefer the data API."


def unknown_node_type(failure: Failure) -> str:
    if match := failure.match(r"Node type (.*) undefined"):
        tree = getattr(failure.value(failure.subject), "id_data", None)
        return unknown_type(match[1], _labels_for(tree))
    if match := failure.match(r"Cannot add node of type (\w+) to node tree"):
        tree = getattr(failure.value(failure.subject), "id_data", None)
        if tree and tree.bl_idname in TREES:
            others = {name: label for name, label in _labels_for(tree).items() if name != match[1]}
            return sentences(f"This is a {TREES[tree.bl_idname]} tree.", unknown_type(match[1], others))
    return ""


def wrong_arguments(failure: Failure) -> str:
    if not isinstance(failure.error, TypeError):
        return ""
    if failure.match("expected a NodeSocket type"):
        return "Link sockets, not nodes: links.new(a.outputs[name], b.inputs[name])."
    if match := failure.match(r'keyframe_\w+\(\) property "(.*)" not found'):
        owner = failure.value(failure.subject)
        if isinstance(owner, bpy.types.Object) and owner.data and match[1] in owner.data.bl_rna.properties:
            return f"{match[1]} belongs to the object's data: use .data.keyframe_insert."
        names = [each.identifier for each in owner.bl_rna.properties if each.is_animatable]
        return suggestion(nearest(match[1], names), quoted=True)
    function = called_function(failure)
    return f"It is {signature(function)}." if function else ""


def unlinked_object(failure: Failure) -> str:
    if failure.match(r"not in View Layer|ViewLayer '.*' does not contain object"):
        return "Link the object first: bpy.context.scene.collection.objects.link(obj)."
    if failure.match(r"Object '.*' not in collection"):
        return "obj.users_collection lists the collections that it is in."
    return ""


def _labels_for(tree: Any) -> dict[str, str]:
    families = {
        "ShaderNodeTree": ("Shader", "Node"),
        "GeometryNodeTree": ("Geometry", "Function", "Shader", "Node"),
        "CompositorNodeTree": ("Compositor", "Node"),
    }.get(getattr(tree, "bl_idname", ""), ("",))
    return {name: label for name, label in node_labels().items() if name.startswith(families)}
