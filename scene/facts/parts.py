"""The facts of each object."""

from collections import Counter, defaultdict

import bpy
import numpy as np

from ...bridge.facts import Modifier, Part, Rig
from ..geometry.bodies import Bodies
from ..geometry.capture import rendered_names
from .animation import animated_properties, may_deform, simulations
from .extents import measure_extents, measure_surfaces
from .optics import describe_light
from .uv import UvScanner
from .values import degrees3, own_settings, plain, vec3


class PartReader:
    """Holds what Blender would otherwise search the whole file for, once for every object."""

    def __init__(self, scene: bpy.types.Scene, geometry: Bodies, metres: float, has_actions: bool = False) -> None:
        self._metres = metres
        turned = {obj.name_full: obj.matrix_world.to_euler().z for obj in scene.objects}
        headings = np.nan_to_num([turned.get(name, 0.0) for name in geometry.names])
        self._surfaces = measure_surfaces(geometry, metres, headings)
        # An object of one material has just been measured whole.
        mixed = np.array([len(self._surfaces.get(name, ())) > 1 for name in geometry.names], bool)
        self._extents = measure_extents(geometry[mixed[geometry.owner_of]], metres, headings)
        self._instances = Counter(geometry.names[owner] for owner in geometry.owner_of.tolist())
        self._rendered = rendered_names()
        self._uv = UvScanner()
        self._anything_is_keyed = has_actions or any(obj.animation_data for obj in scene.objects)
        self._collections: defaultdict[str, list[str]] = defaultdict(list)
        for collection in scene.collection.children_recursive:
            for obj in collection.objects:
                self._collections[obj.name_full].append(collection.name_full)
        self._bound: defaultdict[bpy.types.Object, list[str]] = defaultdict(list)
        for obj in scene.objects:
            rigs = {modifier.object for modifier in obj.modifiers if modifier.type == "ARMATURE"}
            for rig in rigs | ({obj.parent} if obj.parent_type in ("BONE", "ARMATURE") else set()):
                self._bound[rig].append(obj.name_full)

    def read(self, obj: bpy.types.Object) -> Part:
        name = obj.name_full
        location, rotation, scale = obj.matrix_world.decompose()
        shape_keys = getattr(obj.data, "shape_keys", None)
        part = Part(
            name=name,
            type=obj.type,
            parent=obj.parent.name_full if obj.parent else None,
            collections=self._collections.get(name, []),
            rendered=name in self._rendered,
            location_m=vec3(location, self._metres),
            rotation_degrees=degrees3(rotation.to_euler()),
            scale=vec3(scale),
            modifiers=[_describe_modifier(modifier) for modifier in obj.modifiers],
            constraints=[constraint.type for constraint in obj.constraints],
            shape_keys=shape_keys.key_blocks.keys() if shape_keys else [],
            physics=simulations(obj),
            animated=animated_properties(obj),
            deforms=may_deform(obj, self._anything_is_keyed),
        )
        if surfaces := self._surfaces.get(name):
            part.surfaces, part.instances = surfaces, self._instances[name]
            part.extent = self._extents.get(name, surfaces[0].extent)
        if obj.type == "MESH":
            part.uv = self._uv.scan(obj.data)
        elif obj.type == "LIGHT":
            part.light = describe_light(obj, self._metres)
        elif obj.type == "ARMATURE":
            part.rig = self._describe_rig(obj)
        return part

    def _describe_rig(self, obj: bpy.types.Object) -> Rig:
        bones = obj.pose.bones if obj.pose else ()
        constraints = [f"{bone.name}: {constraint.type}" for bone in bones for constraint in bone.constraints]
        return Rig(obj.data.bones.keys(), constraints, self._bound.get(obj, []))


def _describe_modifier(modifier: bpy.types.Modifier) -> Modifier:
    settings = own_settings(modifier, bpy.types.Modifier)
    if modifier.type == "NODES" and modifier.node_group:
        sockets = (item for item in modifier.node_group.interface.items_tree if item.item_type == "SOCKET")
        settings["inputs"] = {
            item.name: plain(modifier[item.identifier]) for item in sockets if item.identifier in modifier
        }
    return Modifier(modifier.name, modifier.type, modifier.show_render, settings)
