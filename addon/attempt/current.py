"""The attempt that a scene is, found again from what the scene remembers."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import bpy

from ...scene.leftovers import original_of
from ...scene.records import record_of
from .. import session
from ..preferences import known_datasets, output_folder

if TYPE_CHECKING:
    from ...bridge.attempts import AttemptRecord
    from ...mcp_server.attempt import Attempt
    from ...mcp_server.call import Call

_resumed: dict[str, "Attempt"] = {}
_asked: dict[str, object] = {}


def shown_scene(context: bpy.types.Context) -> bpy.types.Scene:
    """While views render, the window shows a copy of it."""
    return original_of(context.scene)


def shown_record(context: bpy.types.Context) -> "AttemptRecord | None":
    return record_of(shown_scene(context))


def place_of(attempt_id: str) -> str:
    """Each has its own, as two windows may show two attempts."""
    return f"resume {attempt_id}"


def shown_attempt(context: bpy.types.Context) -> "Attempt | None":
    """None also while it is being loaded, or if that failed, which its place then says."""
    if (record := shown_record(context)) is None:
        return None
    key = record.attempt_id
    if key not in _resumed and _asked.get(key) != (question := (record, known_datasets(), output_folder())):
        _asked[key] = question
        session.run(place_of(key), "Loading the attempt", resuming(context.scene), remember)
    return _resumed.get(key)


def resuming(scene: bpy.types.Scene) -> Callable[["Call"], "Attempt"]:
    """Work that reads the attempt's task afresh, on any thread."""
    from ...mcp_server.attempt import resume_attempt
    from ..brief import own_task

    record, datasets, output = record_of(scene), known_datasets(), output_folder()
    assert record is not None
    if own := own_task(original_of(scene)):
        return lambda _: own(record, output)
    return lambda _: resume_attempt(record, datasets, output)


def remember(attempt: "Attempt") -> None:
    _resumed[attempt.attempt_id] = attempt
    session.notices.pop(place_of(attempt.attempt_id), None)


def forget() -> None:
    _resumed.clear()
    _asked.clear()
