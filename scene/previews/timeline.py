"""Visiting other frames, and coming back to find everything as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import bpy

from ..compat import action_curves

_ANIMATED = ("objects", "shape_keys", "cameras", "lights", "materials", "worlds", "node_groups", "curves", "scenes")


@contextmanager
def time_restored(scene: bpy.types.Scene) -> Iterator[None]:
    """Evaluating a frame switches to a marker's camera, and discards a pose that has not been keyed yet."""
    frame, subframe, camera = scene.frame_current, scene.frame_subframe, scene.camera
    before = list(_animated_values())
    try:
        yield
    finally:
        scene.frame_set(frame, subframe=subframe)
        if scene.camera != camera:
            scene.camera = camera
        for block, path, value in before:
            if _value_at(block, path) != value:
                _assign(block, path, value)
        bpy.context.view_layer.update()


def unbaked_simulations(scene: bpy.types.Scene) -> bool:
    caches = [scene.rigidbody_world.point_cache] if scene.rigidbody_world and scene.rigidbody_world.enabled else []
    for obj in scene.objects:
        caches += [modifier.point_cache for modifier in obj.modifiers if modifier.type in ("CLOTH", "SOFT_BODY")]
        caches += [system.point_cache for system in obj.particle_systems if system.settings.type == "EMITTER"]
    return not all(cache.is_baked for cache in caches)


def _animated_values() -> Iterator[tuple[bpy.types.ID, str, Any]]:
    blocks = [block for kind in _ANIMATED for block in getattr(bpy.data, kind)]
    for block in blocks + [tree for block in blocks if (tree := getattr(block, "node_tree", None))]:
        if block.animation_data and block.animation_data.action:
            for path in {curve.data_path for curve in action_curves(block.animation_data.action)}:
                with suppress(ValueError):  # a curve may outlive its property
                    yield block, path, _value_at(block, path)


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
