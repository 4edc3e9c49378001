from typing import Any

from ..call import Call
from ..reply import Reply
from ..tool import tool
from ..worlds.calls import noted
from ..worlds.scene import edit_world
from ..worlds.schemas import entry, fields, list_of

_NAME = "rotation_and_translation"
_CORRECTION = fields(original_data=entry(), modified_data=entry("rotate", "type_id", "reason"))


@tool(edits=True, is_for_worlds=True, lenient=fields(corrections=list_of(_CORRECTION)))
def rotation_and_translation(call: Call, /, **arguments: Any) -> Reply:
    """Move, turn or resize entries of an asset world's map. Copy original_data exactly from the map; modified_data is
    the whole entry as it should be. rotate is absolute."""
    return noted(call, _NAME, arguments, edit_world(call, _NAME, arguments))
