"""All about one object."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import bmesh
import bpy
import numpy as np

from ...bridge.facts import Material, Part
from ...bridge.queries import DescribeObject, ObjectDetails
from ..facts.extents import measure_extent
from ..facts.optics import Framer, describe_camera
from ..facts.parts import PartReader
from ..facts.settings import describe_units
from ..facts.shading import describe_material
from ..facts.traces import capture_without_trace
from ..facts.values import degrees3, plain, vec3
from ..geometry.bodies import Bodies
from ..geometry.capture import capture_viewport
from ..geometry.shape import Shape
from .keys import channels, drivers, strips
from .listing import world_matrix
from .naming import Roster, natural
from .stacks import changed_settings, describe_constraint, describe_modifier
from .target import owned_by

_RAYS = ("camera", "diffuse", "glossy", "transmission", "shadow")
_ROTATIONS = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}
_CURVE_SETTINGS = ("dimensions", "extrude", "bevel_depth", "bevel_object")
_LIGHT_SETTINGS = {"SUN": ("angle",), "SPOT": ("spot_size", "spot_blend"), "AREA": ("shape", "size", "size_y")}


def describe_object(request: DescribeObject) -> ObjectDetails:
    scene = bpy.context.scene
    roster, metres = Roster(scene), describe_units(scene).metres_per_unit
    name = roster.find_one(request.name)
    obj, family = roster.objects[name], roster.families([name])
    viewport = capture_viewport()
    rendered = capture_without_trace(viewport).bodies
    matrix = np.array(world_matrix(obj, bpy.context.evaluated_depsgraph_get()))
    own = owned_by(rendered, {name}) or owned_by(viewport.bodies, {name}) or _as_stored(obj, matrix, rendered)
    part = _with_true_transform(PartReader(scene, own.with_faces(), metres).read(obj), obj, metres)
    if obj.type == "CAMERA":
        part.camera = describe_camera(obj, scene, Framer(rendered.with_faces(), None), metres)
    together = owned_by(rendered, family).with_faces()
    rotation = _ROTATIONS.get(obj.rotation_mode, "rotation_euler")
    return ObjectDetails(
        part=part,
        metres_per_unit=metres,
        local_transform={key: plain(getattr(obj, key)) for key in ("location", rotation, "scale")},
        visible=obj.visible_get(),
        unseen_by=[ray for ray in _RAYS if obj.type not in ("LIGHT", "CAMERA") and not getattr(obj, f"visible_{ray}")],
        children=sorted(roster.children[name], key=natural),
        with_children=measure_extent(together, metres) if set(together.owners()) - {name} else None,
        data=dict(_data(obj)),
        materials=_materials(obj, part),
        modifiers=[describe_modifier(modifier) for modifier in obj.modifiers],
        constraints=[describe_constraint(constraint) for constraint in obj.constraints],
        channels=list(channels(obj)),
        strips=list(strips(obj)),
        drivers=list(drivers(obj)),
    )


def _as_stored(obj: bpy.types.Object, matrix: Any, scene_bodies: Bodies) -> Bodies:
    """The bare mesh of an object that Blender evaluates neither for the viewport nor for a render."""
    if obj.type != "MESH" or obj.visible_get() or not obj.data.polygons:
        return owned_by(scene_bodies, set())
    materials = tuple(slot.material and slot.material.name_full for slot in obj.material_slots) or (None,)
    shape = replace(Shape.from_mesh(obj.data), materials=materials)
    return Bodies([shape], [obj.name_full], np.zeros(1, int), np.zeros(1, int), matrix[None])


def _with_true_transform(part: Part, obj: bpy.types.Object, metres: float) -> Part:
    location, rotation, scale = world_matrix(obj, bpy.context.evaluated_depsgraph_get()).decompose()
    turned = degrees3(rotation.to_euler())
    return replace(part, location_m=vec3(location, metres), rotation_degrees=turned, scale=vec3(scale))


def _materials(obj: bpy.types.Object, part: Part) -> list[Material]:
    """Those in its slots, then those that only nodes or instances bring in."""
    slotted = dict.fromkeys(slot.material for slot in obj.material_slots if slot.material)
    shown = {surface.material for surface in part.surfaces}
    brought = [material for material in bpy.data.materials if material.name_full in shown and material not in slotted]
    return [describe_material(material) for material in (*slotted, *brought)]


def _data(obj: bpy.types.Object) -> Iterator[tuple[str, Any]]:
    data = obj.data
    if obj.instance_collection and obj.instance_type == "COLLECTION":
        yield "instance_collection", obj.instance_collection.name_full
    if obj.rigid_body:
        yield "rigid_body", changed_settings(obj.rigid_body)
    if data is None:
        return
    yield "name", data.name_full
    if data.users > 1:
        yield "users", data.users
    names: tuple[str, ...] = ()
    if obj.type == "MESH":
        yield from _mesh_counts(data).items()
    elif obj.type in ("CURVE", "FONT"):
        names = ("body", "size", "font", *_CURVE_SETTINGS) if obj.type == "FONT" else _CURVE_SETTINGS
    elif obj.type == "CAMERA":
        names = ("sensor_width", "clip_start", "clip_end", "shift_x", "shift_y")
        names += ("ortho_scale",) if data.type == "ORTHO" else ()
    elif obj.type == "LIGHT":
        names = _LIGHT_SETTINGS.get(data.type, ())
    yield from ((name, value) for name in names if (value := plain(getattr(data, name))))


def _mesh_counts(mesh: bpy.types.Mesh) -> dict[str, int]:
    if mesh.is_editmode:  # the mesh itself is as it was when the artist began to edit
        edited = bmesh.from_edit_mesh(mesh)
        return {"vertices": len(edited.verts), "edges": len(edited.edges), "faces": len(edited.faces)}
    return {"vertices": len(mesh.vertices), "edges": len(mesh.edges), "faces": len(mesh.polygons)}
