"""A run's folder: its lock, its plan and its results."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from ..common.errors import InputError
from ..common.files import remove, write_json
from ..common.reading import read_json
from ..judge.result import NewerFormatError, Result

FORMAT_VERSION = 1
_OUR_NAMES = ("plan.json", "summary.json", "results.csv", "tasks")


@dataclass(frozen=True)
class RunFolder:
    given: Path

    @property
    def path(self) -> Path:
        return self.given.absolute()

    def task_folder(self, task_id: str) -> Path:
        return self.path / "tasks" / task_id

    @contextmanager
    def claimed(self, *, resume: bool) -> Iterator[None]:
        """Hold the folder for this process, after making sure that nobody's work would be written over."""
        if self.path.is_file():
            raise InputError(f"{self.given}: is a file. Name a folder as --output.")
        self._check_contents(resume=resume)
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / ".run.lock").acquire(blocking=False)
        except Timeout:
            raise InputError(f"{self.given}: another evaluation is writing here. Wait for it to end.") from None
        with lock:
            yield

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
        write_json(self.task_folder(result.task_id) / "result.json", result.to_json())

    def _check_contents(self, *, resume: bool) -> None:
        present = [name for name in _OUR_NAMES if (self.path / name).exists()]
        if not present:
            return
        plan = read_json(self.path / "plan.json") if "plan.json" in present else None
        if not isinstance(plan, dict) or not isinstance(version := plan.get("format_version"), int):
            raise InputError(f"{self.given}: its {present[0]} is not from Worldwright. Choose another --output.")
        if version > FORMAT_VERSION:
            raise NewerFormatError(f"{self.given}: made by a newer Worldwright (format {version}). Upgrade.")
        if "tasks" in present and not resume:
            raise InputError(f"{self.given}: already holds a run. Add --resume to carry it on, or choose a new folder.")
