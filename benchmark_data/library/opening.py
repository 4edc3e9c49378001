"""Opening whatever a user names as a library."""

import importlib.util
import time
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...common.errors import InputError
from ..kit.library import kit_assets
from .catalogues import find_catalogue, read_catalogue
from .folders import read_folder
from .index import Index
from .library import Library

_FRESH_SECONDS = 300


def open_library(folder: Path | None) -> Library:
    """None is the starter kit, whose ids every library knows. A folder is read again every few minutes."""
    return _opened(folder and folder.absolute(), int(time.monotonic() // _FRESH_SECONDS))


def forget_libraries() -> None:
    _opened.cache_clear()


@lru_cache(maxsize=4)
def _opened(folder: Path | None, spell: int) -> Library:
    return Library(kit_assets(), "the starter kit") if folder is None else read_library(folder, Index.of(folder))


def read_library(folder: Path, index: Index) -> Library:
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder. Name a folder of glTF files, or VWE's assets.")
    home = find_catalogue(folder)
    assets, warnings = read_catalogue(home, index) if home else read_folder(folder, index)
    if not assets:
        raise InputError(
            warnings[0] if warnings else f"{folder}: holds no .glb or .gltf file. Name a folder that does."
        )
    assets = [replace(each, thumbnail=index.thumbnail(each.type_id, each.path)) for each in assets]
    library = Library(assets, folder.name, None, warnings, kit_assets())
    if index.embedding_model and importlib.util.find_spec("sentence_transformers"):
        from .embeddings import Embeddings

        library.meanings = Embeddings(index.embedding_model, assets, index.folder)
    elif index.embedding_model:
        warnings.append(f"{folder}: has embeddings, but sentence-transformers is not installed. Words are matched.")
    return library
