"""Copies of a task's files for a person to look at. Never of a file that is withheld from builders."""

import io
from pathlib import Path

from PIL import Image, ImageOps

from ..common.errors import InputError
from ..common.files import fingerprint, staged
from .resources import check_resource, copy_resources
from .task import SHOWN_TO_BUILDER, Resource, Task

THUMBNAIL_SIDE = 256

_ONLY_VIEWED = {
    *("avif", "bmp", "exr", "gif", "hdr", "heic", "jpeg", "jpg", "png", "tga", "tif", "tiff", "webp"),
    *("avi", "flac", "m4v", "mkv", "mov", "mp3", "mp4", "ogg", "wav", "webm"),
    *("csv", "docx", "json", "md", "pdf", "pptx", "txt", "xlsx"),
    *("dxf", "fbx", "glb", "gltf", "obj", "ply", "step", "stl", "stp", "usdz"),
}


def make_thumbnail(resource: Resource, cache: Path) -> Path | None:
    """A small copy of a reference image, named by its content. None for any other file, or one that cannot be read."""
    if resource.role != "reference_image":
        return None
    try:
        target = cache / f"{_digest(resource)}.png"
        if not target.is_file():
            check_resource(resource, content := io.BytesIO())
            with Image.open(content) as picture, staged(target) as draft:
                picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
                (ImageOps.exif_transpose(picture) or picture).convert("RGBA").save(draft, icc_profile=None)
    except (InputError, OSError, ValueError, SyntaxError, Image.DecompressionBombError):  # Pillow raises four kinds
        return None
    return target


def lay_out_files(task: Task, folder: Path) -> Path:
    """A folder within `folder` with the builder's files, which may refer to each other. An edited copy is kept."""
    shown = [resource for resource in task.resources if resource.role in SHOWN_TO_BUILDER]
    home = folder / f"{task.task_id}-{fingerprint([(each.path, _digest(each)) for each in shown])[:8]}"
    copy_resources([each for each in shown if not (home / each.path).exists()], home)
    return home


def is_only_viewed(file: Path) -> bool:
    return file.suffix[1:].lower() in _ONLY_VIEWED


def safe_to_open(file: Path) -> Path:
    """The file, or else its folder, as the system runs some types of file when asked to open them."""
    if not file.is_file():
        raise InputError(f"{file}: the file is gone. Open it from the task's brief under Tasks.")
    return file if is_only_viewed(file) else _plain_folder(file)


def _plain_folder(file: Path) -> Path:
    """On macOS a folder with a suffix, such as .app, may be a program too."""
    return next(folder for folder in file.parents if not folder.suffix[1:].isalpha())


def _digest(resource: Resource) -> str:
    return resource.sha256 or check_resource(resource)
