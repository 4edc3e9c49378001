"""VWE-Bench, as the data layer sees it. A folder of results is a dataset too, as each holds its case."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...common.errors import InputError
from ...common.files import write_json
from ...common.listing import some
from ...common.progress import OnProgress, Progress
from ..names import fold
from ..resources import copy_resources
from ..task import Task
from ..tree import Node
from . import cases, rows

_TEST_CASES = 254
_TRACES = ("app.log", cases.INIT_MAP, "final_map.json", "turn_1/map.json")
_TEST_SPLIT = "data/test"


class Vwe:
    name = cases.NAME
    kind = ("world", "an asset world")
    hub_repo = "usail-hkust/VWE-Bench"
    entry_files = (cases.QUERY, cases.INIT_MAP, "final_map.json")
    results_hold_tasks, list_suffixes = True, (".parquet",)
    usual_download = ("test/*", "*/test/*", "*item_infos.json", "*glb_corrections.json", "*.csv")

    def recognises(self, root: Node) -> bool:
        return bool(_case_folders(root))

    def load(self, root: Node) -> list[Task]:
        table = root.on_disk if root.is_file() else None
        tasks = rows.load_rows(table) if table else list(map(cases.load_case, _case_folders(root)))
        if twice := [name for name, count in Counter(fold(task.task_id) for task in tasks).items() if count > 1]:
            raise InputError(f"{root}: holds {some(twice)} twice, in different letter case. Rename one.")
        return tasks

    def verify(self, root: Node, on_progress: OnProgress) -> dict[str, Any]:
        tasks, problems = self.load(root), []
        for done, task in enumerate(tasks):
            on_progress(Progress("Reading the cases", done, len(tasks)))
            try:
                problems += cases.starting_world(task).notes
            except InputError as error:
                problems.append(str(error))
        if problems:
            raise InputError(
                "\n".join([f"{root}: {len(problems)} of {len(tasks)} cases cannot be used.", *problems[:20]])
            )
        return {
            "tasks": len(tasks),
            "modalities": dict(Counter(task.modality for task in tasks)),
            "criteria": sum(len(task.criteria) for task in tasks),
            "resources": sum(len(task.resources) for task in tasks),
            "checksums_verified": 0,
            "complete": len(tasks) == _TEST_CASES and not any(task.record.get("synthetic") for task in tasks),
            "warnings": [],
        }

    def write(self, task: Task, folder: Path, *, with_key: bool) -> None:
        folder /= task.task_id
        write_json(folder / cases.QUERY, task.rubric if with_key else cases.without_answer_key(task.rubric))
        copy_resources((replace(each, path=each.path.replace("start/", "image/")) for each in task.resources), folder)

    def write_words(
        self, task_id: str, words: str, folder: Path, like: Task | None, references: Sequence[Path]
    ) -> None:
        is_refinement = like is not None and cases.route_of(like.rubric) != "generate"
        query = {"task_setting": "refine" if is_refinement else "generate", "user_query": words}
        self.write(cases.make_task(task_id, query, like.resources if like else (), str(folder)), folder, with_key=True)

    def training_row(self, task: Task) -> tuple[str, dict[str, str]]:
        return rows.DATA_SOURCE, rows.extra_info_of(task)

    def starting_map(self, task: Task) -> dict[str, Any]:
        return cases.initial_map(task)

    def index_hashes(self, root: Node) -> dict[str, str | None]:
        return {"dataset_sha256": None, "rubrics_sha256": None}


def _case_folders(root: Node) -> list[Node]:
    """Of the whole published dataset, the test split."""
    if cases.is_case(root):
        return [root]
    for holder in (root, root / _TEST_SPLIT, root / "test"):
        folders = [each for each in holder.children() if each.is_folder()]
        if any(map(cases.is_case, folders)):  # a run that crashed may have left no query, and it still counts
            return [each for each in folders if cases.is_case(each) or any((each / name).is_file() for name in _TRACES)]
    return []
