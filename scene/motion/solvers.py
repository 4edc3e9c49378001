"""The simulations of a scene, and their caches."""

from collections.abc import Iterator
from dataclasses import dataclass

import bpy

from ..facts.animation import animated_properties
from ..nodes import all_nodes

FLUID = "fluid"
_BY_MODIFIER = {"CLOTH": "cloth", "SOFT_BODY": "soft body"}


@dataclass(frozen=True)
class Solver:
    kind: str
    obj: bpy.types.Object
    """For rigid bodies, the first of them."""
    cache: bpy.types.PointCache | None = None
    """None for fluids and simulation nodes, whose caches are of other kinds."""
    domain: bpy.types.FluidDomainSettings | None = None
    is_enabled: bool = True

    @property
    def label(self) -> str:
        return self.kind if self.kind == "rigid bodies" else f"the {self.kind} of {self.obj.name}"


def solvers_of(scene: bpy.types.Scene) -> list[Solver]:
    found = [solver for obj in scene.objects for solver in _of_object(obj)]
    if (world := scene.rigidbody_world) and (first := next(filter(is_active_body, scene.objects), None)):
        found.insert(0, Solver("rigid bodies", first, world.point_cache, is_enabled=world.enabled))
    return found


def is_active_body(obj: bpy.types.Object) -> bool:
    """Also one that is only let go at some frame."""
    body = obj.rigid_body
    if not (body and body.type == "ACTIVE"):
        return False
    return bool((body.enabled and not body.kinematic) or is_handed_over(obj))


def is_handed_over(obj: bpy.types.Object) -> bool:
    return bool(obj.animation_data) and any(path.startswith("rigid_body.") for path in animated_properties(obj))


def _of_object(obj: bpy.types.Object) -> Iterator[Solver]:
    for modifier in (each for each in obj.modifiers if each.show_render):
        if modifier.type in _BY_MODIFIER:
            yield Solver(_BY_MODIFIER[modifier.type], obj, modifier.point_cache)
        elif modifier.type == "PARTICLE_SYSTEM":
            settings = modifier.particle_system.settings
            if settings.type == "EMITTER" and settings.physics_type not in ("NO", "KEYED"):
                yield Solver("particles", obj, modifier.particle_system.point_cache)
        elif modifier.type == "FLUID" and modifier.fluid_type == "DOMAIN":
            yield Solver(FLUID, obj, domain=modifier.domain_settings)
        elif (group := getattr(modifier, "node_group", None)) and any(
            node.bl_idname == "GeometryNodeSimulationOutput" for node in all_nodes(group)
        ):
            yield Solver("simulation nodes", obj)
