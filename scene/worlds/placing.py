"""Reading a scene's placements, and bringing them into line with a map's."""

import math
from collections import defaultdict
from dataclasses import replace

import bpy
from mathutils import Vector

from ...bridge.local import Steps
from ...bridge.requests import OpenFile
from ...bridge.worlds import Placement, ReadWorld, ShowWorld, Standing
from ...common.files import fingerprint
from ..files import open_file
from ..live import belongings
from ..live.census import take_census
from ..live.edit import editing
from ..live.workspace import wait_for_the_artist, working_scene
from ..records import WORLD
from .daylight import add_daylight
from .meshes import MODEL, TROUBLE, mesh_of

KEY, _COLLECTION = "_worldwright_placement", "_worldwright_placements"
_SHOWN = ("MESH", "CURVE", "SURFACE", "FONT", "META")
_NOBODYS = "scratch"
_NAMES_TOLD, _MOST_SPARE_MESHES = 6, 150


def read_world(request: ReadWorld) -> Standing:
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    placements = list(map(_placement_of, placed_in(scene)))
    strangers = [obj.name for obj in scene.objects if obj.type in _SHOWN and not (_is_placed(obj) or obj.hide_render)]
    stored = str(scene.get(WORLD, ""))
    return Standing(stored, placements, strangers, fingerprint(stored, repr(placements)))


def show_world(request: ShowWorld) -> Steps[list[str] | None]:
    if request.is_alone and bpy.app.background:
        if bpy.context.scene.get(WORLD) != _NOBODYS or len(bpy.data.meshes) > len(request.models) + _MOST_SPARE_MESHES:
            open_file(OpenFile())
        return _arrange(bpy.context.scene, replace(request, stored=_NOBODYS))
    yield from wait_for_the_artist()
    scene = working_scene()
    with editing(scene, "Edit World") as edit:
        if request.stamp not in (None, read_world(ReadWorld()).stamp):
            return None
        warnings = _arrange(scene, request)
        belongings.adopt(edit.before, after := take_census())
        edit.commit(after)
    return [*warnings, *edit.notes]


