"""Opening an attempt in a scene of its own, and swapping what that scene holds."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import bpy

from ...bridge.attempts import OpenAttempt
from ...bridge.local import Steps
from ..compat import add_on_properties
from ..records import BRIEF, RECORD, RECORDS, texts_of_brief
from ..windows import main_window
from .belongings import own_blocks
from .census import take_census
from .edit import editing, leave_mode
from .history import history
from .keeping import save_everything
from .workspace import attempt_scene, wait_for_the_artist, workspace

_WORLD_GREY = (0.05, 0.05, 0.05, 1)


def open_attempt(request: OpenAttempt) -> Steps[int]:
    yield from wait_for_the_artist()
    leave_mode()
    if not bpy.app.background and (bpy.data.is_dirty or not bpy.data.is_saved):
        save_everything(Path(request.safety_copy), own_images=())
    record = request.record
    with editing(main_window().scene, f"Start {record.task_id}") as edit:
        if request.keep_at and attempt_scene():
            replace_working_scene(lambda: _new_scene(record.task_id))
        else:
            main_window().scene = _new_scene(record.task_id)
        main_window().scene[RECORD] = vars(record)
        workspace.focus = replace(workspace.focus, attempt_id=record.attempt_id, keep_at=request.keep_at)
        edit.commit(take_census())
    history.own_steps = 0  # a script may not undo the attempt itself
    return len(bpy.data.objects)


def empty_working_scene() -> None:
    """It stays the attempt that it was, with its brief."""
    old = attempt_scene() or main_window().scene
    name = old.name
    replace_working_scene(lambda: _new_scene(name), keep_task=True)


def _copy_task(source: bpy.types.Scene, target: bpy.types.Scene) -> None:
    for key in RECORDS:
        if key in source:
            target[key] = source[key]
    if BRIEF in add_on_properties(source):
        add_on_properties(target)[BRIEF] = add_on_properties(source)[BRIEF]


def replace_working_scene(make: Callable[[], bpy.types.Scene], *, keep_task: bool = False) -> bpy.types.Scene:
    """The old one goes first, so that the new one's data gets its names without a number."""
    old = attempt_scene() if workspace.focus.attempt_id else main_window().scene
    doomed = own_blocks(old)
    windows = {main_window(), *(each for each in bpy.data.window_managers[0].windows if each.scene in doomed)}
    interim = bpy.data.scenes.new("Worldwright interim")
    if keep_task:
        _copy_task(old, interim)
        doomed = [block for block in doomed if block not in texts_of_brief(interim)]
    for window in windows:
        window.scene = interim
    for scene in [block for block in doomed if isinstance(block, bpy.types.Scene)]:
        doomed.remove(scene)
        bpy.data.scenes.remove(scene)  # unlike `batch_remove`, this also frees its renderer
    bpy.data.batch_remove(doomed)
    history.disturb()
    scene = make()
    _copy_task(interim, scene)
    for window in windows:
        window.scene = scene
    bpy.data.scenes.remove(interim)
    return scene


def _new_scene(name: str) -> bpy.types.Scene:
    """As a new file has it, less the objects, and set to the engine that judges use."""
    scene = bpy.data.scenes.new(name)
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "AgX"
    scene.world = bpy.data.worlds.new("World")
    scene.world.use_nodes = True
    background = next(node for node in scene.world.node_tree.nodes if node.type == "BACKGROUND")
    background.inputs[0].default_value = _WORLD_GREY
    return scene
