"""The files that our task folders and the official evaluator's share: the rubric, the task and the hashes."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ...benchmark_data.names import fold
from ...common.files import fingerprint
from ...common.reading import read_json
from ...common.schema import validate
from .sources import Demand, StoredTask


class _Criterion(BaseModel, coerce_numbers_to_str=True):
    id: str
    criterion: str = ""
    importance_weight: int | None = None
    evidence_type: str | None = None
    category: Any = None
    category_v2: Any = None

    def as_demand(self) -> Demand:
        weight, category = max(self.importance_weight or 1, 1), str(self.category_v2 or self.category or "")
        return Demand(self.id, self.criterion, weight, fold(self.evidence_type or "").strip(), category)


class _Rubric(BaseModel):
    rubrics: list[_Criterion] = []


def read_stored_task(task_id: str, modality: str, folder: Path) -> StoredTask:
    path = folder / "rubric.json"
    criteria = validate(_Rubric, read_if_there(path), str(path)).rubrics
    match read_if_there(folder / "task.json"):
        case {"category": str(category)} | {"metadata": {"category": str(category)}}:
            pass
        case _:
            category = ""
    return StoredTask(task_id, modality, category, {fold(each.id): each.as_demand() for each in criteria})


def submission_hashes(task_id: str, folder: Path, plan: Any) -> frozenset[str]:
    """The record beside the evidence comes first: a resumed run's plan may be ahead of its results."""
    match read_if_there(folder / "submission_archive.json"), plan:
        case {"file_sha256": dict(files)} as record, _ if files:
            archive = record.get("archive_sha256")
            return frozenset([fingerprint(files), *([archive.lower()] if isinstance(archive, str) and archive else [])])
        case _, {"submission_hashes": dict(planned)} if isinstance(planned.get(task_id), str):
            return frozenset([planned[task_id].lower()])
    return frozenset()


def read_if_there(path: Path) -> Any:
    return read_json(path) if path.is_file() else {}
