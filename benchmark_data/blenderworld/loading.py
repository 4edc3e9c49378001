"""Making tasks out of BlenderWorld's stored records."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import IO, Any

from ...common.errors import InputError
from ...common.schema import validate
from ..names import fold
from ..task import Criterion, Resource, Task
from ..tree import Node
from . import harbor
from .layouts import RUBRIC_INDEX, StoredTask, find_holders, read_holder
from .records import RESOURCE_LISTS, IndexedRubric, ResourceRecord, RubricRecord

NAME = "blenderworld"


def load(root: Node) -> list[Task]:
    taxonomy = harbor.Taxonomy(root)
    listed = [stored for holder in find_holders(root) for stored in read_holder(holder)]
    tasks = [build_task(stored, taxonomy) for stored in listed if not stored.absent]
    check_unique_ids(tasks, root)
    return tasks


def check_unique_ids(tasks: Sequence[Task], root: Node) -> None:
    """Letter case does not tell tasks apart, since their ids name files."""
    seen: dict[str, Task] = {}
    for task in tasks:
        if (first := seen.setdefault(fold(task.task_id), task)) is not task:
            places = f" ({first.source} and {task.source})" if first.source != task.source else ""
            raise InputError(f"{root}: the task id {task.task_id!r} appears twice{places}. Give each task its own.")


def build_task(stored: StoredTask, taxonomy: harbor.Taxonomy) -> Task:
    rubric, source = _read_rubric(stored)
    rubric_fields = validate(RubricRecord, rubric, source)
    stated_id = stored.fields.task_id or rubric_fields.task_id or stored.folder.name
    task_id = validate(IndexedRubric, {"task_id": stated_id}, str(stored.folder)).task_id
    if rubric_fields.task_id not in (None, task_id):
        raise InputError(f"{source}: is the rubric of {rubric_fields.task_id}, not of {task_id}. Correct its task_id.")
    fields = stored.fields
    implied_modality = "video" if fields.reference_videos else "image" if fields.reference_images else "text"
    return Task(
        task_id=task_id,
        benchmark=NAME,
        modality=fields.modality or implied_modality,
        brief=_brief(stored, rubric_fields),
        criteria=_criteria(rubric_fields, rubric["rubrics"], source),
        resources=_resources(stored),
        record=taxonomy.complete(stored.record, task_id, stored.harbor_task) if stored.harbor_task else stored.record,
        rubric=rubric,
        source=source,
    )


def _read_rubric(stored: StoredTask) -> tuple[Any, str]:
    """A bundle holds each rubric twice. A key may be added to either copy, but the two may not disagree."""
    file, indexed, index = stored.rubric_file, stored.indexed_rubric, str(stored.root / RUBRIC_INDEX)
    if indexed is not None and not file.is_file():
        return indexed, f"{index} ({stored.fields.task_id})"
    own = file.read_json()
    if indexed is None or own == indexed:
        return own, str(file)
    own_fields = validate(RubricRecord, own, str(file))
    indexed_fields = validate(RubricRecord, indexed, f"{index} ({stored.fields.task_id})")
    way_out = f"Make them agree, or delete {RUBRIC_INDEX}."
    if [item.id for item in own_fields.rubrics] != [item.id for item in indexed_fields.rubrics]:
        raise InputError(f"{file}: lists other criteria than {index}. {way_out}")
    pairs = list(zip(own["rubrics"], indexed["rubrics"], strict=True))
    for ours, theirs in pairs:
        for key in ours.keys() & theirs.keys():
            if ours[key] != theirs[key] and str(ours[key]) != str(theirs[key]):
                raise InputError(f"{file}: the {key} of {ours['id']} differs from that in {index}. {way_out}")
    return indexed | own | {"rubrics": [theirs | ours for ours, theirs in pairs]}, str(file)


def _brief(stored: StoredTask, rubric: RubricRecord) -> str:
    file = stored.query_file
    brief = stored.fields.query or (file.read_text() if file.is_file() else rubric.prompt)
    if not brief or not brief.strip():
        raise InputError(f"{stored.source}: the task has no brief. Write it as `query`, or in {file}.")
    return brief


def _criteria(rubric: RubricRecord, records: Sequence[dict[str, Any]], source: str) -> tuple[Criterion, ...]:
    if not rubric.rubrics:
        raise InputError(f"{source}: `rubrics` is empty. Give the task at least one criterion.")
    [(commonest, count)] = Counter(item.id for item in rubric.rubrics).most_common(1)
    if count > 1:
        raise InputError(f"{source}: the criterion id {commonest!r} appears twice. Give each criterion its own.")
    return tuple(
        Criterion(item.id, item.criterion, item.importance_weight or 1, record)
        for item, record in zip(rubric.rubrics, records, strict=True)
    )


def _resources(stored: StoredTask) -> tuple[Resource, ...]:
    resources = []
    files: dict[str, Node] = {}
    for key, role in RESOURCE_LISTS.items():
        records: tuple[ResourceRecord, ...] = getattr(stored.fields, key)
        for record in records:
            path = record.task_relative_path or stored.relative_to_folder(record.path)
            file = _resource_file(stored, record, path)
            if files.setdefault(fold(path), file) != file:
                raise InputError(f"{stored.source}: two different files are named {path}. Rename one.")
            opener = partial(_open_resource, file, stored.harbor_task, path, record.sha256)
            resources.append(Resource(role, path, record.size, record.sha256, opener))
    return tuple(resources)


def _resource_file(stored: StoredTask, record: ResourceRecord, path: str) -> Node:
    places = [stored.locate(record.path), stored.folder / path]
    if stored.harbor_task:
        places.append(harbor.plain_input(stored.harbor_task, path))
    file = next((place for place in places if place.is_file()), places[0])
    # A stranger's link must not put one of the user's files into a run, or before a model.
    if file.on_disk and file.is_file():
        target = file.on_disk.resolve()
        homes = [home.on_disk for home in (stored.folder, stored.root, stored.harbor_task) if home and home.on_disk]
        if not _is_hub_blob(target) and not any(target.is_relative_to(home.resolve()) for home in homes):
            raise InputError(f"{file}: is a link that leaves the dataset. Put the file itself there.")
    return file


def _is_hub_blob(file: Path) -> bool:
    """In Hugging Face's cache, every file of `snapshots/<revision>/` is a link into `blobs/`."""
    return file.parent.name == "blobs" and file.parent.with_name("snapshots").is_dir()


def _open_resource(file: Node, harbor_task: Node | None, path: str, sha256: str | None) -> IO[bytes]:
    if harbor_task and not file.is_file() and (decoded := harbor.open_encoded(harbor_task, path, sha256)):
        return decoded
    return file.open()
