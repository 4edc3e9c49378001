"""Hints for a value that Blender refused, or that is no longer valid."""

import ast
from typing import Any

import bpy

from . import rna
from .failure import Failure, quoted
from .hints_calls import called_function, called_operator
from .names import by_likeness, listed, nearest, sentences, suggestion
from .wording import accepted

_MOST_VALUES = 16
_INSTEAD_OF_ASSIGNING = {
    "Context.active_object": "Set bpy.context.view_layer.objects.active.",
    "Context.mode": "Call bpy.ops.object.mode_set(mode=…).",
    "Context.object": "Set bpy.context.view_layer.objects.active.",
    "Context.scene": "Work in the scene that is current.",
    "Context.selected_objects": "Call obj.select_set(True) on each.",
    "Object.mode": "Call bpy.ops.object.mode_set(mode=…).",
    "Object.type": "It follows from the data that the object was made with.",
}


def wrong_enum(failure: Failure) -> str:
    if not (isinstance(failure.error, TypeError | ValueError) and (refusal := rna.refused_enum(failure.message))):
        return ""
    wrong, valid = refusal
    enums = [prop for prop in _properties_given(failure) if prop.type == "ENUM"]
    labels = {item.identifier: item.name for prop in enums for item in prop.enum_items_static}
    near = suggestion(nearest(wrong, valid, 3, labels), quoted=True)
    if len(valid) > _MOST_VALUES:
        valid = by_likeness(wrong, valid)
    return sentences(near, f"Valid here: {listed(valid, _MOST_VALUES, quoted=True)}.")


def wrong_shape(failure: Failure) -> str:
    if not failure.match(r"should contain \d+ items|sequence expected|expected (an? \w+ type|True/False)"):
        return ""
    props = _properties_given(failure)
    if isinstance(failure.node, ast.Call):
        is_about_length = failure.match("should contain|sequence expected")
        arrays = [f"{each.identifier}: {accepted(each)}" for each in props if getattr(each, "is_array", False)]
        return f"It takes {listed(arrays)}." if arrays and is_about_length else ""
    if not props or failure.node is None:
        return ""
    prop, advice = props[0], ""
    if prop.subtype in ("COLOR", "COLOR_GAMMA"):
        advice = {3: "Give (r, g, b), with no alpha.", 4: "Give (r, g, b, 1.0), with alpha."}.get(prop.array_length, "")
    elif prop.type == "INT" and failure.match("not float"):
        advice = "Use round()."
    return sentences(f"{quoted(failure.node)} takes {accepted(prop)}.", advice)


def read_only(failure: Failure) -> str:
    if not (isinstance(failure.node, ast.Attribute) and failure.match("read-only")):
        return ""
    struct, name = failure.value(failure.subject).bl_rna, failure.node.attr
    if advice := _INSTEAD_OF_ASSIGNING.get(f"{struct.identifier}.{name}"):
        return advice
    prop = struct.properties[name]
    if prop.type == "COLLECTION" and prop.srna and prop.srna.functions:
        return f"Change {name} with its methods: {listed(prop.srna.functions.keys())}."
    if prop.type == "POINTER":
        return f"Set the members of {name} instead: bpy_api_lookup({prop.fixed_type.identifier!r}) lists them."
    settable = [each.identifier for each in struct.properties if not each.is_readonly]
    near = nearest(name, settable)
    return sentences(f"Blender derives {name} itself.", f"Settable: {listed(near)}." if near else "")


def removed_data(failure: Failure) -> str:
    if not isinstance(failure.error, ReferenceError):
        return ""
    what = quoted(failure.subject) if failure.subject else "It"
    if failure.match("BMesh"):
        return f"{what} died with free(), a change of mode, or an operator that replaced it. Fetch it again."
    return (
        f"{what} refers to data that remove(), delete, join or an undo has freed. "
        "Read what you need beforehand, or keep its name and look it up again."
    )


def stale_lookup_table(failure: Failure) -> str:
    if not (failure.match("ensure_lookup_table") and failure.subject):
        return ""
    return f"Call {ast.unparse(failure.subject)}.ensure_lookup_table() before indexing, and after adding or removing."


def wrong_arithmetic(failure: Failure) -> str:
    if failure.match(r"Element-wise multiplication: not supported between '(Matrix|Quaternion)'"):
        return "Use @ to apply a matrix or a quaternion."
    if failure.match(r"^Vector (addition|subtraction): \(.*(tuple|list)|multiply sequence by non-int of type 'float'"):
        return "Wrap the tuple in mathutils.Vector() first."
    return ""


def _properties_given(failure: Failure) -> list[Any]:
    """The RNA of the property that was assigned, or of the parameters of what was called."""
    if isinstance(failure.node, ast.Attribute):
        owner = failure.value(failure.subject)
        prop = owner.bl_rna.properties.get(failure.node.attr) if isinstance(owner, bpy.types.bpy_struct) else None
        return [prop] if prop else []
    if isinstance(failure.node, ast.Call) and (name := called_operator(failure)):
        given = {each.arg for each in failure.node.keywords}
        return [each for each in rna.keywords(rna.operator_struct(name)) if each.identifier in given or None in given]
    function = called_function(failure)
    return [each for each in function.parameters if not each.is_output] if function else []
