"""What the agent works on: a dataset's task, or one that is made of the user's own words."""

from collections.abc import Sequence
from pathlib import Path

from ..benchmark_data.datasets import BENCHMARKS, benchmark_named, load_tasks, select_tasks
from ..benchmark_data.task import Task
from ..common.errors import InputError
from ..common.files import remove
from ..common.schema import suggest

KINDS = dict(each.kind for each in BENCHMARKS)


def kind_of(task: Task) -> str:
    return benchmark_named(task.benchmark).kind[0]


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
    benchmark_named(task.benchmark).starting_map(
        task
    )  # a broken case is refused while the scene before it still stands
    return task, dataset and dataset.absolute()


def task_from_words(
    kind: str, words: str, folder: Path, like: Task | None = None, task_id: str = "", references: Sequence[Path] = ()
) -> Task:
    """It is written to `folder`, as a dataset of one. It starts from the world or the clip's settings of `like`."""
    remove(folder)
    benchmark = next(each for each in BENCHMARKS if each.kind[0] == kind)
    benchmark.write_words(task_id or kind, words, folder, like, references)
    return load_tasks(folder)[0]
