"""Opening strangers' files safely, and saving ours."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import bpy

from ..bridge.errors import RequestError, UnreadableFileError
from ..bridge.requests import OpenFile, SaveCopy
from ..common.files import staged
from .overrides import overridden


def open_file(request: OpenFile) -> list[str]:
    if not bpy.app.background:
        raise RequestError("Opening a file here would close the one you are working on. Use a worker.")
    if request.path is None:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        return []
    try:
        bpy.ops.wm.open_mainfile(filepath=request.path, load_ui=True, use_scripts=False)
    except RuntimeError as error:
        raise UnreadableFileError(_without_path(str(error), request.path)) from None
    _keep_simulations_off_disk(Path(request.path).parent)
    return _relink_textures(Path(request.texture_root)) if request.texture_root else []


def save_copy(request: SaveCopy) -> None:
    write_copy(Path(request.path), compress=True)


def write_copy(path: Path, *, compress: bool, remap: bool = True) -> None:
    preferences = bpy.context.preferences
    with (
        staged(path) as draft,
        overridden(preferences, is_dirty=preferences.is_dirty),
        overridden(preferences.filepaths, file_preview_type="NONE"),
    ):
        # Blender would rewrite the absolute paths of a file that was never saved as a climb out of the target folder.
        remap &= bpy.data.is_saved
        bpy.ops.wm.save_as_mainfile(filepath=str(draft), copy=True, compress=compress, relative_remap=remap)


def resolve(path: str, owner: bpy.types.ID) -> Path:
    """Where a path stored in a data-block leads, whichever system it was written on."""
    return Path(bpy.path.abspath(path.replace("\\", "/"), library=owner.library))


def _without_path(message: str, path: str) -> str:
    """Blender's complaint, less the path of our own copy of the file."""
    line = message.strip().splitlines()[0].removeprefix("Error: ")
    return re.sub(rf"""\s*(in file )?["']?{re.escape(path)}["']?""", "", line)


def _keep_simulations_off_disk(home: Path) -> None:
    """Changing the frame would otherwise write caches wherever the file says."""
    for cache in _point_caches():
        if cache.use_disk_cache and not cache.is_baked:
            cache.use_disk_cache = False
    for obj in bpy.data.objects:
        for modifier in obj.modifiers:
            if modifier.type == "FLUID" and modifier.fluid_type == "DOMAIN":
                folder = resolve(modifier.domain_settings.cache_directory, obj).resolve()
                if not (folder.is_dir() and folder.is_relative_to(home.resolve())):
                    modifier.domain_settings.cache_directory = tempfile.mkdtemp(dir=bpy.app.tempdir)


def _point_caches() -> Iterator[bpy.types.PointCache]:
    yield from (scene.rigidbody_world.point_cache for scene in bpy.data.scenes if scene.rigidbody_world)
    for obj in bpy.data.objects:
        yield from (system.point_cache for system in obj.particle_systems)
        for modifier in obj.modifiers:
            if modifier.type in ("CLOTH", "SOFT_BODY"):
                yield modifier.point_cache
            elif modifier.type == "DYNAMIC_PAINT" and modifier.canvas_settings:
                yield from (surface.point_cache for surface in modifier.canvas_settings.canvas_surfaces)


def _relink_textures(root: Path) -> list[str]:
    """As the official evaluator does: the one file whose path ends most like the stored one."""
    lost = [
        image
        for image in bpy.data.images
        if image.source == "FILE" and not image.packed_file and not resolve(image.filepath, image).is_file()
    ]
    by_name = defaultdict(list)
    for path in root.rglob("*") if lost else ():
        by_name[path.name].append(path)
    notes = []
    for image in lost:
        stored = PurePosixPath(image.filepath.replace("\\", "/"))
        if ".." not in stored.parts and (found := _closest_ending(stored.parts, by_name[stored.name])):
            image.filepath = bpy.path.relpath(str(found))
            notes.append(f"The texture {stored} was found at {found.relative_to(root).as_posix()}.")
    return notes


def _closest_ending(stored: tuple[str, ...], candidates: list[Path]) -> Path | None:
    for length in range(len(stored), 0, -1):
        if matches := [path for path in candidates if path.parts[-length:] == stored[-length:]]:
            return matches[0] if len(matches) == 1 else None
    return None
