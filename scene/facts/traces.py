"""Measuring a scene that someone is working on, and leaving no trace in it."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy

from ..geometry.capture import Capture, capture_rendered
from ..unkeyed import camera_kept, unkeyed_kept


def capture_without_trace(viewport: Capture | None = None) -> Capture:
    """What would render. Finding that out may take a render, for which Blender adds a "Render Result" image."""
    before = set(bpy.data.images)
    try:
        with camera_kept(bpy.context.scene):
            return capture_rendered(viewport)
    finally:
        if added := [image for image in bpy.data.images if image not in before and image.type == "RENDER_RESULT"]:
            bpy.data.batch_remove(added)


@contextmanager
def frame_kept(scene: bpy.types.Scene) -> Iterator[None]:
    """What a simulation has cached meanwhile stays cached, as after playing the scene by hand."""
    frame, subframe = scene.frame_current, scene.frame_subframe
    with unkeyed_kept(scene):
        try:
            yield
        finally:
            scene.frame_set(frame, subframe=subframe)
