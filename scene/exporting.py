"""Exporting objects for other programs."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

import bpy

from ..bridge.delivery import ExportScene
from ..bridge.errors import RequestError
from ..common.files import staged


def export_scene(request: ExportScene) -> int:
    """For a worker that has opened a snapshot, so the selection and the mode are free to change."""
    objects = _chosen(request)
    if bpy.context.object and bpy.context.object.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for obj in objects:
        obj.hide_viewport = obj.hide_select = False
        obj.hide_set(False)
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    with _drafted(Path(request.path)) as draft:
        try:
            _export(str(draft), request.file_format, request.apply_modifiers)
        except (AttributeError, RuntimeError) as error:
            cause = str(error).strip().splitlines()[-1]
            raise RequestError(f"This Blender could not write {request.file_format} ({cause}). Try glb.") from None
    return len(objects)


def _chosen(request: ExportScene) -> set[bpy.types.Object]:
    present = {obj.name: obj for obj in bpy.context.view_layer.objects}
    for name in request.object_names:
        if name not in present:
            nearest = ", ".join(get_close_matches(name, present)) or "none"
            raise RequestError(f"The scene has no object {name!r}. The nearest: {nearest}.")
    if request.object_names:
        named = [present[name] for name in request.object_names]
        objects = {obj for each in named for obj in (each, *each.children_recursive) if obj.name in present}
    else:
        objects = {
            obj for obj in present.values() if (obj.select_get() if request.selection_only else obj.visible_get())
        }
    if not objects:
        raise RequestError("There is nothing to export. Build or select something, or give object_names.")
    return objects


def _export(path: str, file_format: str, modifiers: bool) -> None:
    match file_format:
        case "glb" | "gltf":
            layout = "GLB" if file_format == "glb" else "GLTF_SEPARATE"
            options = {"use_selection": True, "use_active_scene": True, "export_apply": modifiers}
            bpy.ops.export_scene.gltf(filepath=path, export_format=layout, **options)
        case "fbx":
            options = {"use_selection": True, "use_mesh_modifiers": modifiers, "embed_textures": True}
            bpy.ops.export_scene.fbx(filepath=path, path_mode="COPY", **options)
        case "obj":
            bpy.ops.wm.obj_export(
                filepath=path, export_selected_objects=True, apply_modifiers=modifiers, path_mode="COPY"
            )
        case "stl" | "ply":
            export = getattr(bpy.ops.wm, f"{file_format}_export")
            export(filepath=path, export_selected_objects=True, apply_modifiers=modifiers)
        case _:
            bpy.ops.wm.usd_export(filepath=path, selected_objects_only=True)


@contextmanager
def _drafted(target: Path) -> Iterator[Path]:
    """Some formats are several files that name each other, so all are written aside under their final names."""
    with tempfile.TemporaryDirectory(dir=bpy.app.tempdir) as folder:
        yield Path(folder) / target.name
        for file in [path for path in Path(folder).rglob("*") if path.is_file()]:
            try:
                with staged(target.parent / file.relative_to(folder)) as draft:
                    draft.write_bytes(file.read_bytes())
            except OSError as error:
                raise RequestError(f"{target} cannot be written ({error.strerror}). Give another filepath.") from None
