"""Walking node trees, through their groups."""

from collections.abc import Iterator

import bpy


def all_nodes(tree: bpy.types.NodeTree, seen: set[bpy.types.NodeTree] | None = None) -> Iterator[bpy.types.Node]:
    seen = set() if seen is None else seen
    seen.add(tree)
    for node in tree.nodes:
        yield node
        if (group := getattr(node, "node_tree", None)) and group not in seen:
            yield from all_nodes(group, seen)


def feeding(tree: bpy.types.NodeTree, input_name: str) -> list[bpy.types.Node]:
    """The nodes that reach one input of a shader tree's output, with all the nodes of the groups among them."""
    output = tree.get_output_node("CYCLES")
    if output is None:
        return []
    sources: dict[bpy.types.Node, list[bpy.types.Node]] = {}
    for link in tree.links:  # asking each socket for its links would take quadratic time
        if not link.is_muted and (link.to_node != output or link.to_socket.identifier == input_name):
            sources.setdefault(link.to_node, []).append(link.from_node)
    found: dict[bpy.types.Node, None] = {}
    pending = list(sources.get(output, ()))
    while pending:
        if (node := pending.pop()) not in found:
            found[node] = None
            pending += sources.get(node, ())
            if group := getattr(node, "node_tree", None):
                found |= dict.fromkeys(all_nodes(group))
    return list(found)
