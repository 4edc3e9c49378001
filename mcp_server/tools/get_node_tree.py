from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from ...bridge.facts import NodeTree
from ...bridge.queries import DescribeNodes, TreeKind
from ...judge.figures import assignments, counted
from ...judge.models.digest_shading import wired_nodes
from ..paging import page_of
from ..reply import Reply
from ..tool import SceneCall, tool


@tool(read_only=True, audiences=("judge",))
def get_node_tree(
    call: SceneCall,
    kind: TreeKind,
    name: Annotated[str, Field(description="For geometry, its object or group. None for world or compositor")] = "",
    page: Annotated[int, Field(ge=1)] = 1,
) -> Reply:
    """A node tree and the groups in it: nodes, values, images and links."""
    tree, *groups = call.ask(DescribeNodes(kind, name))
    lines = list(_lines(tree))
    for group in groups:
        lines += [f'Group "{group.name}":', *_lines(group)]
    title = f"{counted(len(tree.nodes), 'node')}, with the values of inputs that have no link:"
    return Reply(page_of(title, lines, page))


def _lines(tree: NodeTree) -> Iterator[str]:
    wired = {node.name for node in wired_nodes(tree)}
    for node in tree.nodes:
        idle = "" if node.name in wired else ", reaches no output"
        values = assignments(node.settings | node.inputs)
        yield f'"{node.name}" ({node.type}{idle}){": " if values else ""}{values}'
    yield "Links:" if tree.links else "No links."
    yield from (f"  {link}" for link in tree.links)
