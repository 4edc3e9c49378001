"""Getting rid of a copy of the scene that was made for rendering, without losing what the artist put in it."""

import bpy

from .windows import showing
from .write_ban import lift_ban

COPY_OF = "_worldwright_copy_of"
"""On the copy, its original. It also marks the copy's own camera."""
WAS_SHOWN = "_worldwright_was_shown"


def original_of(scene: bpy.types.Scene) -> bpy.types.Scene:
    original = scene.get(COPY_OF)
    return original if isinstance(original, bpy.types.Scene) else scene


def sweep() -> None:
    """An undo step or a file that was written during a render holds the copy too, or at least its camera."""
    for scene in [scene for scene in bpy.data.scenes if original_of(scene) != scene]:
        discard(scene)
    for optics in [optics for optics in bpy.data.cameras if COPY_OF in optics]:
        bpy.data.cameras.remove(optics)  # and with it, its object


def discard(copy: bpy.types.Scene) -> None:
    if (original := original_of(copy)) == copy:  # the artist has deleted it, so this may be all they have
        copy.pop(COPY_OF, None)
        copy.use_fake_user = True
        return
    cameras = [obj for obj in copy.collection.objects if obj.data and COPY_OF in obj.data]
    if WAS_SHOWN in copy:
        _hand_over(copy.collection, original.collection, but=cameras)
    windows = [window for window in bpy.data.window_managers[0].windows if window.scene == copy]
    layers = [window.view_layer.name for window in windows]
    if windows and bpy.context.mode != "OBJECT":  # the original may have another active object
        bpy.ops.object.mode_set(mode="OBJECT")
    if bpy.app.is_job_running("RENDER") and WAS_SHOWN in copy:
        with showing(copy):  # the artist may have gone to another scene
            bpy.ops.scene.delete()  # this first stops the scene's render, which no other call can do
            lift_ban()
    else:
        # This frees the renderer. Left alive, it would point at the deleted scene and crash Blender at a later edit.
        copy.render.use_persistent_data = False
        for window in windows:
            window.scene = original
        bpy.data.scenes.remove(copy)
    for window, layer in zip(windows, layers, strict=True):
        window.scene = original
        window.view_layer = original.view_layers.get(layer, original.view_layers[0])
    bpy.data.batch_remove([block for camera in cameras for block in (camera, camera.data)])


def _hand_over(source: bpy.types.Collection, target: bpy.types.Collection, but: list[bpy.types.Object]) -> None:
    """What was added to the copy's own root collection, which is the only one that it does not share."""
    for obj in set(source.objects) - {*target.objects, *but}:
        if len(obj.users_collection) == 1:
            target.objects.link(obj)
    for collection in set(source.children) - set(target.children_recursive):
        target.children.link(collection)
