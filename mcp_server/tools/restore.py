from ..call import Call
from ..checkpoints import BEFORE_RESTORE, restore_checkpoint
from ..reply import Reply
from ..tool import tool


@tool(edits=True)
def restore(call: Call, name: str) -> Reply:
    """Put the scene back as it was at a checkpoint. Other scenes in the file are left alone."""
    changes = restore_checkpoint(call, name)
    way_back = f" The state before is now the checkpoint {BEFORE_RESTORE!r}."
    return Reply("\n".join([f"Restored {name!r}.{way_back * (BEFORE_RESTORE in call.folder.checkpoints())}", *changes]))
