"""Writing a task folder, whole or not at all."""

import hashlib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from ..common.errors import InputError
from ..common.files import remove, staged, write_json, write_text
from ..common.reading import read_json
from .names import check_task_id, fold
from .reference_images import read_reference

FORMAT_VERSION = 1
IMPORTANCE = {3: "major", 2: "secondary", 1: "detail"}
_LONGEST_NAME = 30
"""In characters, which take up to four bytes each."""


@dataclass(frozen=True)
class DraftCriterion:
    id: str
    text: str
    weight: int
    checks: Sequence[Mapping[str, Any]] = ()


@dataclass(frozen=True)
class Draft:
    task_id: str
    title: str
    brief: str
    criteria: Sequence[DraftCriterion]
    references: Sequence[Path] = ()


def replace_task(draft: Draft, folder: Path) -> None:
    """For a folder of ours."""
    with staged(folder) as written:
        _write(draft, written)
        remove(folder)


def add_task(draft: Draft, place: Path) -> Path:
    """In a new folder within `place`, named after the title. Its id gets a number if a task beside it has the same."""
    if not place.is_dir():
        raise InputError(f"{place}: no such folder. Choose one that exists.")
    folder = place / _unused(_plain_name(draft.title, draft.task_id), [path.name for path in place.iterdir()])
    with staged(folder) as written:
        _write(replace(draft, task_id=_unused(draft.task_id, list(_task_ids(place)))), written)
    return folder


def _write(draft: Draft, folder: Path) -> None:
    references = _copy_references(draft.references, folder)
    record = {
        "format_version": FORMAT_VERSION,
        "task_id": draft.task_id,
        "modality": "image" if references else "text",
        "reference_images": references,
        "metadata": {"title": draft.title} if draft.title else {},
    }
    write_text(folder / "query.txt", draft.brief.strip() + "\n")
    write_json(folder / "rubric.json", {"task_id": draft.task_id, "rubrics": list(map(_record, draft.criteria))})
    write_json(folder / "task.json", record)


def _record(criterion: DraftCriterion) -> dict[str, Any]:
    record = {
        "id": criterion.id,
        "criterion": criterion.text,
        "score_values": [0, 1],
        "importance": IMPORTANCE[criterion.weight],
        "importance_weight": criterion.weight,
        "evidence_type": "scene_summary" if criterion.checks else "render",
    }
    return record | {"checks": criterion.checks} if criterion.checks else record


def _copy_references(sources: Sequence[Path], folder: Path) -> list[dict[str, Any]]:
    stems: list[str] = []
    records = []
    for source in sources:
        content, suffix = read_reference(source)
        stems.append(_unused(_plain_name(source.stem, "reference"), stems))
        path = f"references/{stems[-1]}{suffix}"
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
        records.append({"path": path, "bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()})
    return records


def _plain_name(words: str, fallback: str) -> str:
    """A file name that any system takes."""
    try:
        return check_task_id(re.sub(r"[^\w-]+", "_", words)[:_LONGEST_NAME].strip("_-"))
    except ValueError:
        return fallback


def _unused(name: str, taken: Collection[str]) -> str:
    folded = set(map(fold, taken))
    numbered = (f"{name}_{number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if fold(each) not in folded)


def _task_ids(place: Path) -> Iterator[str]:
    for file in place.glob("*/task.json"):
        with suppress(InputError, OSError, KeyError, TypeError):
            yield str(read_json(file)["task_id"])
