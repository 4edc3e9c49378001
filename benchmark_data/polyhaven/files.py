"""Fetching the files of one asset."""

from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from pydantic import BaseModel, Field, ValidationError

from ..names import clean_path
from .catalogue import Asset
from .client import MOST_FILE_BYTES, Client, PolyHavenError

_FORMATS = {"hdris": ("hdr", "exr"), "textures": ("jpg", "png", "exr"), "models": ("gltf", "blend")}
_MAPS = {"color": "Diffuse", "roughness": "Rough", "metallic": "Metal", "normal": "nor_gl", "height": "Displacement"}
_MOST_FILES = 200


class _File(BaseModel):
    url: str
    md5: str | None = None
    size: int = 0
    include: dict[str, "_File"] = Field({}, max_length=_MOST_FILES)


def fetch_asset(client: Client, asset: Asset, resolution: str, file_format: str | None) -> dict[str, Path]:
    """A texture's maps by what they drive; or else the one file to open, under its kind's name."""
    listing, formats = client.json(f"files/{asset.id}"), _FORMATS[asset.kind]
    if (stated := (file_format or "").strip(". ").lower()) and stated not in formats:
        raise PolyHavenError(f"For {asset.kind}, file_format is one of {', '.join(formats)}.")
    formats, resolution = (stated,) if stated else formats, resolution.strip().lower()
    groups = {
        "hdris": {"hdris": ["hdri"]},
        "textures": {role: [key] for role, key in _MAPS.items()} | {"color": ["Diffuse", "col_1", "col_01", "diff"]},
        "models": {"models": list(formats)},
    }[asset.kind]
    try:
        chosen = {role: file for role, keys in groups.items() if (file := _choose(listing, keys, resolution, formats))}
        if not chosen:
            offered = dict.fromkeys(size for keys in groups.values() for key in keys for size in listing.get(key, ()))
            ways = f"It comes in {', '.join(offered)}." if offered else "Choose another asset."
            raise PolyHavenError(f"{asset.id} has no {' or '.join(formats)} file at {resolution[:20]}. {ways}")
        if sum(each.size for file in chosen.values() for each in (file, *file.include.values())) > MOST_FILE_BYTES:
            raise PolyHavenError(f"{asset.id} is over {MOST_FILE_BYTES >> 30} GiB. Choose a lower resolution.")
        folder = client.cache / asset.id / clean_path(resolution)
        return {role: _fetch(client, file, folder) for role, file in chosen.items()}
    except (ValidationError, ValueError, AttributeError, TypeError):
        raise PolyHavenError(f"Poly Haven's list of files for {asset.id} is not sound. Choose another asset.") from None


def _choose(listing: Mapping[str, Any], keys: Sequence[str], resolution: str, formats: Sequence[str]) -> _File | None:
    found = (listing.get(key, {}).get(resolution, {}).get(each) for key in keys for each in formats)
    return next((_File.model_validate(each) for each in found if each), None)


def _fetch(client: Client, file: _File, folder: Path) -> Path:
    for path, included in file.include.items():
        client.fetch(included.url, folder / clean_path(path), included.md5)
    return client.fetch(file.url, folder / clean_path(PurePosixPath(unquote(urlsplit(file.url).path)).name), file.md5)
