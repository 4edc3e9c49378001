"""Picture files, made ready to go in a reply. One that Pillow cannot read, such as an EXR, is left out."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from PIL import Image

from ..common.pictures import on_checker, read_picture
from ..common.sheets import Grid

_LONGEST_SIDE = 1280


def open_pictures(paths: Iterable[Path]) -> dict[Path, Image.Image]:
    pictures = {}
    for path in paths:
        with suppress(OSError, ValueError, Image.DecompressionBombError):
            picture = read_picture(path)
            picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            pictures[path] = on_checker(picture)
    return pictures


def contact_sheet(labelled: Mapping[str, Path]) -> list[Image.Image]:
    """One sheet, or none if there is nothing to show."""
    pictures = open_pictures(labelled.values())
    tiles = {label: pictures[path].convert("RGBA") for label, path in labelled.items() if path in pictures}
    if not tiles:
        return []
    first = next(iter(tiles.values()))
    size = min(_LONGEST_SIDE, max(320, max(first.size) * len(tiles)))
    return [Grid.fitting(len(tiles), first.width / first.height, size).compose(list(tiles.values()), list(tiles))]
