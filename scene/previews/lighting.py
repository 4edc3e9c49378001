"""Whether a scene has light of its own, and a work light for seeing shapes without it."""

from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager

import bpy
from mathutils import Euler

from ..compat import shader_tree
from ..facts.shading import describe_material, describe_world
from ..geometry.capture import rendered_names
from ..overrides import overridden
from ..stand_in import StandIn

_DIMMEST_SKY = 0.1
_NEUTRAL_SKY = (0.09, 0.1, 0.12)
_ABOVE_LEFT_OF_THE_LENS = Euler((-0.5, -0.6, 0))
_TOWARDS_THE_LENS = Euler((0.3, 0.7, 0))
_KEY_STRENGTH, _FILL_STRENGTH, _KEY_SOFTNESS = 2.2, 1.2, 0.25


def is_lit(among: Container[str] | None = None) -> bool:
    """By a sky, a lamp or something that glows. `among` names the only objects whose glow counts."""
    world = describe_world(bpy.context.scene.world)
    if world and world.emits and (world.brightness is None or world.brightness >= _DIMMEST_SKY):
        return True
    objects = list(_rendered_objects())
    if any(obj.type == "LIGHT" and obj.data.energy > 0 for obj in objects):
        return True
    slots = (slot for obj in objects if among is None or obj.name_full in among for slot in obj.material_slots)
    return any(describe_material(material).emits for material in {slot.material for slot in slots} if material)


@contextmanager
def work_lighting(copy: StandIn) -> Iterator[bpy.types.Object]:
    """A lamp to turn and a neutral sky, in place of the scene's lamps, world and exposure."""
    world = bpy.data.worlds.new("Worldwright sky")
    with ExitStack() as stack:
        stack.callback(bpy.data.worlds.remove, world)
        world.color = _NEUTRAL_SKY
        if tree := shader_tree(world):
            tree.nodes["Background"].inputs["Color"].default_value = (*_NEUTRAL_SKY, 1)
        copy.scene.world, copy.scene.cycles.film_exposure = world, 1
        view = copy.scene.view_settings
        view.exposure, view.gamma, view.use_curve_mapping = 0, 1, False
        for lamp in {obj for obj in _rendered_objects() if obj.type == "LIGHT"}:
            stack.enter_context(overridden(lamp, hide_render=True))
        key, fill = (stack.enter_context(copy.work_light()) for _ in range(2))
        # Shadows set grey blocks off from a grey floor. The fill casts none, and so reaches into a closed room.
        key.data.use_shadow, key.data.angle, key.data.energy = True, _KEY_SOFTNESS, _KEY_STRENGTH
        fill.parent, fill.rotation_euler, fill.data.energy = key, _TOWARDS_THE_LENS, _FILL_STRENGTH
        yield key


def follow_camera(lamp: bpy.types.Object, camera_rotation: Euler) -> None:
    lamp.rotation_euler = (camera_rotation.to_matrix() @ _ABOVE_LEFT_OF_THE_LENS.to_matrix()).to_euler()


def _rendered_objects() -> Iterator[bpy.types.Object]:
    """With the contents of the collections that they instance."""
    names, seen = rendered_names(), set()
    pending = [obj for obj in bpy.context.scene.objects if obj.name_full in names]
    while pending:
        yield (obj := pending.pop())
        if obj.instance_type == "COLLECTION" and (collection := obj.instance_collection) and collection not in seen:
            seen.add(collection)
            pending += [member for member in collection.all_objects if not member.hide_render]
