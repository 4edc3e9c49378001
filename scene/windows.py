"""Pointing operators at another scene by showing it, as `temp_override` is unsafe beside threads (common/hush.py)."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy


def main_window() -> bpy.types.Window:
    """A headless Blender has one too."""
    return bpy.context.window or bpy.data.window_managers[0].windows[0]


@contextmanager
def showing(scene: bpy.types.Scene) -> Iterator[None]:
    """Nothing is drawn meanwhile, so the artist sees no change."""
    window = main_window()
    if window.scene == scene:
        yield
        return
    shown, layer = window.scene.session_uid, window.view_layer.name
    window.scene = scene
    try:
        yield
    finally:
        show_again(shown, layer)


def show_again(scene_uid: int, layer: str) -> None:
    """By its uid, as an undo may have made the reference invalid."""
    for scene in bpy.data.scenes:
        if scene.session_uid == scene_uid:
            main_window().scene = scene
            main_window().view_layer = scene.view_layers.get(layer, scene.view_layers[0])
