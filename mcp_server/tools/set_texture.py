from ...bridge.assets import ApplyTexture
from ..call import Call
from ..reply import Reply
from ..tool import tool


@tool(edits=True, needs_polyhaven=True)
def set_texture(call: Call, object_name: str, texture_id: str) -> Reply:
    """Put a downloaded Poly Haven texture on an object, in place of its materials."""
    return Reply("\n".join(call.ask(ApplyTexture(object_name, texture_id.strip()))))
