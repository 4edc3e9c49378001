"""Evaluating an attempt, and adding verdicts to an evaluation. Each evaluation is a run folder of its own."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..bridge.blender import Blender
from ..bridge.codec import decode
from ..bridge.views import RenderSettings
from ..common.files import remove, staged, write_json
from ..common.reading import read_json
from ..judge.result import Result
from .attempt import Attempt
from .call import Call
from .reply import ToolError
from .setup import Hearing
from .submitting import submit_attempt

SELF_JUDGED = "self-judged"
_FORMAT_VERSION = 1
_VERDICTS = "verdicts.json"


@dataclass(frozen=True)
class Scored:
    run: Path
    result: Result

    @property
    def report(self) -> Path:
        return self.run / "report.html"

    @property
    def evidence(self) -> Path:
        """The folder that the result's paths start from."""
        return self.run / "tasks" / self.result.task_id


def archive_of(attempt: Attempt) -> Path:
    """Beside those of other tasks, so that `evaluate --submissions` takes the output folder as it is."""
    return attempt.folder.path.parent / f"{attempt.task.task_id}.zip"


def evaluate_attempt(call: Call, attempt: Attempt, settings: RenderSettings) -> Scored:
    run = attempt.folder.next_evaluation()
    try:
        with call.spare_blender() as blender:
            submitted = submit_attempt(call, attempt, blender, archive_of(attempt))
            with staged(run / submitted.archive.name) as copy:
                shutil.copyfile(submitted.archive, copy)
            return _hear(call, attempt, blender, run, settings, call.client)
    except BaseException:
        remove(run)
        raise


def add_verdicts(
    call: Call, attempt: Attempt, scored: Scored, given: Mapping[str, Sequence[Mapping[str, Any]]]
) -> Scored:
    """`given` holds the lists of a verdict file. Nothing is rendered again."""
    path = scored.run / _VERDICTS
    stored = read_json(path) if path.is_file() else {}
    merged = {
        kind: list({entry["id"]: entry for entry in (*stored.get(kind, ()), *given.get(kind, ()))}.values())
        for kind in ("rubric_scores", "dimension_scores")
    }
    write_json(path, {"format_version": _FORMAT_VERSION, **merged})
    settings = decode(RenderSettings, read_json(scored.run / "plan.json")["render"])
    is_own = any(entry["judge"].startswith(SELF_JUDGED) for entries in merged.values() for entry in entries)
    with call.spare_blender() as blender:
        return _hear(call, attempt, blender, scored.run, settings, scored.result.builder or "", self_judged=is_own)


def stored_evaluations(attempt: Attempt) -> list[Scored]:
    """Oldest first."""
    paths = {run: run / "tasks" / attempt.task.task_id / "result.json" for run in attempt.folder.evaluations()}
    return [Scored(run, Result.from_json(read_json(path), str(path))) for run, path in paths.items() if path.is_file()]


def last_evaluation(attempt: Attempt) -> Scored:
    if not (stored := stored_evaluations(attempt)):
        raise ToolError("This attempt has not been evaluated. Call evaluate first.")
    return stored[-1]


def _hear(
    call: Call,
    attempt: Attempt,
    blender: Blender,
    run: Path,
    settings: RenderSettings,
    builder: str,
    self_judged: bool = False,
) -> Scored:
    setup, task = call.workshop.setup, attempt.task
    hearing = Hearing(
        task=task,
        dataset=attempt.dataset,
        checks=call.workshop.checks_for(task),
        submission=run / f"{task.task_id}.zip",
        verdicts=run / _VERDICTS if (run / _VERDICTS).is_file() else None,
        output=run,
        render=settings,
        mode=setup.mode,
        builder=builder,
        self_judged=self_judged,
    )
    return Scored(run, call.workshop.judge(hearing, blender, call.report))
