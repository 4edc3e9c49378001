"""A world from an HDRI, and a material from a texture's maps."""

from collections.abc import Mapping, Sequence
from typing import Any

import bpy

from ...bridge.errors import RequestError

_INPUTS = {"color": "Base Color", "roughness": "Roughness", "metallic": "Metallic"}
_BUMP_METRES = 0.005
_COLUMN, _ROW = 300, 300


def world_from(name: str, path: str) -> bpy.types.World:
    world = bpy.data.worlds.new(name)
    world.use_nodes = True
    tree = world.node_tree
    sky = _node(tree, "ShaderNodeTexEnvironment", -1, 1, image=_image(path))
    tree.links.new(_mapping(tree, "Generated").outputs[0], sky.inputs[0])
    tree.links.new(sky.outputs[0], _first(tree, "BACKGROUND").inputs[0])
    return world


def material_from(name: str, maps: Mapping[str, str], size_m: Sequence[float], *, uses_uvs: bool) -> bpy.types.Material:
    """Without UVs it is projected from the sides of a box, at its real size. A normal map would be wrong there."""
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    tree = material.node_tree
    shader, mapping = _first(tree, "BSDF_PRINCIPLED"), _mapping(tree, "UV" if uses_uvs else None)
    if not uses_uvs and size_m and size_m[0] > 0:
        mapping.inputs["Scale"].default_value = (1 / size_m[0],) * 3
    relief = "normal" if uses_uvs and "normal" in maps else "height"
    for row, role in enumerate(role for role in (*_INPUTS, relief) if role in maps):
        texture = _node(tree, "ShaderNodeTexImage", -2, 1 - row, image=_image(maps[role], is_data=role != "color"))
        texture.projection, texture.projection_blend = ("FLAT", 0) if uses_uvs else ("BOX", 0.2)
        tree.links.new(mapping.outputs[0], texture.inputs[0])
        if role in _INPUTS:
            tree.links.new(texture.outputs[0], shader.inputs[_INPUTS[role]])
            continue
        bend = _node(tree, "ShaderNodeNormalMap" if role == "normal" else "ShaderNodeBump", -1, 1 - row)
        if role == "height":
            bend.inputs["Distance"].default_value = _BUMP_METRES
        tree.links.new(texture.outputs[0], bend.inputs["Color" if role == "normal" else "Height"])
        tree.links.new(bend.outputs[0], shader.inputs["Normal"])
    return material


def _image(path: str, *, is_data: bool = False) -> bpy.types.Image:
    image = bpy.data.images.load(path)
    if not image.size[0]:
        raise RequestError(f"Blender cannot read {image.name}. Choose another format or asset.")
    if is_data:
        image.colorspace_settings.is_data = True
    return image


def _mapping(tree: bpy.types.NodeTree, coordinates: str | None) -> bpy.types.Node:
    """With no coordinates, the world's, which an object's scale does not stretch."""
    source = _node(tree, "ShaderNodeTexCoord" if coordinates else "ShaderNodeNewGeometry", -4, 1)
    mapping = _node(tree, "ShaderNodeMapping", -3, 1, name="Mapping")
    tree.links.new(source.outputs[coordinates or "Position"], mapping.inputs[0])
    return mapping


def _node(tree: bpy.types.NodeTree, kind: str, column: int, row: int, **settings: Any) -> bpy.types.Node:
    node = tree.nodes.new(kind)
    node.location = column * _COLUMN, row * _ROW
    for name, value in settings.items():
        setattr(node, name, value)
    return node


def _first(tree: bpy.types.NodeTree, kind: str) -> bpy.types.Node:
    return next(node for node in tree.nodes if node.type == kind)
