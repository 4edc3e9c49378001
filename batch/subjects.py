"""What the agent works on: a dataset's task, or one that is made of the user's own words."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..benchmark_data.authoring import Draft, DraftCriterion, replace_task
from ..benchmark_data.datasets import load_tasks, select_tasks, write_task
from ..benchmark_data.task import Task
from ..benchmark_data.vwe import cases
from ..common.errors import InputError
from ..common.files import remove, write_json
from ..common.schema import suggest

KINDS = {"world": "an asset world", "scene": "a scene", "clip": "a moving scene"}
_OF_BENCHMARKS = {cases.NAME: "world", "code4d": "clip"}


def kind_of(task: Task) -> str:
    return _OF_BENCHMARKS.get(task.benchmark, "scene")


def checked_kind(name: str) -> str:
    if name.lower() not in KINDS:
        raise InputError(f"There is no kind {name!r}. {suggest(name, KINDS)}")
    return name.lower()


def find_task(name: str, dataset: Path | None) -> tuple[Task, Path | None]:
    """By its id in the dataset, or by its folder. Returns it with the dataset that it is from."""
    tasks, path = load_tasks(dataset), Path(name).expanduser()
    is_id = any(task.task_id == name for task in tasks)
    if not is_id and (path.exists() or path.name != name):
        if not path.exists():
            raise InputError(f"{path}: no such folder. Name a case's folder, or a task's id.")
        (task, *others), dataset = load_tasks(path), path
        if others:
            raise InputError(f"{path}: holds {len(others) + 1} tasks. Name one's folder, or start with --dataset.")
    else:
        [task] = select_tasks(tasks, [name])
    if kind_of(task) == "world":
        cases.starting_world(task)  # a broken case is refused while the scene before it still stands
    return task, dataset and dataset.absolute()


def task_from_words(
    kind: str, words: str, folder: Path, like: Task | None = None, task_id: str = "", references: Sequence[Path] = ()
) -> Task:
    """It is written to `folder`, as a dataset of one. It starts from the world or the clip's settings of `like`."""
    remove(folder)
    task_id = task_id or kind
    if kind == "world":
        is_refinement = like is not None and cases.route_of(like.rubric) != "generate"
        query = {"task_setting": "refine" if is_refinement else "generate", "user_query": words}
        blank = cases.make_task(task_id, query, (), str(folder))
        write_task(replace(blank, resources=like.resources if like else ()), folder, with_key=True)
    elif kind == "clip":
        write_json(folder / "prompts.json", [{**(like.record if like else {}), "id": task_id, "prompt": words}])
    else:
        criterion = DraftCriterion("R01", "The scene is what the brief asks for.", 3)
        replace_task(Draft(task_id, "", words, [criterion], references), folder)
    return load_tasks(folder)[0]
