"""Telling a builder what has happened to its scene since it last asked."""

import bpy

from ...bridge.attempts import NoteChanges
from ...bridge.local import Steps
from ..ownership import used_by
from .census import Census, differences, take_census
from .workspace import wait_for_the_artist, working_scene, workspace

_seen: dict[str | None, Census] = {}


def note_changes(request: NoteChanges) -> Steps[list[str] | None]:
    yield from wait_for_the_artist()
    scene = working_scene()
    for obj in bpy.context.objects_in_mode:  # or a mesh would read as it was before Edit Mode
        obj.update_from_editmode()
    used = used_by([scene])
    now = {uid: entry for uid, entry in take_census().items() if entry.block in used}
    before, _seen[workspace.focus.attempt_id] = _seen.get(workspace.focus.attempt_id, {}), now
    return differences(before, now) if scene.session_uid in before else None
