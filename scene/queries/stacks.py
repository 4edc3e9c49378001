"""Modifiers and constraints, by what sets them apart from new ones."""

from typing import Any

import bpy

from ...bridge.queries import StackItem
from ..facts.values import own_properties, plain

_NOT_SETTINGS = ("bake_directory", "is_", "matrix_inverse", "inverse_matrix", "set_inverse", "collision_collections")


def describe_modifier(modifier: bpy.types.Modifier) -> StackItem:
    settings = changed_settings(modifier, bpy.types.Modifier)
    if modifier.type == "NODES" and modifier.node_group:
        for item in modifier.node_group.interface.items_tree:
            if item.item_type == "SOCKET" and item.identifier in modifier:
                value = plain(modifier[item.identifier])
                if value != plain(getattr(item, "default_value", None)):
                    settings[f"{item.name} [{item.identifier}]"] = value
    settings |= {switch: False for switch in ("show_viewport", "show_render") if not getattr(modifier, switch)}
    return StackItem(modifier.name, modifier.type, settings)


def describe_constraint(constraint: bpy.types.Constraint) -> StackItem:
    settings = changed_settings(constraint, bpy.types.Constraint)
    usual = {"influence": 1, "enabled": True, "is_valid": True}
    settings |= {name: value for name in usual if (value := plain(getattr(constraint, name))) != usual[name]}
    return StackItem(constraint.name, constraint.type, settings)


def changed_settings(struct: bpy.types.bpy_struct, base: bpy.types.bpy_struct = bpy.types.AnyType) -> dict[str, Any]:
    """Of what it has beyond its `base` type."""
    names = (name for name in own_properties(struct.bl_rna, base.bl_rna) if not name.startswith(_NOT_SETTINGS))
    values = {name: plain(getattr(struct, name)) for name in names}
    properties = struct.bl_rna.properties
    return {name: value for name, value in values.items() if value not in ([], _default(properties[name]))}


def _default(prop: bpy.types.Property) -> Any:
    if getattr(prop, "is_array", False):
        return plain(prop.default_array)
    return plain(prop.default_flag if prop.is_enum_flag else getattr(prop, "default", None))
