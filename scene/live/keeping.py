"""Saving the whole file aside, with what an ordinary save would drop."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import bpy

from ...common.files import staged
from ..files import write_copy
from ..overrides import overridden
from .census import all_blocks
from .workspace import workspace


def keep_safe() -> None:
    """For a headless Blender, which comes back from this file after a crash."""
    if (path := workspace.focus.keep_at) is not None:
        save_everything(Path(path), own_images=bpy.data.images)
        with staged(_home_note(path)) as draft:
            draft.write_bytes(os.fsencode(home_file()))


def home_file() -> str:
    """The file that saving writes to, if any. After a crash, Blender believes that the snapshot is."""
    path, focus = str(bpy.data.filepath), workspace.focus
    if path and focus.keep_at and path != focus.home and _home_note(path).is_file():
        return os.fsdecode(_home_note(path).read_bytes())
    return path


def _home_note(snapshot: str) -> Path:
    return Path(f"{snapshot}.home")


def save_everything(path: Path, own_images: Iterable[bpy.types.Image]) -> None:
    """Unsaved pixels are kept by packing them, which is for our own images alone."""
    for image in own_images:
        if image.is_dirty and image.type in ("IMAGE", "UV_TEST"):
            image.pack()
    with ExitStack() as stack:
        for _, block in all_blocks():
            if not block.users:  # a material made in one call is often used in the next
                stack.enter_context(overridden(block, use_extra_user=True))
        write_copy(path, compress=False)
