"""Describing a kind of node, by making one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import bpy

from ...bridge.errors import RequestError
from ...bridge.reference import DescribeNodeType
from . import rna
from .names import listed, nearest, sentences, suggestion
from .node_types import TREES, matching_types, node_labels, scratch_tree, try_node, unknown_type
from .wording import accepted, shown

_LEGACY_SETTINGS = ("texture_mapping", "color_mapping")
"""Every texture node has them, and the Mapping node has taken their place."""


def describe_node_type(request: DescribeNodeType) -> str:
    names = matching_types(request.name.strip().removeprefix("bpy.types."))
    if not names:
        advice = unknown_type(request.name, node_labels()) or "Search for it with bpy_api_lookup."
        raise RequestError(f"There is no node type {request.name!r}. {advice}")
    name, homes, body = names[0], [], list[str]()
    for kind, home in TREES.items():
        with scratch_tree(kind) as tree:
            if node := try_node(tree, name):
                homes.append(home)
                body = body or list(_described(node, request.overrides))
    if not homes:
        raise RequestError(f"{name} fits no shader, geometry or compositor tree. Try bpy_api_lookup.")
    struct = getattr(bpy.types, name).bl_rna
    title = sentences(f"{name} ({struct.name}), for {' and '.join(homes)} trees.", struct.description)
    return "\n".join([title, *body, *([f"Also of that name: {listed(names[1:])}"] if names[1:] else [])])


def settings(node: bpy.types.Node) -> dict[str, bpy.types.Property]:
    """The properties that not every node has."""
    common = {*bpy.types.Node.bl_rna.properties.keys(), *_LEGACY_SETTINGS}
    return {each.identifier: each for each in node.bl_rna.properties if each.identifier not in common}


def available(sockets: Any) -> list[tuple[int, bpy.types.NodeSocket]]:
    return [(index, socket) for index, socket in enumerate(sockets) if not socket.is_unavailable]


def _described(node: bpy.types.Node, overrides: dict[str, Any]) -> Iterator[str]:
    # One property can decide which values another takes, so the order in which they are given must not matter.
    for key, value in overrides.items():
        with suppress(RequestError):
            _override(node, key, value)
    for key, value in overrides.items():
        _override(node, key, value)
    yield f"type: {node.type!r}"
    if properties := settings(node):
        yield "Properties:"
    for key, prop in properties.items():
        if prop.type in ("POINTER", "COLLECTION") and prop.is_readonly:
            yield f"{key}: {accepted(prop)}, edited in place"
        elif not prop.is_readonly:
            yield f"{key}: {accepted(prop, node)} = {shown(getattr(node, key))}"
    yield from _sockets("Inputs", node.inputs)
    yield from _sockets("Outputs", node.outputs)
    if hidden := sum(socket.is_unavailable for socket in (*node.inputs, *node.outputs)):
        yield f"Sockets that need other property values: {hidden}."


def _override(node: bpy.types.Node, key: str, value: Any) -> None:
    settable = {name: prop for name, prop in settings(node).items() if _takes_plain_value(prop)}
    if (prop := settable.get(key)) is None:
        is_socket = any(socket.name.lower() == key.lower() for socket in node.inputs)
        cause = f"{key!r} is an input, not a property." if is_socket else suggestion(nearest(key, settable, 1))
        valid = f"Properties that can be overridden: {listed(settable, 40)}."
        raise RequestError(sentences(f"Cannot override {key!r} on {node.bl_idname}.", cause, valid))
    try:
        setattr(node, key, set(value) if prop.is_enum_flag and isinstance(value, list) else value)
    except (TypeError, ValueError, OverflowError):
        near = nearest(str(value), rna.enum_values(prop, node), 1) if prop.type == "ENUM" else []
        refusal = f"{node.bl_idname}.{key} cannot be {shown(value)}. It takes {accepted(prop, node)}."
        raise RequestError(sentences(refusal, suggestion(near, quoted=True))) from None


def _takes_plain_value(prop: bpy.types.Property) -> bool:
    """A path is left out, as setting one can make Blender read or compile that file."""
    return not prop.is_readonly and prop.type not in ("POINTER", "COLLECTION") and "PATH" not in prop.subtype


def _sockets(title: str, sockets: Any) -> Iterator[str]:
    uses = Counter(socket.name for socket in sockets)
    usable = available(sockets)
    yield f"{title}:" if usable else f"{title}: none"
    for index, socket in usable:
        is_ambiguous = socket.identifier != socket.name or uses[socket.name] > 1
        identifier = f" (identifier {socket.identifier!r})" if is_ambiguous else ""
        line = f"[{index}] {socket.name!r}{identifier}: {socket.bl_idname.removeprefix('NodeSocket')}"
        if socket.is_multi_input:
            line += ", takes many links"
        if not socket.is_output and not socket.hide_value and hasattr(socket, "default_value"):
            prop = socket.bl_rna.properties["default_value"]
            line += f"{f' {accepted(prop, socket)}' if prop.type == 'ENUM' else ''} = {shown(socket.default_value)}"
        yield line
