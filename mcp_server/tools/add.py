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
    """Place assets in an asset world, by name and type_id from retrieve_assets or the palette. Metres and degrees.
    Extend is the full size when refining a world, and half when building one."""
    return noted(call, "add", arguments, edit_world(call, "add", arguments))
