from typing import Annotated, Any

from pydantic import Field

from ...bridge.reference import DescribeNodeType
from ..call import Call
from ..reply import Reply
from ..tool import tool


@tool(read_only=True)
def describe_node_type(
    call: Call,
    bl_idname: Annotated[str, Field(max_length=100, description="Or a label, such as Noise Texture")],
    property_overrides: dict[str, Any] | None = None,
) -> Reply:
    """The properties and exact sockets of a shader, geometry or compositor node. Sockets depend on properties: set
    those with property_overrides, such as {"data_type": "RGBA"}.
    """
    return Reply(call.ask(DescribeNodeType(bl_idname, property_overrides or {})))
