"""Evaluating an attempt, and adding verdicts to an evaluation. Each evaluation is a run folder of its own."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from ..bridge.views import RenderSettings
from ..common.errors import InputError
from ..common.files import remove, staged, write_json
from ..common.reading import read_json
from ..judge.result import Result
from .attempt import Attempt
from .call import Call
from .connections import models_of, reach
from .crafts import craft_of
from .folder import WorkFolder
from .live import LiveScene
from .reply import ToolError
from .setup import Amendment, Hearing

SELF_JUDGED = "self-judged"
PERSON = "person"
_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Scored:
    run: Path
    result: Result
    made: datetime

    @classmethod
    def of(cls, run: Path, result: Result) -> Self:
        return cls(run, result, datetime.fromtimestamp((run / "plan.json").stat().st_mtime))

    @property
    def number(self) -> int:
        return int(self.run.name)

    @property
    def report(self) -> Path:
        return self.run / "report.html"

    @property
    def has_verdicts(self) -> bool:
        """An error may have come after some were finished."""
        result = self.result
        return not result.error or result.models is not None or any(each.judge for each in result.criteria)

    @property
    def evidence(self) -> Path:
        """The folder that the result's paths start from."""
        return self.run / "tasks" / self.result.task_id


def archive_of(attempt: Attempt) -> Path:
    """Beside those of other tasks, so that `evaluate --submissions` takes the output folder as it is."""
    return attempt.folder.path.parent / f"{attempt.task.task_id}.zip"


def evaluate_attempt(call: Call, attempt: Attempt, settings: RenderSettings, *, in_window: bool = False) -> Scored:
    """In a worker; or `in_window`, while other calls wait. Either way a worker packs the submission."""
    workshop, run = call.workshop, attempt.folder.next_evaluation()
    judges = workshop.setup.judges if call.is_by_hand else workshop.clients_judges
    for choice in models_of(judges):
        reach(choice, is_online=workshop.setup.is_online)
    checks, submission = workshop.checks_for(attempt), run / archive_of(attempt).name
    craft = craft_of(attempt.task)
    in_window &= craft.is_judged_as_it_stands
    try:
        with ExitStack() as held, ExitStack() as packer:
            if in_window:
                held.enter_context(call.alone())
            worker = packer.enter_context(call.spare_blender())
            craft.pack(call, attempt, worker, archive_of(attempt))
            with staged(submission) as copy:
                shutil.copyfile(archive_of(attempt), copy)
            if in_window and judges is None:
                packer.close()
            hearing = Hearing(
                task=attempt.task,
                dataset=attempt.dataset,
                checks=checks,
                assets=workshop.setup.assets,
                submission=submission,
                output=run,
                render=settings,
                mode=workshop.setup.mode,
                builder=None if call.is_by_hand else call.client,
                judges=judges,
                earlier=[each for each in attempt.folder.evaluations() if each != run],
                judges_blender=worker,
                cancellation=call.cancellation,
            )
            blender = LiveScene(call.using(workshop.blender)) if in_window else worker
            result = workshop.judge.hear(hearing, blender, call.report)
            if result.models:
                workshop.spend(result.models.spent)
            return Scored.of(run, result)
    except BaseException:
        remove(run)
        raise
    finally:
        workshop.judgements += 1


def add_verdicts(
    call: Call, attempt: Attempt, scored: Scored, given: Mapping[str, Sequence[Mapping[str, Any]]]
) -> Scored:
    """`given` holds the lists of a verdict file, where a score of None takes a verdict back. It needs no Blender."""
    with call.workshop.marking:
        if not scored.evidence.is_dir():
            call.workshop.judgements += 1
            raise ToolError(f"{scored.run} is gone, and that evaluation with it. Evaluate again.")
        path = scored.run / "verdicts.json"
        stored, merged = read_json(path) if path.is_file() else {}, {}
        for kind in ("rubric_scores", "dimension_scores"):
            by_id = {entry["id"]: entry for entry in (*stored.get(kind, ()), *given.get(kind, ()))}
            merged[kind] = [entry for entry in by_id.values() if entry["score"] is not None]
        write_json(path, {"format_version": _FORMAT_VERSION, **merged})
        is_own = any(entry["judge"].startswith(SELF_JUDGED) for entries in merged.values() for entry in entries)
        try:
            result = call.workshop.judge.amend(Amendment(attempt.task, scored.run, path, is_own))
        except InputError:  # a verdict that was refused would have every later one refused with it
            write_json(path, {"format_version": _FORMAT_VERSION, **stored})
            raise
        call.workshop.judgements += 1
        return Scored.of(scored.run, result)


def stored_evaluations(folder: WorkFolder) -> list[Scored]:
    """Oldest first."""
    paths = (path for run in folder.evaluations() for path in run.glob("tasks/*/result.json"))
    return [Scored.of(path.parents[2], Result.from_json(read_json(path), str(path))) for path in paths]


def last_evaluation(attempt: Attempt) -> Scored:
    if not (stored := stored_evaluations(attempt.folder)):
        raise ToolError("This attempt has not been evaluated. Call evaluate first.")
    return stored[-1]
