"""Visiting other frames, and coming back to find everything as it was."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy

from ..facts.traces import frame_kept


@contextmanager
def time_restored(scene: bpy.types.Scene) -> Iterator[None]:
    try:
        with frame_kept(scene):
            yield
    finally:
        bpy.context.view_layer.update()


def unbaked_simulations(scene: bpy.types.Scene) -> bool:
    caches = [scene.rigidbody_world.point_cache] if scene.rigidbody_world and scene.rigidbody_world.enabled else []
    for obj in scene.objects:
        caches += [modifier.point_cache for modifier in obj.modifiers if modifier.type in ("CLOTH", "SOFT_BODY")]
        caches += [system.point_cache for system in obj.particle_systems if system.settings.type == "EMITTER"]
    return not all(cache.is_baked for cache in caches)
