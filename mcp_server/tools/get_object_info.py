from ...bridge.queries import DescribeObject
from ..object_text import object_lines
from ..reply import Reply
from ..tool import SceneCall, tool


@tool(read_only=True, audiences=("builder", "judge"))
def get_object_info(call: SceneCall, object_name: str) -> Reply:
    """One object in full: size as rendered, transform, children, mesh, materials, modifiers, constraints, keys,
    drivers, light or camera data.
    """
    return Reply("\n".join(object_lines(call.ask(DescribeObject(object_name)))))
