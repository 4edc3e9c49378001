"""Where BlenderWorld's layouts keep their tasks.

A *holder* is a bundle, a Harbor task or a task folder. A dataset is one holder or a folder of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ...common.errors import InputError
from ...common.reading import parse_json
from ...common.schema import validate
from ..tree import Node
from .records import IndexLine, RubricIndex, TaskRecord

INDEX = "dataset.jsonl"
RUBRIC_INDEX = "rubrics.json"
HARBOR_BUNDLE = "tests/dataset"


@dataclass(frozen=True)
class StoredTask:
    """One task's record, and where the rest of it lies."""

    fields: TaskRecord
    record: dict[str, Any]
    source: str
    """Where the record was read, for messages."""
    folder: Node
    root: Node
    """What the record's paths are relative to."""
    indexed_rubric: dict[str, Any] | None = None
    harbor_task: Node | None = None
    absent: bool = False
    """Listed in an index, but its folder was deleted or never downloaded."""

    def relative_to_folder(self, stated: str) -> str:
        """A record taken out of its bundle still states `tasks/<id>/…`."""
        return stated.removeprefix(f"tasks/{self.fields.task_id}/")

    def locate(self, stated: str) -> Node:
        from_root = self.root / stated
        return from_root if from_root.is_file() else self.folder / self.relative_to_folder(stated)

    @property
    def query_file(self) -> Node:
        return self.locate(self.fields.query_file) if self.fields.query_file else self.folder / "query.txt"

    @property
    def rubric_file(self) -> Node:
        return self.locate(self.fields.rubric_file) if self.fields.rubric_file else self.folder / "rubric.json"


def find_holders(root: Node) -> list[Node]:
    """Empty if `root` is not the top of a dataset."""
    if (root / INDEX).is_file() or _holds_one_task(root):
        return [root]
    folders = [child for child in root.children() if child.is_folder()]
    if not any(map(_holds_one_task, folders)):
        return []
    # A Harbor task that lacks its tests is an error to report, not a folder to pass over.
    return [folder for folder in folders if _holds_one_task(folder) or (folder / "task.toml").is_file()]


def read_holder(holder: Node) -> list[StoredTask]:
    if (holder / INDEX).is_file():
        return _read_bundle(holder)
    if (holder / "task.json").is_file() or (holder / "rubric.json").is_file():
        file = holder / "task.json"
        record = file.read_json() if file.is_file() else {}
        return [StoredTask(validate(TaskRecord, record, str(file)), record, str(file), holder, holder)]
    return [replace(stored, harbor_task=holder) for stored in _read_bundle(holder / HARBOR_BUNDLE)]


def _holds_one_task(folder: Node) -> bool:
    return any((folder / name).is_file() for name in ("task.json", "rubric.json", f"{HARBOR_BUNDLE}/{INDEX}"))


def _read_bundle(root: Node) -> list[StoredTask]:
    rubrics = _read_rubric_index(root / RUBRIC_INDEX)
    tasks = []
    for record, source in _read_lines(root / INDEX):
        fields = validate(IndexLine, record, source)
        folder = root / f"tasks/{fields.task_id}"
        if not folder.is_folder() and fields.rubric_file and "/" in fields.rubric_file:
            folder = root / fields.rubric_file.rpartition("/")[0]
        tasks.append(StoredTask(fields, record, source, folder, root, rubrics.get(fields.task_id)))
    if not tasks:
        raise InputError(f"{root / INDEX}: lists no tasks. It should hold one task record a line.")
    # Deleting folders makes a subset. With no folder at all, the two index files stand alone.
    if any(stored.folder.is_folder() for stored in tasks):
        return [replace(stored, absent=not stored.folder.is_folder()) for stored in tasks]
    return tasks


def _read_lines(index: Node) -> Iterator[tuple[Any, str]]:
    # Not splitlines(), which also breaks at separators that a brief may hold.
    for number, line in enumerate(index.read_text().split("\n"), 1):
        if line := line.strip().removeprefix("\ufeff"):
            source = f"{index}, line {number}"
            try:
                yield parse_json(line, source), source
            except InputError as error:
                raise InputError(str(error).replace(" at line 1, column ", " at column ")) from None


def _read_rubric_index(file: Node) -> dict[str, dict[str, Any]]:
    if not file.is_file():
        return {}
    stored = file.read_json()
    index = validate(RubricIndex, stored, str(file))
    rubrics: dict[str, dict[str, Any]] = {}
    for entry, rubric in zip(index.results, stored["results"], strict=True):
        if rubrics.setdefault(entry.task_id, rubric) != rubric:
            raise InputError(f"{file}: holds two different rubrics for {entry.task_id}. Keep one.")
    return rubrics
