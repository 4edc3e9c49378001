"""Reading a file of verdicts, or a folder of them. They hold no rubric, so they borrow one from the runs."""

from collections.abc import Mapping
from pathlib import Path

from ...benchmark_data.names import fold, is_mac_sidecar
from ...common.errors import InputError
from ...common.reading import read_json
from ...judge.benchmarks import USUAL
from ...judge.blenderworld.scoring import compute_score
from ...judge.given_verdicts import GivenVerdicts, load_verdicts
from .sources import Entry, StoredTask, by_key


def verdict_files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if fold(path.suffix) == ".json" and not is_mac_sidecar(path.name))


def read_verdict_files(path: Path, known: Mapping[str, StoredTask]) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for file in verdict_files_in(path) if path.is_dir() else [path]:
        task_id = _task_of(file, known, is_alone=file == path)
        if fold(task_id) in entries:
            raise InputError(f"{file}: another file there is for the task {task_id!r} too. Keep one.")
        entries[fold(task_id)] = _entry(file, known.get(fold(task_id), StoredTask(task_id)))
    return entries


def read_given(file: Path, task: StoredTask) -> GivenVerdicts:
    criteria = [demand.id for demand in task.rubric.values()] or _ids_in(file)
    return load_verdicts(file, task.task_id, criteria, list(task.scale.meanings), task.scale.ratings)


def _task_of(file: Path, known: Mapping[str, StoredTask], *, is_alone: bool) -> str:
    match read_json(file):
        case {"task_id": str(stated)} if stated:
            return stated
    if not (is_alone and known) or fold(file.stem) in known:
        return file.stem
    if len(known) > 1:
        raise InputError(f'{file}: which of the tasks is it for? Name it <task_id>.json, or give it a "task_id".')
    return next(iter(known.values())).task_id


def _ids_in(file: Path) -> list[str]:
    match read_json(file):
        case {"rubric_scores": list(scores)}:
            return [str(score.get("id")).strip() for score in scores if isinstance(score, dict)]
    return []


def _entry(file: Path, task: StoredTask) -> Entry:
    given = read_given(file, task)
    unscored = Entry(task, "partial", verdicts=by_key(given.verdicts.values()), ratings=given.ratings)
    if not task.rubric or task.benchmark not in ("", USUAL):  # the others' scores rest on measurements too
        return unscored
    score = compute_score(
        [(demand.weight, unscored.ruling(key)) for key, demand in task.rubric.items()],
        {name: rating.score for name, rating in given.ratings.items()},
    )
    bounds = (score.score_min, score.score_max)
    return Entry(task, "partial" if score.score is None else "scored", bounds, unscored.verdicts, given.ratings)
