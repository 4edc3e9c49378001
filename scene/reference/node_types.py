"""The kinds of node that there are, and trees in which to try them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import bpy

from ..compat import compositor_tree
from .names import nearest, squeezed, suggestion, words
from .removals import removal

TREES = {"ShaderNodeTree": "shader", "GeometryNodeTree": "geometry", "CompositorNodeTree": "compositor"}
_FAMILIES = ("ShaderNode", "GeometryNode", "FunctionNode", "CompositorNode", "Node")
"""In the order of preference for a label that several have."""
_MUSGRAVE = "ShaderNodeTexMusgrave"
_SCRATCH = ".Worldwright node"


def node_labels() -> dict[str, str]:
    """By `bl_idname`."""
    kinds = {
        name: getattr(bpy.types, name) for family in _FAMILIES for name in dir(bpy.types) if name.startswith(family)
    }
    return {
        name: kind.bl_rna.name
        for name, kind in kinds.items()
        if issubclass(kind, bpy.types.Node) and kind.is_registered_node_type()
    }


def matching_types(name: str) -> list[str]:
    """Those that have this `bl_idname`, or else this label, or else this `type`."""
    labels, wanted = node_labels(), squeezed(name)
    if name in labels:
        return [name]
    named = [key for key, label in labels.items() if wanted in (squeezed(key), squeezed(label))]
    if named and not name.isupper():
        return named
    typed = {key for tree in TREES for key, kind in _type_codes(tree, labels) if squeezed(kind) == wanted}
    return [key for key in labels if key in typed] or named


def unknown_type(name: str, labels: dict[str, str]) -> str:
    """The way out of a name that is none of these types."""
    family = next((each for each in _FAMILIES if name.startswith(each)), "")
    stems = {key: key.partition("Node")[2] for key in labels}
    # With the family left on, every node of that family would seem near.
    near = nearest(name.removeprefix(family), stems.values(), labels={stems[key]: labels[key] for key in labels})
    found = [key for stem in near for key in labels if stems[key] == stem]
    removed = removal(_MUSGRAVE) if "musgrave" in words(name) and _MUSGRAVE not in labels else ""
    return removed or suggestion([f"{key} ({labels[key]})" for key in found[:4]])


def try_node(tree: bpy.types.NodeTree, name: str) -> bpy.types.Node | None:
    try:
        return tree.nodes.new(name)
    except RuntimeError:
        return None


@contextmanager
def scratch_tree(kind: str) -> Iterator[bpy.types.NodeTree]:
    """Whatever is made meanwhile goes with it, such as the image or the font that some nodes bring."""
    stores = [getattr(bpy.data, each.identifier) for each in bpy.data.bl_rna.properties if each.type == "COLLECTION"]
    before = [set(store) for store in stores]
    try:
        if kind == "CompositorNodeTree":  # some of its nodes exist only in the tree of a scene
            yield _compositor_of(bpy.data.scenes.new(_SCRATCH))
        else:
            yield bpy.data.node_groups.new(_SCRATCH, kind)
    finally:
        for store, kept in zip(stores, before, strict=True):
            for block in set(store) - kept:
                store.remove(block)


def _compositor_of(scene: bpy.types.Scene) -> bpy.types.NodeTree:
    if hasattr(scene, "compositing_node_group"):
        scene.compositing_node_group = bpy.data.node_groups.new(_SCRATCH, "CompositorNodeTree")
    else:
        scene.use_nodes = True
    return compositor_tree(scene)


def _type_codes(kind: str, names: Iterable[str]) -> list[tuple[str, str]]:
    """Only a node knows its `type`; its class does not."""
    codes = []
    with scratch_tree(kind) as tree:
        for name in names:
            if node := try_node(tree, name):
                codes.append((name, node.type))
                tree.nodes.remove(node)
    return codes
