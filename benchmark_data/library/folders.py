"""Any folder of glTF files, as assets."""

import hashlib
import os
import unicodedata
from collections import Counter
from pathlib import Path

from ...common.errors import InputError
from ..names import fold, is_litter
from .asset import Asset
from .gltf import measure_model
from .index import Index

MOST_MODELS, _MOST_FOLDERS = 50_000, 100_000
_FIRST_ID, _IDS = 10_000_000, 90_000_000


def read_folder(folder: Path, index: Index) -> tuple[list[Asset], list[str]]:
    """The assets, and what is wrong with those left out. An id comes from the model's path, so it holds anywhere."""
    paths, assets, warnings = _models_in(folder), [], []
    namesakes = Counter(fold(path.stem) for path in paths)
    taken: set[int] = set()
    for path in paths:
        place = Path(unicodedata.normalize("NFC", path.relative_to(folder).as_posix()))
        number = int(hashlib.sha256(os.fsencode(place.as_posix())).hexdigest(), 16) % _IDS
        while number in taken:
            number = (number + 1) % _IDS
        taken.add(number)
        known = index.known(type_id := str(_FIRST_ID + number), path)
        try:
            box = known if known and known.size else measure_model(path)
        except InputError as error:
            warnings.append(str(error))
            continue
        name = place.stem if namesakes[fold(place.stem)] == 1 else place.as_posix()
        caption, category = known.caption if known else "", "/".join(place.parts[:-1])
        facts = {"size_class": _size_class(max(box.size))}
        assets.append(Asset(type_id, name, path, box.size, box.centre, (), category, caption, facts))
    return assets, warnings


def _models_in(folder: Path) -> list[Path]:
    paths = []
    for visited, (parent, folders, names) in enumerate(os.walk(folder)):
        folders[:] = sorted(name for name in folders if not (name.startswith(".") or is_litter(name)))
        paths += [
            Path(parent, name) for name in sorted(names) if fold(name).endswith((".glb", ".gltf")) and name[0] != "."
        ]
        if len(paths) > MOST_MODELS or visited > _MOST_FOLDERS:
            raise InputError(f"{folder}: holds more than {MOST_MODELS:,} models, or too many folders. Name a part.")
    return paths


def _size_class(metres: float) -> str:
    """In upstream's words, by limits of our own."""
    limits = {"微型物体": 0.3, "小尺寸物体": 1.5, "中尺寸物体": 6}
    return next((name for name, limit in limits.items() if metres < limit), "大尺寸物体")
