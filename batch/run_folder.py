"""A run's folder: its lock, its plan and its results."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..benchmark_data.names import clean_path
from ..common.errors import InputError
from ..common.files import remove, write_json
from ..common.reading import read_json
from ..judge.result import NewerFormatError, Result

FORMAT_VERSION = 1
REPORT = "report.html"
_OUR_NAMES = ("plan.json", "summary.json", "results.csv", REPORT, "tasks")


@dataclass(frozen=True)
class RunFolder:
    given: Path

    @property
    def path(self) -> Path:
        return self.given.absolute()

    @property
    def report(self) -> Path:
        return self.path / REPORT

    def task_folder(self, task_id: str) -> Path:
        return self.path / "tasks" / task_id

    @contextmanager
    def claimed(self, *, resume: bool) -> Iterator[None]:
        """Hold the folder for this process, after making sure that nobody's work would be written over."""
        if self.path.is_file():
            raise InputError(f"{self.given}: is a file. Name a folder as --output.")
        self._check_contents(resume=resume)
        with locked(self.given):
            yield

    def stored_plan(self) -> dict[str, Any]:
        """The plan of a run that is to be read. Each of its `task_ids` is safe as the name of a folder."""
        path = self.path / "plan.json"
        if not path.is_file():
            cause = "holds no plan.json, so it is no run" if self.path.is_dir() else "not a folder"
            raise InputError(f"{self.given}: {cause}. Name the --output of `evaluate`.")
        plan = read_json(path)
        if not self._is_ours(plan) or not are_folder_names(plan.get("task_ids")):
            raise InputError(f"{path}: not a plan of Worldwright. Name the --output of `evaluate`.")
        return plan

    def stored_result(self, task_id: str) -> Result | None:
        path = self.task_folder(task_id) / "result.json"
        try:
            return Result.from_json(read_json(path), str(path))
        except NewerFormatError:
            raise
        except InputError:
            return None

    def clear_result(self, task_id: str) -> None:
        """Forget a result that is about to be redone, along with any half-written files of a killed run."""
        folder = self.task_folder(task_id)
        for path in (folder / "result.json", *folder.glob(".*.part*")):
            remove(path)

    def store_result(self, result: Result) -> None:
        write_json(self.task_folder(result.name) / "result.json", result.to_json())

    def _check_contents(self, *, resume: bool) -> None:
        present = [name for name in _OUR_NAMES if (self.path / name).exists()]
        if not present:
            return
        plan = read_json(self.path / "plan.json") if "plan.json" in present else None
        if not self._is_ours(plan):
            raise InputError(f"{self.given}: its {present[0]} is not from Worldwright. Choose another --output.")
        if "tasks" in present and not resume:
            raise InputError(f"{self.given}: already holds a run. Add --resume to carry it on, or choose a new folder.")

    def _is_ours(self, plan: Any) -> bool:
        if not isinstance(plan, dict) or not isinstance(version := plan.get("format_version"), int):
            return False
        if version > FORMAT_VERSION:
            raise NewerFormatError(f"{self.given}: made by a newer Worldwright (format {version}). Upgrade.")
        return True


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.absolute() / ".run.lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"{folder}: another evaluation or run is writing here. Wait for it to end.") from None
    with lock:
        yield


def are_folder_names(names: Any) -> bool:
    try:
        return isinstance(names, list) and all(
            isinstance(name, str) and "/" not in name and clean_path(name) == name for name in names
        )
    except ValueError:
        return False
