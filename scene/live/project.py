"""Writing the .blend that is handed in: one attempt, needing no other file and naming no private folder."""

import mmap
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

from ...bridge.attempts import WriteProject
from ...bridge.requests import OpenFile
from ..assets.credits import write_credits
from ..compat import add_on_properties
from ..files import open_file, resolve, write_copy
from ..motion.solvers import solvers_of
from ..records import BRIEF, RECORDS, REFERENCES, texts_of_brief
from ..windows import main_window
from .census import all_blocks
from .snapshots import append_scene
from .workspace import MADE_BY

_WITH_FILES = ("images", "fonts", "sounds", "movieclips", "volumes", "cache_files")
_SHORTEST_PRIVATE, _LONGEST_PATH = 4, 1023


def write_project(request: WriteProject) -> list[str]:
    path = Path(request.path)
    open_file(OpenFile())
    empty = bpy.context.scene
    empty.name = "Worldwright interim"
    main_window().scene = append_scene(request.snapshot)
    bpy.data.scenes.remove(empty)
    _drop_references()
    _drop_briefs()
    _make_everything_local()
    warnings = [warning for block in _blocks_with_files() for warning in _take_along(block, path.parent)]
    for _, block in all_blocks():
        for key in (*RECORDS, MADE_BY):
            block.pop(key, None)
    for packed in [each for image in bpy.data.images for each in image.packed_files]:
        _overwrite(packed, "filepath", packed.filepath and f"//textures/{Path(packed.filepath).name}")
    for scene in bpy.data.scenes:
        _overwrite(scene.render, "filepath", "//outputs/")
    _take_fluid_caches_along(path.parent)
    write_credits(path.parent)
    write_copy(path, compress=False, remap=False)
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as content:
        _clear_stray_memory(content)
        _blank_out(content, request.private_folders)
    return warnings


def _drop_references() -> None:
    for collection in [each for each in bpy.data.collections if REFERENCES in each]:
        empties = [obj for obj in collection.objects if obj.empty_display_type == "IMAGE"]
        images = {empty.data for empty in empties if empty.data and empty.data.users == 1}
        bpy.data.batch_remove([*empties, *images, *[collection] * (len(empties) == len(collection.all_objects))])


def _drop_briefs() -> None:
    for scene in bpy.data.scenes:
        bpy.data.batch_remove(texts_of_brief(scene))
        add_on_properties(scene).pop(BRIEF, None)


def _make_everything_local() -> None:
    if bpy.data.libraries:
        bpy.ops.object.make_local(type="ALL")
        bpy.data.batch_remove([library for library in bpy.data.libraries if not library.users_id])


def _blocks_with_files() -> Iterator[bpy.types.ID]:
    for collection in _WITH_FILES:
        yield from (block for block in getattr(bpy.data, collection) if block.filepath not in ("", "<builtin>"))


def _take_along(block: bpy.types.ID, folder: Path) -> Iterator[str]:
    """Pack the file, or where Blender cannot, copy it beside the project."""
    source = resolve(block.filepath, block)
    is_image = isinstance(block, bpy.types.Image)
    is_series = getattr(block, "source", "") == "SEQUENCE" or getattr(block, "is_sequence", False)
    stored = f"//textures/{source.name}"
    if getattr(block, "packed_file", None) or (is_image and block.source == "GENERATED"):
        pass
    elif not (source.is_file() or (is_image and block.source == "TILED" and source.parent.is_dir())):
        yield f"{block.name}: its file {source.name} is missing, so it is not in the submission."
    elif hasattr(block, "pack") and not is_series and getattr(block, "source", "") != "MOVIE":
        try:
            block.pack()
        except RuntimeError:
            yield f"{block.name}: its file {source.name} could not be packed, so it is not in the submission."
    else:
        stored = _copy_beside(source, folder, is_series=is_series)
    _overwrite(block, "filepath_raw" if is_image else "filepath", stored)


def _take_fluid_caches_along(folder: Path) -> None:
    for number, solver in enumerate(each for scene in bpy.data.scenes for each in solvers_of(scene)):
        if solver.domain and (cache := resolve(solver.domain.cache_directory, solver.obj)).joinpath("config").is_dir():
            shutil.copytree(cache, folder / "caches" / str(number))
            _overwrite(solver.domain, "cache_directory", f"//caches/{number}")


def _copy_beside(source: Path, folder: Path, *, is_series: bool) -> str:
    def stem(path: Path) -> str:
        return path.stem.rstrip("0123456789") + path.suffix

    assets = folder / "assets"
    target = assets / str(len(list(assets.glob("*"))) + 1)
    target.mkdir(parents=True)
    for file in [each for each in source.parent.iterdir() if stem(each) == stem(source)] if is_series else [source]:
        shutil.copyfile(file, target / file.name)
    return f"//assets/{target.name}/{source.name}"


def _overwrite(owner: Any, name: str, path: str) -> None:
    """Blender saves a path's whole buffer, with the end of an older path or stray memory in it."""
    setattr(owner, name, "_" * _LONGEST_PATH)
    setattr(owner, name, path)


def _clear_stray_memory(content: mmap.mmap) -> None:
    """The record of where a data-block was appended from has two buffers, which Blender allocates without clearing.

    After their text comes whatever was in memory, such as the name of one of the artist's objects.
    """
    name_size = bpy.types.LibraryWeakReference.bl_rna.properties["id_name"].length_max
    origins = [origin for _, block in all_blocks() if (origin := block.library_weak_reference)]
    names = {origin.id_name.encode("utf-8", "surrogateescape") for origin in origins}
    for source in {origin.filepath.encode("utf-8", "surrogateescape") for origin in origins}:
        at = -1
        while (at := content.find(source + b"\0", at + 1)) >= 0:
            name_at = at + _LONGEST_PATH + 1
            if (name := content[name_at : name_at + name_size].partition(b"\0")[0]) in names:
                content[at:name_at] = source.ljust(name_at - at, b"\0")
                content[name_at : name_at + name_size] = name.ljust(name_size, b"\0")


def _blank_out(content: mmap.mmap, folders: list[str]) -> None:
    """Paths also hide where Python cannot reach, such as in the record of where a data-block was appended from."""
    spellings = {
        folder.replace("\\", slash).replace("/", slash).rstrip(slash).encode("utf-8", "surrogateescape")
        for folder in folders
        for slash in "/\\"
    }
    for private in sorted(spellings, key=len, reverse=True):
        at = content.find(private, 0) if len(private) >= _SHORTEST_PRIVATE else -1
        while at >= 0:
            end = at + len(private)
            if not content[end : end + 1].isalnum():  # or it is the start of another word
                content[at:end] = b"_" * len(private)
            at = content.find(private, end)
