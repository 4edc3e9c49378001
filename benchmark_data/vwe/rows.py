"""A case as a row of upstream's RL parquet, which holds it in `extra_info`."""

import io
import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ...common.errors import InputError
from ...common.reading import parse_json
from ...common.tables import read_rows, without_padding
from ..names import check_task_id
from ..task import Resource, Task
from . import cases

DATA_SOURCE = "map_gen_rl"
_FILES = {
    "init_map": cases.INIT_MAP,
    "component_info": cases.PALETTE,
    "scatter_cache": cases.SCATTERS,
    "camera_params": cases.CAMERAS,
}
_OF_THE_QUERY = ("query_tag", "query_type", "verification_criteria")
_CONSTRUCTION = "onestep_scene"


def extra_info_of(task: Task) -> dict[str, str]:
    """Each value is text, as parquet would give every map the keys of all the others."""
    route, query = cases.route_of(task.rubric), task.rubric
    stored = {key: cases.stored(task, name) or {} for key, name in _FILES.items()}
    stored |= {"user_query": query, "verification_criteria": query.get("verification_criteria") or []}
    labels = {key: str(query.get(key) or "") for key in ("query_tag", "query_type")}
    labels["verifier_type"] = _CONSTRUCTION if route == "generate" else route
    return {key: json.dumps(value, ensure_ascii=False) for key, value in stored.items()} | labels


def holds_case(extra_info: Mapping[str, Any]) -> bool:
    return bool(extra_info.get("user_query"))


def case_of(extra_info: Mapping[str, Any], usual_id: str, source: str) -> Task:
    stated = _value(extra_info.get("user_query"), source, may_be_words=True)
    query = dict(stated) if isinstance(stated, dict) else {"description": stated, "user_query": stated}
    for key in (each for each in _OF_THE_QUERY if not query.get(each)):
        query |= {key: value} if (value := _value(extra_info.get(key), source, may_be_words=True)) else {}
    if (kind := extra_info.get("verifier_type")) == _CONSTRUCTION:
        query["task_setting"] = "generate"
    elif kind:
        query["verifier_type"] = kind
    files = {name: _value(extra_info.get(key), f"{source}, {key}") for key, name in _FILES.items()}
    resources = [
        Resource("attachment", name, None, None, partial(io.BytesIO, json.dumps(value, ensure_ascii=False).encode()))
        for name, value in files.items()
        if value or name == cases.INIT_MAP
    ]
    try:
        task_id = check_task_id(str(extra_info.get("task_id") or usual_id))
    except ValueError as error:
        raise InputError(f"{source}: {error}.") from None
    return cases.make_task(task_id, query, resources, f"{source}: {cases.QUERY}")


def load_rows(path: Path) -> list[Task]:
    tasks = []
    for number, row in enumerate(read_rows(path, ["extra_info"])):
        source = f"{path}, row {number}"
        if not (isinstance(extra_info := _value(row["extra_info"], source), dict) and holds_case(extra_info)):
            raise InputError(f"{source}: its extra_info has no user_query. Name the RL parquet of asset worlds.")
        tasks.append(case_of(extra_info, f"row_{number:05}", source))
    if not tasks:
        raise InputError(f"{path}: has no rows. Name a file that has.")
    return tasks


def _value(stored: Any, source: str, *, may_be_words: bool = False) -> Any:
    if isinstance(stored, str) and stored.strip() and (not may_be_words or stored.lstrip()[0] in "[{"):
        try:
            return parse_json(stored, source)
        except InputError:
            if not may_be_words:
                raise
    return without_padding(stored)
