"""Code4D, as the data layer sees it: a file of prompts, and any reference scenes beside it."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...common.errors import InputError
from ...common.files import write_json
from ...common.listing import some
from ...common.progress import OnProgress
from ..blend_header import saved_version
from ..names import fold
from ..task import Resource, Task
from ..tree import Node
from .prompts import SUFFIXES, Record, read_prompts
from .tasks import NAME, make_task

_LIST = re.compile(r".*prompts?.*|code4d.*|metadata|scenes")
_OWN_FILE = re.compile(r"scene[ _-]?(\d{1,9})")
_PUBLISHED, _OLDEST_BLENDER = 10, (4, 2)


class Code4d:
    name, hub_repo = NAME, "AIGeeksGroup/Code4D"
    kind = ("clip", "a moving scene")
    entry_files: tuple[str, ...] = ()
    list_suffixes = SUFFIXES
    results_hold_tasks, usual_download = False, ("*",)

    def recognises(self, root: Node) -> bool:
        return bool(_own_files(root) or _lists(root))

    def load(self, root: Node) -> list[Task]:
        if len(lists := _lists(root)) > 1:
            raise InputError(
                f"{root}: holds several lists of prompts ({some([each.name for each in lists])}). Name one."
            )
        records = (
            read_prompts(lists[0]) if lists else [{"id": n, "prompt": _whole(each)} for n, each in _own_files(root)]
        )
        scenes, source = _scenes(root if root.is_folder() else root.parent), str(lists[0] if lists else root)
        tasks = [
            make_task(each, number, _reference(each, number, scenes), source) for number, each in enumerate(records, 1)
        ]
        if twice := [name for name, count in Counter(fold(task.task_id) for task in tasks).items() if count > 1]:
            raise InputError(f"{source}: has the id {some(twice)} twice. Change one.")
        return tasks

    def verify(self, root: Node, on_progress: OnProgress) -> dict[str, Any]:
        tasks, scenes = self.load(root), _scenes(root if root.is_folder() else root.parent)
        versions = {name: saved_version(each.on_disk) for name, each in scenes.items() if each.on_disk}
        newer = "{} was saved with Blender {}.{}. To open it, name that or a later one with --blender-bin."
        return {
            "tasks": len(tasks),
            "modalities": {"text": len(tasks)},
            "criteria": sum(len(task.criteria) for task in tasks),
            "resources": sum(len(task.resources) for task in tasks),
            "checksums_verified": 0,
            "complete": len(tasks) == _PUBLISHED and all(task.resources for task in tasks),
            "warnings": [
                newer.format(name, *version) for name, version in versions.items() if version > _OLDEST_BLENDER
            ],
        }

    def write(self, task: Task, folder: Path, *, with_key: bool) -> None:
        """No score rests on its reference scene, so that is left out."""
        write_json(
            folder / "prompts.json", [{**task.record, "id": task.task_id, "scene_type": task.record["category"]}]
        )

    def write_words(
        self, task_id: str, words: str, folder: Path, like: Task | None, references: Sequence[Path]
    ) -> None:
        write_json(folder / "prompts.json", [{**(like.record if like else {}), "id": task_id, "prompt": words}])

    def training_row(self, task: Task) -> tuple[str, dict[str, str]]:
        return self.name, {}

    def starting_map(self, task: Task) -> dict[str, Any]:
        return {}

    def index_hashes(self, root: Node) -> dict[str, str | None]:
        return {"dataset_sha256": next((each.sha256() for each in _lists(root)), None), "rubrics_sha256": None}


def _lists(root: Node) -> list[Node]:
    if root.is_file():
        return [root]
    files = (each for each in root.children() if each.is_file() and fold(each.name).endswith(SUFFIXES))
    return [each for each in files if _LIST.fullmatch(fold(each.name).rpartition(".")[0])]


def _own_files(root: Node) -> list[tuple[int, Node]]:
    """`scene_1.txt`, or a text in a folder `scene_1`, in the order of their numbers."""
    found: dict[int, Node] = {}
    for child in root.children():
        if numbered := _OWN_FILE.fullmatch(fold(child.name).removesuffix(".txt")):
            texts = (each for each in (child, *child.children()) if each.is_file() and fold(each.name).endswith(".txt"))
            found |= {int(numbered[1]): text for text in list(texts)[:1]}
    return sorted(found.items(), key=lambda pair: pair[0])


def _whole(file: Node) -> str:
    return " ".join(each["prompt"] for each in read_prompts(file))


def _scenes(folder: Node) -> dict[str, Node]:
    """By name, from the folder and those directly in it."""
    children = folder.children()
    files = (*children, *(each for child in children[:200] if child.is_folder() for each in child.children()))
    return {fold(each.name): each for each in files if each.is_file() and fold(each.name).endswith(".blend")}


def _reference(record: Record, number: int, scenes: dict[str, Node]) -> list[Resource]:
    """It is withheld from builders."""
    stated, key = str(record.get("blend_file", "")).replace("\\", "/").rpartition("/")[2], str(record.get("id", number))
    names = (stated, f"{key}.blend", *(f"scene{gap}{key.removeprefix('scene_')}.blend" for gap in ("_", "")))
    found = next((scenes[fold(name)] for name in names if fold(name) in scenes), None)
    return [Resource("supplement", found.name, None, None, found.open)] if found else []