def placed_in(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    """By name, so an original comes before its copies."""
    return sorted(filter(_is_placed, scene.objects), key=lambda obj: obj.name)


def _is_placed(obj: bpy.types.Object) -> bool:
    return KEY in obj and obj.type == "MESH" and MODEL in obj.data


def _placement_of(obj: bpy.types.Object) -> Placement:
    location, rotation, scale = obj.location, obj.rotation_euler, obj.scale
    is_free = not (obj.parent or obj.constraints or obj.delta_location.length or any(obj.delta_rotation_euler))
    if obj.rotation_mode != "XYZ" or not is_free or obj.delta_scale[:] != (1, 1, 1):
        location, turn, scale = obj.matrix_world.decompose()
        rotation = turn.to_euler()
    return Placement(obj[KEY], obj.name, obj.data[MODEL], list(location), list(rotation), list(scale))


def _arrange(scene: bpy.types.Scene, request: ShowWorld) -> list[str]:
    if WORLD not in scene and not scene.objects:
        add_daylight(scene)
        _look_at(request.placements)
    meshes = _meshes(scene, request)
    kept, spare = _matched(placed_in(scene), request.placements)
    for placement in request.placements:
        if (obj := kept.get(placement.key)) is None:
            obj = bpy.data.objects.new(placement.name, meshes[placement.model])
            _collection_in(scene).objects.link(obj)
        if obj.data[MODEL] != placement.model and (request.is_alone or not meshes[placement.model][TROUBLE]):
            obj.data = meshes[placement.model]
        obj[KEY] = placement.key
        _move(obj, placement)
    _remove(spare)
    scene[WORLD] = request.stored
    troubled = defaultdict(list)
    for model in request.models:
        troubled[meshes[model.key][TROUBLE]].append(model.label)
    return [
        f"A labelled box stands in where the model {trouble}: {', '.join(names[:_NAMES_TOLD])}"
        f"{f' and {len(names) - _NAMES_TOLD} more' * (len(names) > _NAMES_TOLD)}. Check the assets folder."
        for trouble, names in troubled.items()
        if trouble
    ]


def _meshes(scene: bpy.types.Scene, request: ShowWorld) -> dict[str, bpy.types.Mesh]:
    """Never another scene's, which would tie the two together."""
    at_hand = [mesh for mesh in bpy.data.meshes if MODEL in mesh and not mesh.users]
    meshes = {mesh[MODEL]: mesh for mesh in (*at_hand, *(obj.data for obj in reversed(placed_in(scene))))}
    for model in request.models:
        if model.key not in meshes:
            meshes[model.key] = mesh_of(model, is_required=model.key in request.required)
    return meshes


def _matched(
    objects: list[bpy.types.Object], placements: list[Placement]
) -> tuple[dict[str, bpy.types.Object], list[bpy.types.Object]]:
    """The object for each key, and those left over. A moved entry has a new key, and takes the nearest of its model."""
    by_key, kept = defaultdict(list), {}
    for obj in objects:
        by_key[obj[KEY]].append(obj)

    def take(candidates: list[bpy.types.Object], placement: Placement) -> None:
        if candidates:
            nearest = min(candidates, key=lambda obj: math.dist(obj.matrix_world.translation, placement.location))
            candidates.remove(nearest)
            kept[placement.key] = nearest

    for placement in placements:
        take(by_key[placement.key], placement)
    by_model = defaultdict(list)
    for obj in (obj for left in by_key.values() for obj in left):
        by_model[obj.data[MODEL]].append(obj)
    unmatched = [each for each in placements if each.key not in kept]
    # Those that stand where they should come first, or one that has moved could take another's object.
    for placement in sorted(unmatched, key=lambda each: not any(_is_at(obj, each) for obj in by_model[each.model])):
        take(by_model[placement.model], placement)
    return kept, [obj for left in by_model.values() for obj in left]


def _is_at(obj: bpy.types.Object, placement: Placement) -> bool:
    return math.dist(obj.matrix_world.translation, placement.location) < 0.01


def _move(obj: bpy.types.Object, placement: Placement) -> None:
    now = _placement_of(obj)
    pairs = zip(*((*each.location, *each.rotation, *each.scale) for each in (now, placement)), strict=True)
    if all(math.isclose(has, wants, rel_tol=1e-6, abs_tol=1e-6) for has, wants in pairs):
        return
    obj.parent, obj.rotation_mode = None, "XYZ"
    obj.delta_location, obj.delta_rotation_euler, obj.delta_scale = (0, 0, 0), (0, 0, 0), (1, 1, 1)
    obj.location, obj.rotation_euler, obj.scale = placement.location, placement.rotation, placement.scale


def _remove(objects: list[bpy.types.Object]) -> None:
    for child in (child for obj in objects for child in obj.children if child not in objects):
        child.parent, child.matrix_basis = None, child.matrix_world.copy()
    bpy.data.batch_remove(objects)


def _collection_in(scene: bpy.types.Scene) -> bpy.types.Collection:
    if (found := next((each for each in scene.collection.children_recursive if _COLLECTION in each), None)) is None:
        scene.collection.children.link(found := bpy.data.collections.new("Placed assets"))
        found[_COLLECTION] = True
    return found


def _look_at(placements: list[Placement]) -> None:
    """A world may lie far from the origin, where an artist would see nothing of it."""
    if placements and not bpy.app.background:
        axes = list(zip(*(each.location for each in placements), strict=True))
        low, high = (Vector([extreme(axis) for axis in axes]) for extreme in (min, max))
        for area in (each for each in bpy.context.window.screen.areas if each.type == "VIEW_3D"):
            view = area.spaces.active.region_3d
            view.view_location, view.view_distance = (low + high) / 2, max(1.6 * (high - low).length, 15)
