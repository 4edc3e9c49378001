"""Keeping the working scene on disk, and bringing it back.

A snapshot is a copy of the whole file. It comes back by appending, as loading it would cost the artist whatever
they have done since, and their undo history.
"""

from collections import defaultdict
from pathlib import Path

import bpy

from ...bridge.attempts import OpenSnapshot, RestoreSnapshot, SaveSnapshot, Snapshot
from ...bridge.errors import RequestError
from ...bridge.local import Steps
from ...bridge.requests import OpenFile
from ..files import open_file
from ..ownership import used_by
from ..windows import main_window
from .attempts import replace_working_scene
from .belongings import extras, own_blocks
from .census import Census, all_blocks, differences, take_census
from .edit import editing
from .keeping import save_everything
from .workspace import attempt_scene, wait_for_the_artist, working_scene, workspace


def save_snapshot(request: SaveSnapshot) -> Steps[Snapshot]:
    yield from wait_for_the_artist()
    scene = working_scene()
    is_ours = request.may_pack and (bpy.app.background or workspace.focus.attempt_id is not None)
    own_images = [block for block in own_blocks(scene) if isinstance(block, bpy.types.Image)] if is_ours else []
    save_everything(Path(request.path), own_images)
    names = defaultdict(list)
    for collection, block in extras():
        if block != scene:
            names[collection].append(block.name)
    unsaved = [block.name for block in used_by([scene]) if isinstance(block, bpy.types.Image) and block.is_dirty]
    notes = [f"The image {name} has unsaved changes, which are left out. Save or pack it." for name in sorted(unsaved)]
    return Snapshot(request.path, scene.name, dict(names), notes)


def restore_snapshot(request: RestoreSnapshot) -> Steps[list[str]]:
    yield from wait_for_the_artist()
    with editing(attempt_scene() or main_window().scene, "Restore") as edit:
        replace_working_scene(lambda: append_scene(request.snapshot))
        after = take_census()
        edit.commit(after)
    return differences(_objects_by_name(edit.before), _objects_by_name(after))


def open_snapshot(request: OpenSnapshot) -> None:
    open_file(OpenFile(request.snapshot.path))
    main_window().scene = bpy.data.scenes[request.snapshot.scene]


def append_scene(snapshot: Snapshot) -> bpy.types.Scene:
    libraries, present = set(bpy.data.libraries), {block for _, block in all_blocks()}
    try:
        with bpy.data.libraries.load(snapshot.path, link=False) as (_, wanted):
            for collection, names in snapshot.extras.items():
                setattr(wanted, collection, list(names))
            wanted.scenes = [snapshot.scene, *snapshot.extras.get("scenes", ())]
    except OSError:
        raise RequestError(f"{snapshot.path}: this snapshot is missing or damaged. Use another.") from None
    if wanted.scenes[0] is None:
        raise RequestError(f"{snapshot.path}: holds no scene {snapshot.scene}. Use another snapshot.")
    roots = [block for name in {"scenes", *snapshot.extras} for block in getattr(wanted, name) if block]
    for block in roots:
        block.use_fake_user = True  # appending clears it
    # Appending brings along any scene that a driver, a strip or a property merely names.
    bpy.data.batch_remove({block for _, block in all_blocks()} - present - used_by(roots))
    bpy.data.batch_remove([each for each in set(bpy.data.libraries) - libraries if not each.users_id])
    return wanted.scenes[0]


def _objects_by_name(census: Census) -> Census:
    """Appended data-blocks are new ones, so only their names and places can be compared."""
    return {
        hash(entry.name): type(entry)(
            entry.collection, entry.name, {"transform": entry.traits["transform"]}, entry.block
        )
        for entry in census.values()
        if entry.collection == "objects"
    }
