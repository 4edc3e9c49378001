"""Which scene is being worked on, and getting at it without disturbing an artist who is looking at another."""

import functools
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import bpy

from ...bridge.attempts import Focus
from ...bridge.errors import RequestError
from ...bridge.local import Steps
from ...common.progress import Progress
from ..leftovers import original_of
from ..records import is_scene_of
from ..windows import main_window, showing

MADE_BY = "_worldwright_made_by"

_DRAGS = ("TRANSFORM_OT_", "MESH_OT_", "SCULPT_OT_", "PAINT_OT_", "OBJECT_OT_", "NODE_OT_", "GIZMOGROUP_OT_", "UV_OT_")


@dataclass
class _Workspace:
    focus: Focus


workspace = _Workspace(Focus(None))


def focus(request: Focus) -> None:
    workspace.focus = request


def attempt_scene() -> bpy.types.Scene | None:
    """Of two copies, the one that is shown."""
    wanted = workspace.focus.attempt_id
    scenes = map(original_of, (main_window().scene, *bpy.data.scenes)) if wanted else ()
    return next((each for each in scenes if is_scene_of(wanted, each)), None)


def working_scene() -> bpy.types.Scene:
    if workspace.focus.attempt_id is None:
        return main_window().scene
    if (scene := attempt_scene()) is None:
        raise RequestError(
            "The attempt's scene is gone: it was deleted or undone, or another file was opened. "
            "Restore a checkpoint, or load the task again."
        )
    return scene


def wait_for_the_artist() -> Steps[None]:
    """An edit in the middle of a render crashes Blender, and one in the middle of a drag spoils the drag."""
    while not bpy.app.background:
        running = (each for window in bpy.data.window_managers[0].windows for each in window.modal_operators)
        if bpy.context.window is None:
            yield Progress("Waiting for a file to open")
        elif bpy.app.is_job_running("RENDER") or bpy.app.is_job_running("OBJECT_BAKE"):
            yield Progress("Waiting for a render in Blender to end")
        elif any(operator and operator.bl_idname.startswith(_DRAGS) for operator in running):
            yield Progress("Waiting for the artist to finish a move")
        else:
            return


def in_working_scene(handler: Callable[[Any], Any]) -> Callable[[Any], Steps[Any]]:
    """Let a handler that only reads find the working scene in `bpy.context`, at each of its steps."""

    @functools.wraps(handler)
    def steps(request: Any) -> Steps[Any]:
        yield from wait_for_the_artist()
        with showing(working_scene()):
            answer = handler(request)
        if not isinstance(answer, Generator):
            return answer
        with closing(answer):
            while True:
                with showing(working_scene()):
                    try:
                        progress = next(answer)
                    except StopIteration as finished:
                        return finished.value
                yield progress

    return steps
