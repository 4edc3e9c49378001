from typing import Any

from ..call import Call
from ..reply import Reply
from ..tool import tool
from ..worlds.calls import noted
from ..worlds.scene import edit_world
from ..worlds.schemas import entry, fields, list_of


@tool(edits=True, is_for_worlds=True, lenient=fields(modified_data=list_of(entry("reason"))))
def delete(call: Call, /, **arguments: Any) -> Reply:
    """Remove entries from an asset world's map. Copy their name, pos and Extend exactly."""
    return noted(call, "delete", arguments, edit_world(call, "delete", arguments))
