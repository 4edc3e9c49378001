"""The handlers that import an asset or apply one."""

from collections.abc import Callable
from pathlib import Path

import bpy
from mathutils import Vector

from ...bridge.assets import ApplyTexture, ImportHdri, ImportModel, ImportTexture, Source
from ...bridge.errors import RequestError
from ...bridge.local import Handlers, Steps
from ..live import belongings
from ..live.census import take_census
from ..live.edit import editing
from ..live.workspace import wait_for_the_artist, working_scene
from ..queries.naming import Roster
from .credits import ASSET, CREDIT
from .shading import material_from, world_from

_CREDITED = ("objects", "materials", "worlds", "images")
_NAMES_SHOWN = 8


def import_hdri(request: ImportHdri) -> Steps[list[str]]:
    def light(scene: bpy.types.Scene) -> str:
        if scene.world and ASSET not in scene.world and not bpy.app.background:
            scene.world.use_fake_user = True  # it may be the artist's, and a world that nothing uses is not saved
        scene.world = world_from(request.source.asset_id, request.path)
        return f"The world is now {scene.world.name}. Its Mapping node turns it, and its Background has the strength."

    return _as_an_edit(light, request.source)


def import_texture(request: ImportTexture) -> Steps[list[str]]:
    def make(scene: bpy.types.Scene) -> str:
        name, maps, size = request.source.asset_id, request.maps, request.size_m
        boxed, mapped = (material_from(name + "_uv" * uv, maps, size, uses_uvs=uv) for uv in (False, True))
        _share_images(boxed, mapped)
        tile = f" One tile is {size[0]:g} m wide." if size else ""
        return (
            f"Made the material {boxed.name}, which set_texture applies: it needs no UVs, and lies still in the world "
            f"at its real size.{tile} For what moves or has UVs, assign {mapped.name} and scale its Mapping node."
        )

    return _as_an_edit(make, request.source)


def import_model(request: ImportModel) -> Steps[list[str]]:
    def place(scene: bpy.types.Scene) -> str:
        present = set(bpy.data.objects)
        try:
            _append(request.path, scene) if request.path.endswith(".blend") else _import_gltf(request.path)
        except (RuntimeError, OSError, AttributeError) as error:
            raise RequestError(f"Blender cannot import {Path(request.path).name}: {str(error).strip()[:200]}") from None
        added = [obj for obj in scene.objects if obj not in present]
        handle = bpy.data.objects.new(f"{request.source.asset_id}_root", None)
        scene.collection.objects.link(handle)
        for obj in added:
            obj.parent = obj.parent or handle
        bpy.context.view_layer.update()
        corners = [obj.matrix_world @ Vector(at) for obj in added if obj.type == "MESH" for at in obj.bound_box]
        size = " x ".join(f"{max(axis) - min(axis):.3g}" for axis in zip(*corners, strict=True))
        names = ", ".join(obj.name for obj in added[:_NAMES_SHOWN]) + ", …" * (len(added) > _NAMES_SHOWN)
        return f"Imported {names}: {size or 0} m, at the origin. Move, turn or scale their parent {handle.name}."

    return _as_an_edit(place, request.source)


def apply_texture(request: ApplyTexture) -> Steps[list[str]]:
    def apply(scene: bpy.types.Scene) -> str:
        made = [
            each
            for each in bpy.data.materials
            if each.get(ASSET) == request.asset_id and "_uv" not in each.name.removeprefix(request.asset_id)
        ]
        if not made:
            raise RequestError(f"No texture {request.asset_id[:80]!r} is here. Call download_polyhaven_asset first.")
        roster = Roster(scene)
        obj = roster.objects[roster.find_one(request.object_name)]
        if not hasattr(obj.data, "materials") or obj.library or obj not in belongings.own_blocks(scene):
            raise RequestError(f"{obj.name} takes no material, or another scene has it too. Name a mesh of your own.")
        if obj.data.users > 1 or obj.data.library:
            obj.data = obj.data.copy()  # or all that share it would change
        obj.data.materials.clear()
        obj.data.materials.append(made[-1])
        obj.material_slots[0].link = "DATA"
        return f"{obj.name} now has the material {made[-1].name} alone."

    return _as_an_edit(apply, None)


def _as_an_edit(change: Callable[[bpy.types.Scene], str], source: Source | None) -> Steps[list[str]]:
    """Images are packed, as the cache may be emptied and the file may travel."""
    yield from wait_for_the_artist()
    scene = working_scene()
    with editing(scene, "Asset") as edit:
        news = change(scene)
        for uid, entry in take_census().items() if source else ():
            if source and uid not in edit.before and entry.collection in _CREDITED:
                entry.block[ASSET], entry.block[CREDIT] = source.asset_id, source.credit
                if entry.collection == "images" and not entry.block.packed_file and entry.block.size[0]:
                    entry.block.pack()
        belongings.adopt(edit.before, take_census())
        edit.commit(take_census())
    return [news, *edit.notes]


def _share_images(*materials: bpy.types.Material) -> None:
    first: dict[str, bpy.types.Image] = {}
    for node in (node for each in materials for node in each.node_tree.nodes if node.type == "TEX_IMAGE"):
        if (image := first.setdefault(node.image.filepath, node.image)) != node.image:
            bpy.data.images.remove(node.image)
            node.image = image


def _import_gltf(path: str) -> None:
    bpy.ops.import_scene.gltf(filepath=path, loglevel=50)


def _append(path: str, scene: bpy.types.Scene) -> None:
    libraries = set(bpy.data.libraries)
    with bpy.data.libraries.load(path, link=False) as (offered, wanted):
        wanted.objects = offered.objects
    for obj in filter(None, wanted.objects):
        if obj.type not in ("CAMERA", "LIGHT"):
            scene.collection.objects.link(obj)
    bpy.data.batch_remove([each for each in set(bpy.data.libraries) - libraries if not each.users_id])


HANDLERS: Handlers = {
    ImportHdri: import_hdri,
    ImportTexture: import_texture,
    ImportModel: import_model,
    ApplyTexture: apply_texture,
}
