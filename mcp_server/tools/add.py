from typing import Any

from ..call import Call
from ..reply import Reply
from ..tool import tool
from ..worlds.calls import noted
from ..worlds.scene import edit_world
from ..worlds.schemas import entry, fields, list_of


@tool(
    edits=True, is_for_worlds=True, lenient=fields(modified_data=list_of(entry("rotate", "reason", also=("type_id",))))
)
def add(call: Call, /, **arguments: Any) -> Reply:
    """Place assets in an asset world, by the name and type_id from retrieve_assets or the palette. pos is in metres,
    rotate in degrees. Extend is the full size when refining a world, and half of it when building a new one."""
    return noted(call, "add", arguments, edit_world(call, "add", arguments))
