"""Saving the whole file aside, with what an ordinary save would drop."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import bpy

from ..files import write_copy
from ..overrides import overridden
from .census import all_blocks
from .workspace import workspace


def keep_safe() -> None:
    """For a headless Blender, which comes back from this file after a crash."""
    if (path := workspace.focus.keep_at) is not None:
        save_everything(Path(path), own_images=bpy.data.images)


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
