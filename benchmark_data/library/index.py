"""What has been found out about a folder's models, so that only new and changed ones are looked at again."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from ...common.errors import InputError
from ...common.files import fingerprint, write_json
from ...common.places import data_folder
from ...common.reading import read_json
from ...common.schema import validate

FORMAT_VERSION = 1
_FOLDER, _FILE = ".worldwright", "index.json"


class Known(BaseModel):
    stamp: str
    """It changes with the model's file."""
    size: list[float] = []
    centre: list[float] = []
    caption: str = ""
    captioned_by: str = ""


class _Stored(BaseModel):
    format_version: int = FORMAT_VERSION
    embedding_model: str | None = None
    models: dict[str, Known] = {}
    """By id."""


@dataclass
class Index:
    folder: Path
    models: dict[str, Known] = field(default_factory=dict)
    embedding_model: str | None = None

    @classmethod
    def of(cls, library: Path) -> Self:
        """It lies within the library, or in the user's data if that may not be written."""
        inside, outside = library / _FOLDER, data_folder() / "indexes" / fingerprint(str(library.resolve()))[:16]
        is_inside = os.access(library, os.W_OK) or ((inside / _FILE).is_file() and not (outside / _FILE).is_file())
        if not (path := (inside if is_inside else outside) / _FILE).is_file():
            return cls(path.parent)
        match content := read_json(path):
            case {"format_version": int(version)} if version > FORMAT_VERSION:
                raise InputError(f"{path}: written by a newer Worldwright (format {version}). Upgrade.")
        stored = validate(_Stored, content, f"{path} (delete it to index afresh)")
        return cls(path.parent, stored.models, stored.embedding_model)

    def known(self, type_id: str, model: Path) -> Known | None:
        found = self.models.get(type_id)
        return found if found and found.stamp == stamp_of(model) else None

    def thumbnail(self, type_id: str, model: Path) -> Path:
        return self.folder / "thumbnails" / f"{fingerprint(type_id, stamp_of(model))[:16]}.png"

    def save(self) -> None:
        write_json(self.folder / _FILE, _Stored(embedding_model=self.embedding_model, models=self.models).model_dump())


def stamp_of(model: Path) -> str:
    try:
        status = model.stat()
    except OSError:
        return ""
    return f"{status.st_size}-{int(status.st_mtime)}"
