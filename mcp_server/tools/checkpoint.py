from typing import Annotated

from pydantic import Field

from ..call import Call
from ..checkpoints import save_checkpoint
from ..reply import Reply
from ..tool import tool


@tool()
def checkpoint(call: Call, name: Annotated[str, Field(min_length=1, max_length=200)]) -> Reply:
    """Keep the scene as it is now, to come back to with restore. An earlier checkpoint of that name is replaced."""
    snapshot = save_checkpoint(call, name)
    known = ", ".join(call.folder.checkpoints())
    return Reply("\n".join([f"Kept as {name!r}. Checkpoints: {known}.", *snapshot.notes]))
