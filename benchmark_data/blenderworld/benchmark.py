"""BlenderWorld, as the data layer sees it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...common.progress import OnProgress
from ..authoring import Draft, DraftCriterion, replace_task
from ..task import Task
from ..tree import Node
from . import layouts, loading, verifying, writing


class BlenderWorld:
    name = loading.NAME
    kind = ("scene", "a scene")
    hub_repo = "Qwen/BlenderWorld"
    results_hold_tasks, usual_download, list_suffixes = False, ("*",), ()
    entry_files = (layouts.INDEX, "dataset.toml", "task.json", "task.toml", "rubric.json")

    def recognises(self, root: Node) -> bool:
        return bool(layouts.find_holders(root))

    def load(self, root: Node) -> list[Task]:
        return loading.load(root)

    def verify(self, root: Node, on_progress: OnProgress) -> dict[str, Any]:
        return verifying.verify(root, on_progress)

    def write(self, task: Task, folder: Path, *, with_key: bool) -> None:
        writing.write_bundle(task, folder, with_key=with_key)

    def write_words(
        self, task_id: str, words: str, folder: Path, like: Task | None, references: Sequence[Path]
    ) -> None:
        criterion = DraftCriterion("R01", "The scene is what the brief asks for.", 3)
        replace_task(Draft(task_id, "", words, [criterion], references), folder)

    def training_row(self, task: Task) -> tuple[str, dict[str, str]]:
        return self.name, {}

    def starting_map(self, task: Task) -> dict[str, Any]:
        return {}

    def index_hashes(self, root: Node) -> dict[str, str | None]:
        bundle = root if (root / layouts.INDEX).is_file() else root / layouts.HARBOR_BUNDLE
        files = {"dataset_sha256": bundle / layouts.INDEX, "rubrics_sha256": bundle / layouts.RUBRIC_INDEX}
        return {key: file.sha256() if file.is_file() else None for key, file in files.items()}
