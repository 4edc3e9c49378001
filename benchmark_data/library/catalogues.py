"""VWE's catalogue, as assets. Its files disagree on names, so they are joined by id."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...common.csv_text import parse_csv
from ...common.errors import InputError
from ...common.reading import read_json, read_text
from .asset import Asset, Correction
from .index import Index

_ITEMS = "item_infos.json"
_TABLE = "standardized_asset_library_with_caption.csv"
_BELOW = ("", "assets", "render_in_blender/assets")
MODELS_VARIABLE = "VIBEWORLD_MODELS_DIR"


def find_catalogue(folder: Path) -> Path | None:
    """The folder of `item_infos.json`, from upstream's checkout, from that folder or from its models' folder."""
    above = [each for each in folder.absolute().parents[:2] if folder.absolute().is_relative_to(each / "models")]
    return next((each for each in (*(folder / below for below in _BELOW), *above) if (each / _ITEMS).is_file()), None)


def read_catalogue(home: Path, index: Index) -> tuple[list[Asset], list[str]]:
    if not isinstance(items := read_json(home / _ITEMS), dict):
        raise InputError(f"{home / _ITEMS}: should hold a JSON object of assets, by id.")
    rows, assets, warnings = dict(_rows(home)), [], []
    corrections = read_json(path) if (path := home / "glb_corrections.json").is_file() else None
    places = (os.environ.get(MODELS_VARIABLE, "").strip(), home / "models/clone", home / "models")
    models = next((Path(each) for each in places if each and Path(each).is_dir()), home)
    for type_id, item in items.items():
        path, row = models / type_id / f"{type_id}.glb", rows.get(type_id, {})
        try:
            half, origin = (
                [float(item["BoundingBox"][key][axis]) / 100 for axis in "XYZ"] for key in ("Extend", "Origin")
            )
            known, name = index.known(type_id, path), str(item.get("NameChinese") or row.get("name_clean") or type_id)
            asset = Asset(
                *(type_id, name, path, [2 * each for each in half], [origin[0], -origin[1], origin[2]]),
                aliases=[other] if (other := row.get("name_clean")) and other != name else [],
                category=row.get("category_minor") or str(item.get("Category", "")).rpartition(".")[2],
                caption=row.get("caption_visual") or (known.caption if known else ""),
                attributes=row,
                correction=Correction() if corrections is None else _correction(corrections.get(type_id)),
            )
            assets.append(asset)
        except (KeyError, TypeError, ValueError, AttributeError):
            warnings.append(f"{home / _ITEMS}: {type_id} has no sound BoundingBox or correction, so it is left out.")
    return assets, warnings


def _correction(stated: Mapping[str, Any] | None) -> Correction:
    stated = stated or {}
    scale = [float(stated.get(f"correction_{axis}", 1)) for axis in "xyz"]
    return Correction(scale, bool(stated.get("normalized")), float(stated.get("pivot_z_local", 0)))


def _rows(home: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    places = [
        home / _TABLE,
        *(each / "assets_retrieval/data" / _TABLE for each in (home, *home.absolute().parents[:2])),
    ]
    if (path := next(filter(Path.is_file, places), None)) is None:
        return
    try:
        for row in map(dict[str, Any], parse_csv(read_text(path), str(path))):
            with suppress(ValueError, TypeError):
                row |= json.loads(row.get("env_flags") or "{}")
            with suppress(ValueError):
                row["labels"] = json.loads(row.get("labels_json") or "null")
            yield row["asset_id"].strip().zfill(5), {key: value for key, value in row.items() if key}
    except (KeyError, AttributeError):
        raise InputError(f"{path}: is not a table with a column asset_id. Fetch it again.") from None
