"""Checking that a dataset agrees with itself. Unlike the official check, this one accepts a subset."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from pydantic import Field

from ...common.errors import InputError
from ...common.listing import some
from ...common.progress import OnProgress, Progress
from ...common.schema import validate
from ..resources import check_resource
from ..task import Task
from ..tree import Node
from . import harbor
from .checksums import Findings, check_listed_files
from .layouts import INDEX, RUBRIC_INDEX, StoredTask, find_holders, read_holder
from .loading import NAME, build_task, check_unique_ids
from .records import FilePath, Record

OFFICIAL_MODALITIES = {"text": 78, "image": 130, "video": 15}
OFFICIAL_CRITERIA = 2651

_PROBLEMS_SHOWN = 20


class _OfficialCriterion(Record):
    importance_weight: int = Field(1, le=3)
    evidence_type: Literal["scene_summary", "render", "either"] | None = None
    score_values: tuple[Literal[0], Literal[1]] | None = None


class _RubricAttachment(Record):
    file: FilePath


class _OfficialRubric(Record):
    rubrics: tuple[_OfficialCriterion, ...]
    attachments: tuple[_RubricAttachment, ...] = ()
    image_file: FilePath | None = None


def verify(root: Node, on_progress: OnProgress) -> dict[str, Any]:
    findings = Findings()
    listed: list[StoredTask] = []
    for holder in find_holders(root):
        with _noting(findings):
            listed += read_holder(holder)
    tasks = _check_tasks([stored for stored in listed if not stored.absent], root, findings, on_progress)
    check_listed_files(root, findings, on_progress)
    if findings.problems:
        raise InputError(_report(root, list(dict.fromkeys(findings.problems))))

    modalities = Counter(task.modality for task in tasks)
    criteria = sum(len(task.criteria) for task in tasks)
    return {
        "tasks": len(tasks),
        "modalities": dict(modalities),
        "criteria": criteria,
        "resources": sum(len(task.resources) for task in tasks),
        "checksums_verified": findings.checksums_verified,
        "benchmark": NAME,
        "complete": modalities == Counter(OFFICIAL_MODALITIES) and criteria == OFFICIAL_CRITERIA,
        "warnings": [*_subset_warnings(listed, root), *findings.warnings],
    }


@contextmanager
def _noting(findings: Findings, task_id: str = "") -> Iterator[None]:
    """Note a problem and go on, so that one run reports them all."""
    try:
        yield
    except InputError as error:
        findings.problems.append(str(error) if task_id in str(error) else f"Task {task_id}: {error}")


def _check_tasks(present: list[StoredTask], root: Node, findings: Findings, on_progress: OnProgress) -> list[Task]:
    tasks = []
    taxonomy = harbor.Taxonomy(root)
    for done, stored in enumerate(present):
        on_progress(Progress("Checking tasks", done, len(present)))
        with _noting(findings):
            tasks.append(task := build_task(stored, taxonomy))
            for resource in task.resources:
                with _noting(findings, task.task_id):
                    check_resource(resource)
            for check in (_compare_records, _compare_briefs, _check_rubric, _check_encoded_images):
                with _noting(findings):
                    findings.problems.extend(check(stored, task))
    with _noting(findings):
        check_unique_ids(tasks, root)
    return tasks


def _compare_records(stored: StoredTask, task: Task) -> Iterator[str]:
    if stored.fields.rubric_count not in (None, len(task.criteria)):
        yield f"{stored.source}: rubric_count is {stored.fields.rubric_count}, but the rubric has {len(task.criteria)}."
    if stored.folder == stored.root or not stored.folder.is_folder():
        return
    if (own_record := stored.folder / "task.json").read_json() != stored.record:
        yield f"{own_record}: differs from its line in {INDEX}."
    own_rubric = stored.rubric_file.read_json()
    if (stored.root / RUBRIC_INDEX).is_file() and own_rubric != stored.indexed_rubric:
        fault = "differs from its entry" if stored.indexed_rubric else "has no entry"
        yield f"{stored.rubric_file}: {fault} in {RUBRIC_INDEX}."


def _compare_briefs(stored: StoredTask, task: Task) -> Iterator[str]:
    def differs(text: object) -> bool:
        return str(text).split() != task.brief.split()  # editors change line ends and add a last one

    if (prompt := task.rubric.get("prompt")) and differs(prompt):
        yield f"{task.source}: its prompt differs from the task's query."
    file = stored.query_file
    is_expected = file.is_file() or (stored.fields.query_file and stored.folder.is_folder())
    if is_expected and differs(file.read_text()):
        yield f"{file}: differs from the query in {stored.source}."


def _check_rubric(stored: StoredTask, task: Task) -> Iterator[str]:
    rubric = validate(_OfficialRubric, task.rubric, task.source)
    resources = {resource.path for resource in task.resources}
    for path in (rubric.image_file, *(attachment.file for attachment in rubric.attachments)):
        if path and path not in resources and not (stored.folder / path).is_file():
            yield f"{task.source}: names {path}, which is missing."


def _check_encoded_images(stored: StoredTask, task: Task) -> Iterator[str]:
    for table, image in harbor.encoded_images(stored.harbor_task) if stored.harbor_task else ():
        data = image.decode(table)
        if image.size not in (None, len(data)) or image.sha256 not in (None, hashlib.sha256(data).hexdigest()):
            yield f"{table}: the Base64 copy of {image.path} does not match its size or checksum."


def _subset_warnings(listed: list[StoredTask], root: Node) -> Iterator[str]:
    if absent := [str(stored.fields.task_id) for stored in listed if stored.absent]:
        yield f"Listed in {INDEX}, but left out because their folders are not here: {some(absent)}."
    if (root / INDEX).is_file():
        known = {stored.folder for stored in listed}
        if extra := [node.name for node in (root / "tasks").children() if node.is_folder() and node not in known]:
            yield f"In tasks/, but left out because {INDEX} does not list them: {some(extra)}."


def _report(root: Node, problems: list[str]) -> str:
    lines = [f"{root}: {len(problems)} problem{'s' * (len(problems) > 1)}."]
    lines += [f"  {problem}" for problem in problems[:_PROBLEMS_SHOWN]]
    if len(problems) > _PROBLEMS_SHOWN:
        lines.append(f"  … and {len(problems) - _PROBLEMS_SHOWN} more.")
    return "\n".join([*lines, "Correct these files, or download the dataset again."])
