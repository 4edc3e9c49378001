"""Finding the dataset in whatever a user names, and loading it with the benchmark that it belongs to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..common.errors import InputError, explain_os_error
from ..common.listing import some
from ..common.progress import OnProgress, ignore_progress
from ..common.schema import suggest
from .benchmark import Benchmark
from .blenderworld.benchmark import BlenderWorld
from .code4d.benchmark import Code4d
from .code4d.starters import starter_clips
from .kit.starter_cases import starter_cases
from .names import fold
from .task import Task
from .tree import Node, open_tree
from .vwe.benchmark import Vwe

BENCHMARKS: tuple[Benchmark, ...] = (BlenderWorld(), Vwe(), Code4d())
STARTER_FOLDER = Path(__file__).parent / "starter"

# Enough for wrapping folders and a hub's cache, too little to search a whole disk.
_SEARCH_DEPTH = 4
_SEARCH_WIDTH = 8


def load_tasks(dataset: Path | None) -> list[Task]:
    """The tasks of a folder or a ZIP, in its order. None stands for the starter tasks."""
    benchmark, root = _open_dataset(dataset)
    return [*benchmark.load(root), *([*starter_cases(), *starter_clips()] if dataset in (None, STARTER_FOLDER) else ())]


def starter_thumbnail(task: Task) -> Path:
    apart = Path(__file__).parent / "thumbnails" / f"{task.task_id}.jpg"  # of those that have no folder
    return apart if apart.is_file() else STARTER_FOLDER / task.task_id / "thumbnail.jpg"


def select_tasks(tasks: Sequence[Task], task_ids: Sequence[str]) -> list[Task]:
    """The named tasks in the dataset's order, or all of them if none is named."""
    known = {fold(task.task_id): task.task_id for task in tasks}
    for task_id in task_ids:
        if fold(task_id) not in known:
            raise InputError(f"The dataset has no task {task_id!r}. {suggest(task_id, known.values())}")
    wanted = set(map(fold, task_ids)) or known.keys()
    return [task for task in tasks if fold(task.task_id) in wanted]


def of_one_benchmark(tasks: Sequence[Task], task_ids: Sequence[str]) -> list[Task]:
    """The named tasks; or if none is named, those of the first one's benchmark. Scores of two do not add up."""
    chosen = select_tasks(tasks, task_ids)
    alike = [task for task in chosen if task.benchmark == chosen[0].benchmark]
    if task_ids and len(alike) < len(chosen):
        raise InputError("Those tasks are of different benchmarks, whose scores do not add up. Take one at a time.")
    return alike


def carried_benchmark(path: Path) -> str | None:
    """The name of its benchmark, if these are submissions that have their tasks within them."""
    for benchmark in (each for each in BENCHMARKS if each.results_hold_tasks):
        top = path.parent if path.is_file() and fold(path.name) in benchmark.entry_files else path
        with suppress(InputError, OSError):
            roots = [open_tree(top)] if top.is_dir() or fold(top.suffix) == ".zip" else []
            if any(benchmark.recognises(each) for root in roots for each in (root, *_sole_folder(root))):
                return benchmark.name
    return None


def _sole_folder(root: Node) -> list[Node]:
    return inner if len(inner := root.children()) == 1 and inner[0].is_folder() else []


def describe_task(task: Task) -> dict[str, Any]:
    return {
        "task_id": task.task_id,
        "benchmark": task.benchmark,
        "modality": task.modality,
        "rubric_count": len(task.criteria),
    }


def write_task(task: Task, folder: Path, *, with_key: bool) -> None:
    benchmark_named(task.benchmark).write(task, folder, with_key=with_key)


def benchmark_named(name: str) -> Benchmark:
    return next(each for each in BENCHMARKS if each.name == name)


def verify_dataset(dataset: Path | None, on_progress: OnProgress = ignore_progress) -> dict[str, Any]:
    """Check every record and checksum. One InputError lists the problems, if there are any."""
    benchmark, root = _open_dataset(dataset)
    return benchmark.verify(root, on_progress)


def index_hashes(dataset: Path | None) -> dict[str, str | None]:
    """`dataset_sha256` and `rubrics_sha256` for a run's plan; None where the layout has no such file."""
    benchmark, root = _open_dataset(dataset)
    return benchmark.index_hashes(root)


def _open_dataset(dataset: Path | None) -> tuple[Benchmark, Node]:
    path = dataset or STARTER_FOLDER
    if not (path.is_dir() or path.is_file()):
        raise InputError(f"{path}: no such folder or file. Check the path, or fetch it with `worldwright download`.")
    if path.is_file() and any(fold(path.name) in benchmark.entry_files for benchmark in BENCHMARKS):
        path = path.parent
    for benchmark in (each for each in BENCHMARKS if path.is_file() and fold(path.suffix) in each.list_suffixes):
        return benchmark, open_tree(path.absolute().parent) / path.name
    try:
        found = _search(open_tree(path))
    except OSError as error:
        raise InputError(f"{explain_os_error(error)} Name a dataset that you may read.") from None
    if not found:
        raise InputError(
            f"{path}: holds no tasks. Name a downloaded dataset (its folder or its ZIP), "
            "a task folder with a task.json or a query.json, a folder of those, or a list of prompts."
        )
    if len(found) > 1:
        raise InputError(f"{path}: holds several datasets ({some([str(root) for _, root in found])}). Name one.")
    return found[0]


def _search(top: Node) -> list[tuple[Benchmark, Node]]:
    """The datasets nearest to `top`. An unpacked one is preferred to the ZIP that was left beside it."""
    level = [top]
    archives: list[Path] = []
    for _ in range(_SEARCH_DEPTH + 1):
        if found := [(benchmark, node) for node in level if (benchmark := _first_to_recognise(node))]:
            return found
        inner = [child for node in level for child in _places_within(node)]
        archives += [node.on_disk for node in inner if node.is_file() and node.on_disk]
        level = [node for node in inner if node.is_folder()]
    return [dataset for archive in archives for dataset in _search(open_tree(archive))]


def _first_to_recognise(node: Node) -> Benchmark | None:
    return next((each for each in BENCHMARKS if each.recognises(node)), None)


def _places_within(folder: Node) -> Iterator[Node]:
    places = [child for child in folder.children() if child.is_folder() or fold(child.name).endswith(".zip")]
    if len(places) <= _SEARCH_WIDTH:
        yield from places
