from typing import Annotated

from pydantic import Field

from ...bridge.reference import LookUpApi
from ..call import Call
from ..reply import Reply
from ..tool import tool


@tool(read_only=True)
def bpy_api_lookup(call: Call, query: Annotated[str, Field(max_length=300)]) -> Reply:
    """Look up this Blender's Python API instead of guessing. `query` is a type (BevelModifier), member
    (Object.ray_cast), operator (bpy.ops.mesh.bevel), data path (scene.view_settings.look), bmesh or mathutils name,
    or words to search for."""
    return Reply(call.ask(LookUpApi(query)))
