"""Finding the file of checks or verdicts that belongs to a task, and matching its ids with the task's."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ..benchmark_data.names import fold
from ..common.errors import InputError
from ..common.reading import read_json
from ..common.schema import suggest

FORMAT_VERSION = 1


def locate_side_files(
    source: Path | None, task_ids: Sequence[str], all_ids: Iterable[str], flag: str
) -> dict[str, Path]:
    """Each task's file: `<task_id>.json` in a folder, or the one file given, for the task that it names.

    `task_ids` are being evaluated, of the dataset's `all_ids`.
    """
    if source is None:
        return {}
    by_name = {fold(task_id): task_id for task_id in task_ids}
    if source.is_dir():
        if not holds_side_files(source, all_ids):
            raise InputError(f"{source}: no file there is named after a task. {flag} wants <task_id>.json files.")
        return {by_name[fold(path.stem)]: path for path in _json_files(source) if fold(path.stem) in by_name}
    content = read_json(source)
    stated = content.get("task_id") if isinstance(content, dict) else None
    if task_id := by_name.get(fold(str(stated or source.stem))):
        return {task_id: source}
    if stated:
        raise InputError(f"{source}: it is for the task {stated!r}, which is not being evaluated. Check {flag}.")
    if len(task_ids) > 1:
        raise InputError(f'{source}: which of the tasks is it for? Name it <task_id>.json, or give it a "task_id".')
    return {task_ids[0]: source}


def holds_side_files(folder: Path, task_ids: Iterable[str]) -> bool:
    return bool({fold(path.stem) for path in _json_files(folder)} & set(map(fold, task_ids)))


def _json_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if fold(path.suffix) == ".json")


def read_side_file(path: Path, task_id: str) -> Any:
    content = read_json(path)
    if isinstance(content, dict):
        if fold(str(stated := content.get("task_id") or task_id)) != fold(task_id):
            raise InputError(f"{path}: it says that it is for {stated!r}, not {task_id!r}. Rename or correct it.")
        if isinstance(version := content.get("format_version"), int) and version > FORMAT_VERSION:
            raise InputError(f"{path}: its format version {version} is from a newer Worldwright. Upgrade.")
    return content


def match_id(written: str, known: Iterable[str], what: str, path: Path) -> str:
    """The task's own spelling of an id. One that it lacks suggests a file meant for another task."""
    ids = list(known)
    if written in ids:
        return written
    for candidate in ids:
        if fold(candidate) == fold(written.strip()):
            return candidate
    raise InputError(f"{path}: the task has no {what} {written!r}. {suggest(written, ids)}")
