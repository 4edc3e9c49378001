"""Drafting the checks of a dataset's tasks into a folder, one file a task."""

import itertools
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..benchmark_data.datasets import load_tasks, select_tasks
from ..benchmark_data.names import fold
from ..benchmark_data.task import Task
from ..common.cancelling import Cancellation
from ..common.errors import CancelledError, InputError, WorldwrightError, explain
from ..common.files import staged, write_text
from ..common.progress import OnProgress, Progress
from ..common.reading import read_json
from ..judge.checks.loading import load_checks
from ..judge.models.choice import JudgeChoice
from ..judge.models.drafting import draft_task, laid_out
from ..judge.side_files import FORMAT_VERSION
from ..llm.errors import AccessError
from ..llm.messages import Answer, Request, Usage
from ..llm.model import Model
from ..llm.providers import open_model

_AT_ONCE = 8


@dataclass
class _Row:
    task_id: str
    status: Literal["drafted", "kept", "error"] = "kept"
    file: str | None = None
    backup: str | None = None
    criteria: int = 0
    checked_criteria: int = 0
    settled_criteria: int = 0
    """Those that checks alone can pass."""
    roles: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    error: str = ""
    usage: Usage = field(default_factory=Usage)


def draft_checks(
    dataset: Path | None,
    output: Path,
    task_ids: Sequence[str],
    judges: JudgeChoice,
    force: bool,
    on_progress: OnProgress,
) -> dict[str, Any]:
    """What `checks draft --json` prints. One task's trouble is its row; a refused key is an AccessError."""
    if output.is_file():
        raise InputError(f"{output}: is a file. Name a folder as --output.")
    tasks = select_tasks(load_tasks(dataset), task_ids)
    drafter = _Drafter(open_model(judges.vision or judges.scene), output, force, judges.attempts)
    usage = Usage()
    with Cancellation().branch() as cancellation:
        if force or not all(_file_of(output, task.task_id) for task in tasks):
            on_progress(Progress(f"Reaching {drafter.model.choice.name}"))
            usage = drafter.model.check(cancellation)
            output.mkdir(parents=True, exist_ok=True)
        rows = drafter.draft_all(tasks, cancellation, on_progress)
    return {
        "format_version": FORMAT_VERSION,
        "output": str(output),
        "model": drafter.model.choice.name,
        "tasks": [asdict(row) for row in rows],
        "usage": asdict(sum((row.usage for row in rows), usage)),
    }


@dataclass(frozen=True)
class _Drafter:
    model: Model
    output: Path
    force: bool
    attempts: int

    def draft_all(self, tasks: Sequence[Task], cancellation: Cancellation, on_progress: OnProgress) -> list[_Row]:
        with ThreadPoolExecutor(_AT_ONCE, thread_name_prefix="worldwright-draft") as threads:
            try:
                pending = [threads.submit(self._row, task, cancellation) for task in tasks]
                on_progress(Progress("Drafting checks", 0, len(tasks)))
                for count, done in enumerate(as_completed(pending), 1):
                    on_progress(Progress(f"Drafted {done.result().task_id}", count, len(tasks)))
            except BaseException:
                cancellation.cancel()  # or leaving the block would wait for every answer
                raise
        return [done.result() for done in pending]

    def _row(self, task: Task, cancellation: Cancellation) -> _Row:
        cancellation.check()
        row = _Row(task.task_id, criteria=len(task.criteria))
        try:
            path = _file_of(self.output, task.task_id)
            if path is None or self.force:
                path = self._draft(task, path or self.output / f"{task.task_id}.json", row, cancellation)
            row.file, checks = str(path), load_checks(task, path)
        except (AccessError, CancelledError):
            raise
        except (WorldwrightError, OSError) as error:
            row.status, row.error = "error", explain(error)
            return row
        row.checked_criteria = sum(map(bool, checks.criteria.values()))
        row.settled_criteria = sum(any(check.settles for check in listed) for listed in checks.criteria.values())
        row.roles = list(checks.roles)
        return row

    def _draft(self, task: Task, path: Path, row: _Row, cancellation: Cancellation) -> Path:
        def ask(request: Request) -> Answer:
            answer = self.model.ask(request, cancellation)
            row.usage += answer.usage
            return answer

        _refuse_newer(path)
        draft = draft_task(task, ask, self.model.choice.name, self.attempts)
        if path.exists():
            if not self.force:  # somebody wrote it while the model was thinking
                return path
            row.backup = str(_back_up(path))
        write_text(path, laid_out(draft.content) + "\n")
        row.status, row.left_out = "drafted", draft.left_out
        return path


def _file_of(folder: Path, task_id: str) -> Path | None:
    """In any letter case, as `evaluate` finds it."""
    return next((path for path in sorted(folder.glob("*")) if fold(path.name) == fold(f"{task_id}.json")), None)


def _refuse_newer(path: Path) -> None:
    try:
        content = read_json(path)
    except InputError:  # it is not there, or is broken and may be replaced
        return
    version = content.get("format_version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(f"{path}: its format version {version} is from a newer Worldwright. Upgrade.")


def _back_up(path: Path) -> Path:
    """Never over an earlier backup, which may be the only copy of somebody's edits."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    backup = next(name for name in names if not name.exists())
    with staged(backup) as copy:
        shutil.copyfile(path, copy)
    return backup
