"""Telling what each path holds, naming it and reading it."""

from collections.abc import Sequence
from pathlib import Path

from ...benchmark_data.names import is_mac_sidecar
from ...common.errors import InputError
from ...common.progress import OnProgress, Progress
from ..build_folder import BuildFolder
from .official_runs import read_official_run
from .our_runs import read_our_run
from .sources import Kind, Source, pool_tasks
from .task_folders import read_if_there
from .verdict_files import read_verdict_files, verdict_files_in

MOST_SOURCES = 50
_WAY_OUT = "Name a run of Worldwright or of the official evaluator, or a verdict file or a folder of them."


def read_sources(paths: Sequence[Path], on_progress: OnProgress) -> list[Source]:
    if not 1 <= len(paths) <= MOST_SOURCES:
        raise InputError(f"There are {len(paths)} sources to compare. Name from 1 to {MOST_SOURCES}.")
    found = dict(zip(_names(paths), map(_identify, paths), strict=True))
    sources: dict[str, Source] = {}
    for name in sorted(found, key=lambda name: found[name][1] == "verdicts"):  # those need the runs' rubrics
        on_progress(Progress("Reading the runs", len(sources), len(found)))
        path, kind = found[name]
        if kind == "verdicts":
            entries = read_verdict_files(path, pool_tasks(run for run in sources.values() if run.kind != "verdicts"))
        else:
            entries = read_our_run(path) if kind == "worldwright" else read_official_run(path)
        sources[name] = Source(name, path, kind, entries)
    return [sources[name] for name in found]


def _identify(path: Path) -> tuple[Path, Kind]:
    if path.is_file() and path.suffix.lower() == ".json":
        return path, "verdicts"
    if not path.is_dir():
        raise InputError(f"{path}: {'not a .json file' if path.exists() else 'no such file or folder'}. {_WAY_OUT}")
    if records := [path / name for name in ("plan.json", "summary.json") if (path / name).is_file()]:
        record = read_if_there(records[0])
        return path, "worldwright" if isinstance(record, dict) and "format_version" in record else "official"
    if BuildFolder(path).index():
        raise InputError(f"{path}: has no scores yet. Run `evaluate --submissions` on it, and name that one's output.")
    if verdict_files_in(path):
        return path, "verdicts"
    match [each for each in path.iterdir() if not (each.name.startswith(".") or is_mac_sidecar(each.name))]:
        case [wrapped] if wrapped.is_dir() and not wrapped.is_symlink():
            return _identify(wrapped)
    raise InputError(f"{path}: holds no plan.json, summary.json or verdicts. {_WAY_OUT}")


def _names(paths: Sequence[Path]) -> list[str]:
    """The shortest ending of each path that tells it from the others."""
    places = [path.resolve().parts for path in paths]
    names = []
    for path, parts in zip(paths, places, strict=True):
        if places.count(parts) > 1:
            raise InputError(f"{path}: is named twice. Name each source once.")
        length = 1
        while sum(other[-length:] == parts[-length:] for other in places) > 1:
            length += 1
        names.append("/".join(parts[-length:]))
    return names
