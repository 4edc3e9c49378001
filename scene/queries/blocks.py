"""Node trees and text blocks, found by name."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import bpy

from ...bridge.errors import RequestError
from ...bridge.facts import NodeTree
from ...bridge.queries import DescribeNodes, ReadTextBlock
from ..compat import compositor_tree, shader_tree
from ..facts.shading import describe_tree
from ..facts.values import plain
from ..nodes import all_nodes
from .naming import fits

_SUGGESTIONS = 8
_CONSTANTS = ("ShaderNodeValue", "ShaderNodeRGB", "CompositorNodeValue", "CompositorNodeRGB")


def describe_nodes(request: DescribeNodes) -> list[NodeTree]:
    roots = [tree for tree in _roots(request) if tree]
    if not roots:
        raise RequestError(f"That {request.kind} uses no nodes.")
    groups = [group for root in roots for node in all_nodes(root) if (group := getattr(node, "node_tree", None))]
    return list(map(_in_full, dict.fromkeys(roots + groups)))


def read_text_block(request: ReadTextBlock) -> list[str]:
    return [line.body for line in _find(bpy.data.texts, request.name, "text block").lines]


def _roots(request: DescribeNodes) -> list[bpy.types.NodeTree | None]:
    scene, name = bpy.context.scene, request.name
    match request.kind:
        case "material":
            return [shader_tree(_find(bpy.data.materials, name, "material"))]
        case "world":
            return [scene.world and shader_tree(scene.world)]
        case "compositor":
            return [compositor_tree(scene)]
        case "light":
            return [shader_tree(_find((obj for obj in scene.objects if obj.type == "LIGHT"), name, "light").data)]
        case "geometry":
            owners = [obj for obj in scene.objects if any(each.type == "NODES" for each in obj.modifiers)]
            groups = [group for group in bpy.data.node_groups if group.type == "GEOMETRY"]
            found = _find(owners + groups, name, "geometry node group, or object with one,")
            return [found] if found in groups else [getattr(each, "node_group", None) for each in found.modifiers]
        case "group":
            return [_find(bpy.data.node_groups, name, "node group")]


def _find(blocks: Iterable[bpy.types.ID], name: str, noun: str) -> bpy.types.ID:
    known = {block.name_full: block for block in blocks}
    if name in known:
        return known[name]
    fitting = [each for each in known if fits(each, name or "*")]
    if len(fitting) == 1:
        return known[fitting[0]]
    offered = fitting or get_close_matches(name[:100], known, _SUGGESTIONS) or list(known)
    way_out = f"Name one, such as {', '.join(map(repr, offered[:_SUGGESTIONS]))}." if known else "The file has none."
    raise RequestError(f"There is no {'single ' * bool(fitting)}{noun} named {name[:100]!r}. {way_out}")


def _in_full(tree: bpy.types.NodeTree) -> NodeTree:
    described = describe_tree(tree)
    for node in described.nodes:
        node.settings |= _beyond_the_facts(tree.nodes[node.name])
    return described


def _beyond_the_facts(node: bpy.types.Node) -> dict[str, Any]:
    found: dict[str, Any] = {"muted": True} if node.mute else {}
    if node.bl_idname in _CONSTANTS:
        found["value"] = plain(node.outputs[0].default_value)
    if image := getattr(node, "image", None):
        found |= {"pixels": list(image.size), "color_space": image.colorspace_settings.name}
    return found
