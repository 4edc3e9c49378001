"""What the Harbor package adds to a task: Base64 copies of its images, and its place in the taxonomy."""

import base64
import csv
import io
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import IO, Any

from pydantic import Field

from ...common.errors import InputError
from ...common.schema import validate
from ..tree import Node
from .records import Record, Sha256

TAXONOMY_KEYS = ("category", "subcategory", "category_short", "subcategory_short", "taxonomy_version")

_INPUTS = "environment/inputs"
_IMAGE_TABLES = (f"{_INPUTS}/reference_images.base64.json", "tests/rubric_reference_images.base64.json")


class EncodedImage(Record):
    path: str
    data_uri: str = Field(repr=False)
    size: int | None = Field(None, alias="bytes")
    sha256: Sha256 | None = None

    def decode(self, table: Node) -> bytes:
        try:
            return base64.b64decode("".join(self.data_uri.split(",", 1)[-1].split()), validate=True)
        except ValueError:
            raise InputError(f"{table}: {self.path} is not valid Base64. Download the dataset again.") from None


class _ImageTable(Record):
    images: tuple[EncodedImage, ...] = ()


def encoded_images(harbor_task: Node) -> Iterator[tuple[Node, EncodedImage]]:
    """Each image, with the table that holds it."""
    for name in _IMAGE_TABLES:
        if (table := harbor_task / name).is_file():
            for image in validate(_ImageTable, table.read_json(), str(table)).images:
                yield table, image


def plain_input(harbor_task: Node, path: str) -> Node:
    """The builder's copy of a task's file."""
    return harbor_task / _INPUTS / path


def open_encoded(harbor_task: Node, path: str, sha256: str | None) -> IO[bytes] | None:
    """The Base64 copy of an image, if there is one."""
    for table, image in encoded_images(harbor_task):
        # What a table's paths are relative to is not documented, so the hash is the surer key.
        same = image.sha256 == sha256 if image.sha256 and sha256 else f"/{image.path}".endswith(f"/{path}")
        if same:
            return io.BytesIO(image.decode(table))
    return None


class Taxonomy:
    """The categories of a package's tasks: from each `task.toml`, or else from the tables at its top."""

    def __init__(self, package: Node) -> None:
        self._package = package

    def complete(self, record: Mapping[str, Any], task_id: str, harbor_task: Node) -> dict[str, Any]:
        """`record`, with the categories that it lacks."""
        completed = _with_categories(record, _toml_metadata(harbor_task / "task.toml"))
        if all(map(completed.get, TAXONOMY_KEYS)):
            return completed
        return _with_categories(completed, self._rows.get(task_id, {}))

    @cached_property
    def _rows(self) -> dict[str, dict[str, Any]]:
        rows: list[dict[str, Any]] = []
        if (table := self._package / "taxonomy.csv").is_file():
            rows += _csv_rows(table)
        if (table := self._package / "taxonomy.json").is_file():
            rows += _json_rows(table.read_json())
        merged: dict[str, dict[str, Any]] = {}
        for row in rows:
            merged.setdefault(str(row.get("task_id")).strip(), {}).update(row)
        return merged


def _with_categories(record: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
    return dict(record) | {key: str(known[key]) for key in TAXONOMY_KEYS if known.get(key) and not record.get(key)}


def _toml_metadata(file: Node) -> Mapping[str, Any]:
    try:
        metadata = tomllib.loads(file.read_text()).get("metadata") if file.is_file() else None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{file}: not valid TOML ({error}). Correct it there.") from None
    return metadata if isinstance(metadata, dict) else {}


def _csv_rows(table: Node) -> list[dict[str, Any]]:
    """The rows under the header that names `task_id`, however a spreadsheet saved them."""
    text = table.read_text()
    if not (header := re.search(r"^.*task[ _]id.*$", text, re.IGNORECASE | re.MULTILINE)):
        return []
    try:
        names, *rows = csv.reader(io.StringIO(text[header.start() :]), delimiter=max(",;\t", key=header[0].count))
    except csv.Error as error:
        raise InputError(f"{table}: not valid CSV ({error}). Correct or delete it.") from None
    keys = ["_".join(name.lower().split()) for name in names]
    return [dict(zip(keys, map(str.strip, row), strict=False)) for row in rows]


def _json_rows(value: Any, key: str = "") -> Iterator[dict[str, Any]]:
    """The table's shape is not documented: take rows that hold their task's id, or are filed under it."""
    if isinstance(value, list):
        for item in value:
            yield from _json_rows(item)
    elif isinstance(value, dict):
        if any(isinstance(value.get(name), str) for name in TAXONOMY_KEYS):
            yield {"task_id": key} | value
        for name, item in value.items():
            yield from _json_rows(item, name)
