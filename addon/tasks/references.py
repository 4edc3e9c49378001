"""A task's reference images in the viewport, as image empties that never render."""

import math
from pathlib import Path

import bpy

from ...common.errors import InputError, explain
from ...scene.records import REFERENCES
from ..attempt.current import shown_attempt, shown_scene

_SIZE, _GAP = 2.0, 0.1
"""In metres."""


def are_shown(scene: bpy.types.Scene) -> bool:
    return (collection := _collection(scene)) is not None and not collection.hide_viewport


def _collection(scene: bpy.types.Scene) -> bpy.types.Collection | None:
    return next((each for each in scene.collection.children_recursive if REFERENCES in each and each.objects), None)


def _load(path: Path) -> bpy.types.Image | None:
    try:
        image = bpy.data.images.load(str(path))
    except RuntimeError:
        return None
    if not all(image.size):
        bpy.data.images.remove(image)
        return None
    image.pack()  # so that the file does not depend on the work folder
    return image


def _stand_up(scene: bpy.types.Scene, images: list[bpy.types.Image]) -> None:
    """In a row on the floor behind the origin, facing the front view."""
    collection = bpy.data.collections.new("References")
    collection[REFERENCES], collection.hide_render = True, True
    scene.collection.children.link(collection)
    for index, image in enumerate(images):
        empty = bpy.data.objects.new(f"Reference {image.name}", None)
        empty.empty_display_type, empty.empty_display_size, empty.data = "IMAGE", _SIZE, image
        empty.empty_image_offset, empty.hide_render = (-0.5, 0), True
        empty.location = ((index - (len(images) - 1) / 2) * (_SIZE + _GAP), _SIZE, 0)
        empty.rotation_euler.x = math.pi / 2
        collection.objects.link(empty)


class WORLDWRIGHT_OT_toggle_references(bpy.types.Operator):
    """Show the task's reference images behind the origin, or hide them again. They never render"""

    bl_idname, bl_label, bl_options = "worldwright.toggle_references", "Show or Hide References", {"UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if (attempt := shown_attempt(context)) is None:
            cls.poll_message_set("Start the task first")
        elif not attempt.inputs("reference_image"):
            cls.poll_message_set("This task has no reference images")
        elif bpy.app.is_job_running("RENDER") or shown_scene(context) != context.scene:
            cls.poll_message_set("Wait for the render to end")
        elif context.mode != "OBJECT":
            cls.poll_message_set("Switch to Object Mode first")
        else:
            return True
        return False

    def execute(self, context: bpy.types.Context) -> set[str]:
        if collection := _collection(context.scene):
            collection.hide_viewport = not collection.hide_viewport
            return {"FINISHED"}
        attempt = shown_attempt(context)
        assert attempt is not None
        try:
            attempt.lay_out()
        except (InputError, OSError) as error:
            self.report({"WARNING"}, explain(error))
            return {"CANCELLED"}
        loaded = {path: _load(path) for path in attempt.inputs("reference_image")}
        if unread := [path.name for path, image in loaded.items() if image is None]:
            self.report({"WARNING"}, f"Blender cannot read {', '.join(unread)}. Open it from the brief instead")
        if not (images := [image for image in loaded.values() if image]):
            return {"CANCELLED"}
        _stand_up(context.scene, images)
        return {"FINISHED"}


CLASSES = (WORLDWRIGHT_OT_toggle_references,)
