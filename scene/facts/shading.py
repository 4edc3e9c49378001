"""Materials, the world and node trees."""

from typing import Any, Literal

import bpy

from ...bridge.facts import Material, Node, NodeTree, World
from ..compat import shader_tree
from ..nodes import feeding
from .values import number, own_settings, plain, vec3

_VARYING = ("ShaderNodeTex", "ShaderNodeAttribute", "ShaderNodeVertexColor", "ShaderNodeNewGeometry", "ShaderNodeUVMap")
_LAYOUT = ("NodeFrame", "NodeReroute")

# For each shader that has them: its colour input, then metallic and transmission, as an input's name or a constant.
_SHADERS: dict[str, tuple[str, str | float, str | float]] = {
    "ShaderNodeBsdfPrincipled": ("Base Color", "Metallic", "Transmission Weight"),
    "ShaderNodeBsdfDiffuse": ("Color", 0.0, 0.0),
    "ShaderNodeBsdfAnisotropic": ("Color", 1.0, 0.0),
    "ShaderNodeBsdfMetallic": ("Base Color", 1.0, 0.0),
    "ShaderNodeBsdfGlass": ("Color", 0.0, 1.0),
    "ShaderNodeBsdfRefraction": ("Color", 0.0, 1.0),
    "ShaderNodeEmission": ("Color", 0.0, 0.0),
}


def describe_material(material: bpy.types.Material) -> Material:
    tree = shader_tree(material)
    if tree is None:
        color = vec3(material.diffuse_color)
        return Material(material.name_full, color, number(material.metallic), number(material.roughness), 0.0)
    nodes = feeding(tree, "Surface")
    facts = Material(
        material.name_full,
        emits=any(map(_emits, nodes)),
        patterned=any(node.bl_idname.startswith(_VARYING) for node in nodes),
        tree=describe_tree(tree),
    )
    shaders = [node for node in nodes if _is_shader(node)]
    if len(shaders) == 1 and (inputs := _SHADERS.get(shaders[0].bl_idname)):
        color, facts.metallic, facts.transmission = (_constant(shaders[0], source) for source in inputs)
        facts.base_color = color and vec3(color)
        facts.roughness = 1.0 if shaders[0].type == "BSDF_DIFFUSE" else _constant(shaders[0], "Roughness")
    return facts


def describe_world(world: bpy.types.World | None) -> World | None:
    if world is None:
        return None
    tree = shader_tree(world)
    if tree is None:
        return World(world.name, "color", any(world.color), number(max(world.color)), volume=False, tree=None)
    nodes = feeding(tree, "Surface")
    kinds = [node.bl_idname for node in nodes]
    sky: Literal["color", "image", "procedural"] = "color"
    if "ShaderNodeTexEnvironment" in kinds or "ShaderNodeTexImage" in kinds:
        sky = "image"
    elif any(kind.startswith(_VARYING) for kind in kinds):
        sky = "procedural"
    brightness = None
    if kinds == ["ShaderNodeBackground"]:
        brightness = number(max(_constant(nodes[0], "Color")[:3]) * _constant(nodes[0], "Strength"))
    return World(
        world.name, sky, any(map(_emits, nodes)), brightness, bool(feeding(tree, "Volume")), describe_tree(tree)
    )


def describe_tree(tree: bpy.types.NodeTree) -> NodeTree:
    nodes = [
        Node(node.name, node.bl_idname, _inputs(node), own_settings(node, bpy.types.Node) | _ramp(node))
        for node in tree.nodes
        if node.bl_idname not in _LAYOUT
    ]
    links = [
        f"{link.from_node.name}.{link.from_socket.name} -> {link.to_node.name}.{link.to_socket.name}"
        for link in tree.links
        if not link.is_muted
    ]
    return NodeTree(tree.name_full, tree.type, nodes, links)


def _inputs(node: bpy.types.Node) -> dict[str, Any]:
    return {
        socket.identifier if socket.identifier.startswith(socket.name) else socket.name: plain(value)
        for socket in node.inputs
        if socket.enabled
        and not (socket.is_linked or socket.hide_value)
        and (value := getattr(socket, "default_value", None)) is not None
    }


def _ramp(node: bpy.types.Node) -> dict[str, Any]:
    ramp = getattr(node, "color_ramp", None)
    return {"color_ramp": [plain((stop.position, *stop.color)) for stop in ramp.elements]} if ramp else {}


def _is_shader(node: bpy.types.Node) -> bool:
    """Whether a node makes a shader, as against mixing or passing on those of others."""
    if node.type in ("GROUP", "GROUP_INPUT"):
        return False
    return any(out.type == "SHADER" for out in node.outputs) and all(into.type != "SHADER" for into in node.inputs)


def _constant(node: bpy.types.Node, source: str | float) -> Any:
    """An input's value, or None where other nodes supply it."""
    if not isinstance(source, str):
        return source
    socket = node.inputs.get(source)
    return None if socket is None or socket.is_linked else plain(socket.default_value)


def _emits(node: bpy.types.Node) -> bool:
    if node.type not in ("BSDF_PRINCIPLED", "EMISSION", "BACKGROUND"):
        return False
    prefix = "Emission " if node.type == "BSDF_PRINCIPLED" else ""
    color, strength = _constant(node, f"{prefix}Color"), _constant(node, f"{prefix}Strength")
    return strength != 0 and (color is None or any(color[:3]))
