"""A page of a scene's objects. Only the objects on the page are measured, and only by their bounding boxes."""

from array import array
from collections import Counter, defaultdict
from dataclasses import replace

import bpy
import numpy as np
from mathutils import Matrix

from ...bridge.facts import Vec3
from ...bridge.queries import Listing, ListObjects, Row
from ..facts.settings import describe_units, frame_rate, resolution
from ..facts.shading import describe_world
from ..facts.values import vec3
from ..geometry.bodies import corners, transform
from ..geometry.capture import rendered_names
from ..geometry.shape import Array
from .naming import fits, has_wildcards, natural

_BOUNDED_TYPES = frozenset({"MESH", "CURVES", "POINTCLOUD", "VOLUME"})
"""A curve, a text or a metaball is also listed as the mesh that it makes."""


def list_objects(request: ListObjects) -> Listing:
    scene, depsgraph = bpy.context.scene, bpy.context.evaluated_depsgraph_get()
    matches = sorted(_search(scene, request.query), key=lambda obj: natural(obj.name_full))
    page = matches[request.offset : request.offset + request.limit]
    sizes, rendered, world = _sizes(page, depsgraph), rendered_names(), describe_world(scene.world)
    return Listing(
        scene=scene.name,
        objects_by_type=dict(Counter(obj.type for obj in scene.objects).most_common()),
        units=describe_units(scene),
        engine=scene.render.engine,
        resolution=resolution(scene),
        fps=round(frame_rate(scene), 3),
        frame_range=(scene.frame_start, scene.frame_end),
        frame=scene.frame_current,
        camera=scene.camera.name_full if scene.camera else None,
        world=world and replace(world, tree=None),
        matches=len(matches),
        rows=[
            Row(
                name=obj.name_full,
                type=obj.type,
                location=vec3(world_matrix(obj, depsgraph).translation),
                size=sizes.get(obj),
                parent=obj.parent.name_full if obj.parent else None,
                materials=_materials(obj),
                visible=obj.visible_get(),
                rendered=obj.name_full in rendered,
            )
            for obj in page
        ],
    )


def world_matrix(obj: bpy.types.Object, depsgraph: bpy.types.Depsgraph) -> Matrix:
    """Blender leaves `matrix_world` stale for an object that is disabled in the viewport."""
    if obj.evaluated_get(depsgraph).is_evaluated:
        return obj.matrix_world
    if obj.parent is None:
        return obj.matrix_basis
    return world_matrix(obj.parent, depsgraph) @ obj.matrix_parent_inverse @ obj.matrix_basis


def _search(scene: bpy.types.Scene, query: str) -> list[bpy.types.Object]:
    if not (words := query.casefold().split()):
        return scene.objects.values()
    collections = defaultdict(list)
    for collection in scene.collection.children_recursive:
        for obj in collection.all_objects:
            collections[obj].append(collection.name)

    def is_match(obj: bpy.types.Object) -> bool:
        fields = [text.casefold() for text in (obj.name_full, obj.type, *collections[obj], *_materials(obj))]
        if has_wildcards(query) and any(fits(text, query.strip()) for text in fields):
            return True  # one pattern with spaces in it
        return all(any(fits(text, word) if has_wildcards(word) else word in text for text in fields) for word in words)

    return list(filter(is_match, scene.objects))


def _materials(obj: bpy.types.Object) -> list[str]:
    return list(dict.fromkeys(slot.material.name_full for slot in obj.material_slots if slot.material))


def _sizes(page: list[bpy.types.Object], depsgraph: bpy.types.Depsgraph) -> dict[bpy.types.Object, Vec3]:
    """Along the world's axes, with modifiers and instances."""
    wanted, boxes = set(page), {}
    placed: defaultdict[tuple[bpy.types.Object, int], array[float]] = defaultdict(lambda: array("d"))
    for instance in depsgraph.object_instances:
        obj = instance.object
        owner = (instance.parent if instance.is_instance else obj).original
        if owner in wanted and obj.type in _BOUNDED_TYPES:
            if (data := obj.data.as_pointer()) not in boxes:
                boxes[data] = _own_box(obj)
            matrices = placed[owner, data]
            for row in instance.matrix_world:
                matrices.extend(row[:])
    outlines = defaultdict(list)
    for (owner, data), numbers in placed.items():
        if (box := boxes[data]) is not None:
            stack = np.array(numbers).reshape(-1, 4, 4)
            outlines[owner].append((box @ stack[:, :3, :3].transpose(0, 2, 1) + stack[:, None, :3, 3]).reshape(-1, 3))
    for obj in page:
        if obj.type == "MESH" and not obj.visible_get() and (box := _own_box(obj)) is not None:
            outlines[obj] = outlines[obj] or [transform(np.array(world_matrix(obj, depsgraph)), box)]
    return {obj: vec3(np.ptp(np.concatenate(points), axis=0)) for obj, points in outlines.items()}


def _own_box(obj: bpy.types.Object) -> Array | None:
    if obj.type != "MESH" or obj.original.mode == "EDIT":
        return np.array(obj.bound_box)
    # The `bound_box` of a mesh that is instanced may be that of the object that places it.
    points = np.empty((len(obj.data.vertices), 3), np.float32)
    obj.data.vertices.foreach_get("co", points.ravel())
    return corners(np.array([points.min(axis=0), points.max(axis=0)])) if len(points) else None
