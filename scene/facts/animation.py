"""What is keyed, driven or simulated, read from the data without playing it."""

from collections.abc import Iterator

import bpy

from ..compat import action_curves
from ..nodes import all_nodes

_SIMULATIONS = frozenset({"CLOTH", "SOFT_BODY", "FLUID", "DYNAMIC_PAINT", "PARTICLE_SYSTEM", "COLLISION"})
_TIME_DRIVEN = frozenset(
    {"CLOTH", "SOFT_BODY", "FLUID", "WAVE", "BUILD", "EXPLODE", "MESH_CACHE", "MESH_SEQUENCE_CACHE"}
)
_CONTROLLED = frozenset({"ARMATURE", "LATTICE", "HOOK", "CURVE", "MESH_DEFORM", "SURFACE_DEFORM", "WARP"})
_OUTSIDE_NODES = ("GeometryNodeObjectInfo", "GeometryNodeCollectionInfo")
_TIME_NODES = ("GeometryNodeInputSceneTime", "GeometryNodeSimulationOutput")


def has_action(obj: bpy.types.Object) -> bool:
    return any(data.action or any(track.strips for track in data.nla_tracks) for data in _animation_data(obj))


def animated_properties(obj: bpy.types.Object) -> list[str]:
    paths: set[str] = set()
    for data in _animation_data(obj):
        actions = [data.action, *(strip.action for track in data.nla_tracks for strip in track.strips)]
        paths.update(curve.data_path for action in actions if action for curve in action_curves(action))
        paths.update(driver.data_path for driver in data.drivers)
    return sorted(paths)


def simulations(obj: bpy.types.Object) -> list[str]:
    kinds = [modifier.type for modifier in obj.modifiers if modifier.type in _SIMULATIONS]
    if obj.rigid_body:
        kinds.append(f"RIGID_BODY_{obj.rigid_body.type}")
    if obj.field and obj.field.type != "NONE":
        kinds.append(f"FORCE_{obj.field.type}")
    return kinds


def may_deform(obj: bpy.types.Object, anything_is_keyed: bool) -> bool:
    """Whether its geometry could move while its own transform stands still. When in doubt, yes."""
    if obj.type not in ("CAMERA", "LIGHT") and any(data.id_data != obj for data in _animation_data(obj)):
        return True
    if obj.instance_collection and any(map(_has_animation, obj.instance_collection.all_objects)):
        return True
    for modifier in obj.modifiers:
        group = getattr(modifier, "node_group", None)
        if modifier.type in _TIME_DRIVEN or (modifier.type in _CONTROLLED and anything_is_keyed):
            return True
        changing = (*_TIME_NODES, *_OUTSIDE_NODES) if anything_is_keyed else _TIME_NODES
        if group and any(node.bl_idname in changing or node.id_data.animation_data for node in all_nodes(group)):
            return True
        if modifier.type == "PARTICLE_SYSTEM" and modifier.particle_system.settings.type == "EMITTER":
            return True
    return bool(obj.animation_data) and any(path.startswith("modifiers") for path in animated_properties(obj))


def may_move(obj: bpy.types.Object) -> bool:
    """Whether its transform could change over time."""
    while obj:
        if _has_animation(obj) or obj.constraints or obj.rigid_body or obj.parent_type != "OBJECT":
            return True
        obj = obj.parent
    return False


def needs_scripts(obj: bpy.types.Object) -> bool:
    """Whether its transform may rest on a driver that cannot run. One on a lamp's power moves nothing."""
    drivers = (curve.driver for curve in (obj.animation_data.drivers if obj.animation_data else ()) if not curve.mute)
    return any(
        driver.type == "SCRIPTED" and driver.expression and not driver.is_simple_expression for driver in drivers
    )


def reads_the_scene(obj: bpy.types.Object) -> bool:
    """Whether a driver of it looks at a scene, as one that takes the current frame from there does."""
    variables = (each for data in _animation_data(obj) for curve in data.drivers for each in curve.driver.variables)
    return any(
        variable.type == "CONTEXT_PROP" or any(isinstance(target.id, bpy.types.Scene) for target in variable.targets)
        for variable in variables
    )


def _has_animation(obj: bpy.types.Object) -> bool:
    return any(True for _ in _animation_data(obj))


def _animation_data(obj: bpy.types.Object) -> Iterator[bpy.types.AnimData]:
    for block in (obj, obj.data, getattr(obj.data, "shape_keys", None)):
        data = getattr(block, "animation_data", None)
        if data and (data.action or data.drivers or data.nla_tracks):
            yield data
