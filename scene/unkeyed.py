"""Keeping a pose that the artist has made and not keyed yet, which Blender drops whenever a window changes scene."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import bpy

from .compat import action_curves

_ANIMATED = ("objects", "shape_keys", "cameras", "lights", "materials", "worlds", "node_groups", "curves", "scenes")
_GONE = (ReferenceError, ValueError, IndexError)
"""The artist may delete a block meanwhile, and a curve may outlive its property."""


@contextmanager
def unkeyed_kept(scene: bpy.types.Scene) -> Iterator[None]:
    """Also a camera that was chosen by hand, in place of a marker's."""
    changed = list(_off_their_curves(scene.frame_current_final))
    try:
        with camera_kept(scene):
            yield
    finally:
        for block, path, value in changed:
            with suppress(*_GONE):
                if _value_at(block, path) != value:
                    _assign(block, path, value)


@contextmanager
def camera_kept(scene: bpy.types.Scene) -> Iterator[None]:
    """A marker switches the camera at every render and every change of frame."""
    camera, has_markers = scene.camera, bool(scene.timeline_markers)
    try:
        yield
    finally:
        with suppress(ReferenceError):
            if has_markers and scene.camera != camera:
                scene.camera = camera


def _off_their_curves(frame: float) -> Iterator[tuple[bpy.types.ID, str, Any]]:
    blocks = [block for kind in _ANIMATED for block in getattr(bpy.data, kind)]
    for block in blocks + [tree for block in blocks if (tree := getattr(block, "node_tree", None))]:
        action = block.animation_data and block.animation_data.action
        for curve in action_curves(action) if action else ():
            with suppress(*_GONE):
                value = _value_at(block, curve.data_path)
                if (value[curve.array_index] if isinstance(value, tuple) else value) != curve.evaluate(frame):
                    yield block, curve.data_path, value


def _value_at(block: bpy.types.ID, path: str) -> Any:
    value = block.path_resolve(path)
    return tuple(value) if hasattr(value, "__len__") and not isinstance(value, str) else value


def _assign(block: bpy.types.ID, path: str, value: Any) -> None:
    if path.endswith('"]'):  # a custom property
        owner, _, key = path.removesuffix('"]').rpartition('["')
        (block.path_resolve(owner) if owner else block)[bpy.utils.unescape_identifier(key)] = value
    else:
        owner, _, name = path.rpartition(".")
        setattr(block.path_resolve(owner) if owner else block, name, value)
