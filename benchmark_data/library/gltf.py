"""Measuring a glTF model from its JSON alone."""

import json
import os
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ...common.errors import InputError
from ..rotations import matrix_of
from ..zips import LFS_POINTER

_MOST_JSON_BYTES, _MOST_NODES = 256 * 1024**2, 200_000
_FULL_SCALE = {5120: 127, 5121: 255, 5122: 32767, 5123: 65535}
_Point = list[float]


@dataclass(frozen=True)
class Measured:
    size: list[float]
    """In metres, along Blender's axes."""
    centre: list[float]


def measure_model(path: Path) -> Measured:
    """An InputError says what is wrong with it."""
    try:
        document = _document(path)
        for uri in (each.get("uri", "data:") for each in document.get("buffers", ())):
            if not uri.startswith("data:") and not (path.parent / unquote(uri)).is_file():
                raise InputError(f"{path}: needs {uri[:100]}, which is not beside it. Copy that along.")
        points = [(x, -z, y) for x, y, z in _corners(document)]
        lows, highs = ([float(extreme(axis)) for axis in zip(*points, strict=True)] for extreme in (min, max))
        pairs = list(zip(lows, highs, strict=True))
        if not pairs or not all(abs(high - low) < 1e9 for low, high in pairs):
            raise InputError(f"{path}: holds no mesh with a size. Export it again, or remove it.")
        return Measured(
            [round(high - low, 5) for low, high in pairs], [round((high + low) / 2, 5) for low, high in pairs]
        )
    except (OSError, ValueError, KeyError, IndexError, TypeError, AttributeError, RecursionError, struct.error):
        raise InputError(f"{path}: is not a whole glTF file. Export it again, or remove it.") from None


def files_of(model: Path) -> list[Path]:
    """The buffers and images that it names."""
    try:
        document = _document(model)
        uris = [each.get("uri", "data:") for key in ("buffers", "images") for each in document.get(key, ())]
        return [Path(os.path.normpath(model.parent / unquote(uri))) for uri in uris if not uri.startswith("data:")]
    except (InputError, OSError, ValueError, TypeError, AttributeError, struct.error):
        return []


def _document(path: Path) -> Any:
    with path.open("rb") as file:
        head = file.read(20)
        if LFS_POINTER.startswith(head) and head:
            raise InputError(f"{path}: this is a Git LFS pointer. Run `git lfs pull`.")
        if not head.startswith(b"glTF"):
            return json.loads(head + file.read(_MOST_JSON_BYTES))
        _, _, whole, length, _ = struct.unpack("<5I", head)
        if whole > path.stat().st_size:
            raise ValueError("truncated")
        return json.loads(file.read(min(length, _MOST_JSON_BYTES)))


def _corners(document: Any) -> Iterator[_Point]:
    nodes, scenes = document.get("nodes", []), document.get("scenes")
    children = {child for node in nodes for child in node.get("children", ())}
    roots = scenes[document.get("scene", 0)].get("nodes", []) if scenes else set(range(len(nodes))) - children
    pending: list[tuple[int, tuple[Any, ...]]] = [(root, ()) for root in roots]
    seen: set[int] = set()
    while pending:
        number, above = pending.pop()
        if number in seen or len(seen) > _MOST_NODES:
            raise ValueError("its nodes are no tree")
        seen.add(number)
        lineage = (node := nodes[number], *above)
        pending += [(child, lineage) for child in node.get("children", ())]
        for primitive in document["meshes"][node["mesh"]]["primitives"] if "mesh" in node else ():
            places = document["accessors"][primitive["attributes"]["POSITION"]]
            whole = _FULL_SCALE[places["componentType"]] if places.get("normalized") else 1
            for corner in product(*zip(places["min"], places["max"], strict=True)):
                point = [each / whole for each in corner]
                for each in lineage:
                    point = _moved(point, each)
                yield point


def _moved(point: _Point, node: Any) -> _Point:
    if cells := node.get("matrix"):
        return [sum(cells[4 * column + row] * each for column, each in enumerate((*point, 1))) for row in range(3)]
    scaled = [a * b for a, b in zip(point, node.get("scale", (1, 1, 1)), strict=True)]
    rows = zip(matrix_of(node.get("rotation", (0, 0, 0, 1))), node.get("translation", (0, 0, 0)), strict=True)
    return [sum(a * b for a, b in zip(row, scaled, strict=True)) + shift for row, shift in rows]
