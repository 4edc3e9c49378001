"""Picture files as icons. They are no data-blocks, so they never enter the artist's file."""

from pathlib import Path
from typing import Any

import bpy.utils.previews

_MOST_KEPT = 500
_collections: list[Any] = []


def icon_of(path: Path, version: object = "") -> int:
    """Blender reads the file in the background, when the icon is first drawn, and again for a new `version`."""
    if not _collections:
        _collections.append(bpy.utils.previews.new())
    previews, key = _collections[0], f"{path} {version}"
    if key not in previews:
        if len(previews) >= _MOST_KEPT:
            del previews[next(iter(previews))]
        previews.load(key, str(path), "IMAGE")
    return int(previews[key].icon_id)


def unregister() -> None:
    while _collections:
        bpy.utils.previews.remove(_collections.pop())
