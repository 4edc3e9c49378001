from ...bridge.queries import DescribeObject
from ..call import Call
from ..object_text import object_lines
from ..reply import Reply
from ..tool import tool


@tool(read_only=True)
def get_object_info(call: Call, object_name: str) -> Reply:
    """One object in full: size as rendered, transform, children, mesh, materials, modifiers, constraints, keys,
    drivers, light or camera data.
    """
    return Reply("\n".join(object_lines(call.ask(DescribeObject(object_name)))))
