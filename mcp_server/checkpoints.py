"""Named snapshots of the working scene."""

from contextlib import suppress
from pathlib import Path

from ..bridge.attempts import RestoreSnapshot, SaveSnapshot, Snapshot
from ..bridge.errors import RequestError
from ..common.schema import suggest
from .call import Call
from .reply import ToolError

BEFORE_RESTORE = "before restore"


def save_checkpoint(call: Call, name: str) -> Snapshot:
    with call.workshop.filing:
        folder = call.folder
        snapshot = call.ask(SaveSnapshot(str(folder.new_checkpoint_path())))
        folder.name_checkpoint(name, snapshot)
        return snapshot


def restore_checkpoint(call: Call, name: str) -> list[str]:
    """Returns what changed. What it replaces is kept, unless that scene is gone."""
    with call.workshop.filing:
        folder, replaced = call.folder, None
        if name not in (known := folder.checkpoints()):
            raise ToolError(f"There is no checkpoint {name!r}. {suggest(name, known) if known else 'None was made.'}")
        with suppress(RequestError):
            replaced = call.ask(SaveSnapshot(str(folder.new_checkpoint_path())))
        try:
            changes = call.ask(RestoreSnapshot(known[name]))
        except BaseException:
            if replaced:
                Path(replaced.path).unlink()
            raise
        if replaced:
            folder.name_checkpoint(BEFORE_RESTORE, replaced)
        return changes
