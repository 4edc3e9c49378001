"""What a bake was made from. Blender forgets on saving that a bake is outdated, so our own bakes leave a stamp."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

import bpy

from .solvers import Solver, is_active_body

_KEY, _FORMAT_VERSION = "worldwright_bake", 1
_PHYSICS = ("CLOTH", "SOFT_BODY", "COLLISION", "PARTICLE_SYSTEM")
_VALUES = ("BOOLEAN", "INT", "FLOAT", "ENUM")
_OF_PARTICLES = (
    *("count", "frame_start", "frame_end", "lifetime", "emit_from", "normal_factor", "object_align_factor"),
    *("factor_random", "physics_type", "mass", "drag_factor", "damping", "brownian_factor"),
)


def stamp(scene: bpy.types.Scene, solvers: Sequence[Solver]) -> None:
    """With the scene at its last frame."""
    scene[_KEY] = json.dumps(_terms(scene) | {"inputs": _inputs(scene), "ends": _ends(scene, solvers)})


def has_changed_since_baking(scene: bpy.types.Scene, solvers: Sequence[Solver]) -> bool:
    """Likewise. If things end elsewhere than they did, it has been baked again by other means, and we cannot tell."""
    try:
        stored = json.loads(scene[_KEY])
        is_that_bake = _terms(scene).items() <= stored.items() and set(stored["ends"]) <= set(_ends(scene, solvers))
        return is_that_bake and stored["inputs"] != _inputs(scene)
    except (KeyError, TypeError, ValueError, AttributeError):
        return False


def _terms(scene: bpy.types.Scene) -> dict[str, Any]:
    return {"format_version": _FORMAT_VERSION, "blender": list(bpy.app.version[:2]), "last": scene.frame_end}


def _inputs(scene: bpy.types.Scene) -> str:
    """Names are left out, as they change when a scene is copied."""
    found = [_text(scene.gravity, scene.use_gravity)]
    for obj in scene.objects:
        if settings := list(_settings_of(obj)):
            points = len(obj.data.vertices) if obj.type == "MESH" else 0
            place = () if obj.animation_data else (obj.location, obj.rotation_euler, obj.scale)
            found.append(_text(*place, points, *settings))
    return hashlib.sha256(repr(sorted(found)).encode()).hexdigest()[:16]


def _settings_of(obj: bpy.types.Object) -> Iterator[Any]:
    blocks = [obj.rigid_body, obj.field if obj.field and obj.field.type != "NONE" else None]
    for modifier in (each for each in obj.modifiers if each.type in _PHYSICS):
        if modifier.type == "PARTICLE_SYSTEM":
            yield from (getattr(modifier.particle_system.settings, name) for name in _OF_PARTICLES)
        else:
            blocks.append(modifier.settings)
    for block in filter(None, blocks):
        yield from (getattr(block, each.identifier) for each in block.bl_rna.properties if each.type in _VALUES)


def _ends(scene: bpy.types.Scene, solvers: Sequence[Solver]) -> list[str]:
    depsgraph = bpy.context.evaluated_depsgraph_get()
    places = [obj.evaluated_get(depsgraph).matrix_world.translation for obj in scene.objects if is_active_body(obj)]
    for solver in solvers:
        obj = solver.obj.evaluated_get(depsgraph)
        if solver.kind == "particles":
            places += [
                each.particles[len(each.particles) - 1].location for each in obj.particle_systems if each.particles
            ]
        elif solver.kind in ("cloth", "soft body") and obj.type == "MESH" and obj.data.vertices:
            places.append(obj.matrix_world @ obj.data.vertices[0].co)
    return sorted({",".join(f"{each + 1e-9:.2f}" for each in place) for place in places})


def _text(*values: Any) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, float):
            return f"{value:.5g}"
        is_list = hasattr(value, "__len__") and not isinstance(value, str)
        return sorted(value) if isinstance(value, set) else list(map(plain, value)) if is_list else value

    return repr(plain(values))
