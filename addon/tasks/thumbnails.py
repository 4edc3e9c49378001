"""Small pictures of tasks. Each is made on a thread when it is first drawn, so a large dataset costs no more."""

from pathlib import Path
from typing import TYPE_CHECKING

import bpy

from .. import session
from ..icons import icon_of
from ..preferences import PACKAGE

if TYPE_CHECKING:
    from ...benchmark_data.task import Resource, Task
    from ...mcp_server.call import Call

_PLACE = "thumbnails"
_Key = tuple[str, "Resource"]
_made: dict[_Key, Path | None] = {}
_wanted: dict[_Key, None] = {}


def task_icon(task: "Task", *, is_starter: bool) -> int:
    """0 if it has no picture, or none yet."""
    from ...benchmark_data.datasets import starter_thumbnail

    if is_starter:
        return icon_of(starter_thumbnail(task))
    first = next((each for each in task.resources if each.role == "reference_image"), None)
    return reference_icon(task, first) if first else 0


def reference_icon(task: "Task", resource: "Resource") -> int:
    if (key := (task.source, resource)) in _made:
        return icon_of(path) if (path := _made[key]) else 0
    _wanted[key] = None
    if not session.activity(_PLACE):
        cache = Path(bpy.utils.extension_path_user(PACKAGE, path="thumbnails"))
        session.run(_PLACE, "Making thumbnails", lambda call: _make_wanted(call, cache))
    return 0


def _make_wanted(call: "Call", cache: Path) -> None:
    """The latest first, as the list may have scrolled past the others."""
    from ...benchmark_data.viewing import make_thumbnail

    while not call.cancelled:
        try:
            key, _ = _wanted.popitem()
        except KeyError:  # not tested beforehand, as the main thread may empty it in between
            return
        if key not in _made:
            _made[key] = None  # whatever goes wrong, it is tried only once
            _made[key] = make_thumbnail(key[1], cache)


def forget() -> None:
    _made.clear()
    _wanted.clear()
