"""Writing one task as a bundle."""

import json
from pathlib import Path

from ...common.files import write_json, write_text
from ..resources import copy_resources
from ..task import SHOWN_TO_BUILDER, Task
from .layouts import INDEX, RUBRIC_INDEX
from .records import RESOURCE_LISTS

_STAND_IN = {"id": "R01", "criterion": "The scene is what the brief asks for.", "importance_weight": 1}


def write_bundle(task: Task, folder: Path, *, with_key: bool) -> None:
    home, kept = f"tasks/{task.task_id}", [each for each in task.resources if with_key or each.role in SHOWN_TO_BUILDER]
    hashes = copy_resources(kept, folder / home)
    rubric = {"attachments": [], **(task.rubric if with_key else {"rubrics": [_STAND_IN]})}
    rubric |= {"task_id": task.task_id, "prompt": task.brief}
    record = dict(task.record) if with_key else {}
    record |= {
        "task_id": task.task_id,
        "modality": task.modality,
        "query": task.brief,
        "rubric_count": len(rubric["rubrics"]),
    }
    record |= {"query_file": f"{home}/query.txt", "rubric_file": f"{home}/rubric.json"}
    for name, role in RESOURCE_LISTS.items():
        paths = [each.path for each in kept if each.role == role]
        sizes = {path: (folder / home / path).stat().st_size for path in paths}
        record[name] = [
            {"path": f"{home}/{p}", "task_relative_path": p, "bytes": sizes[p], "sha256": hashes[p]} for p in paths
        ]
    write_text(folder / home / "query.txt", task.brief)
    write_json(folder / home / "rubric.json", rubric)
    write_json(folder / home / "task.json", record)
    write_json(folder / RUBRIC_INDEX, {"results": [rubric]})
    write_text(folder / INDEX, json.dumps(record, ensure_ascii=False) + "\n")
