"""Evaluating many submissions into a run folder. One task's trouble is its own row, and the rest go on."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ..bridge.blender import Blender
from ..bridge.requests import Describe
from ..bridge.worker import WorkerBlender
from ..common.errors import explain
from ..common.files import write_json
from ..common.progress import OnProgress, Progress, ignore_progress
from ..judge.benchmark import Admitted
from ..judge.examiner import DEFAULT_TIMEOUT
from ..judge.result import Result
from .job import Evaluation, list_cases
from .pacing import Pacer
from .plan import describe_plan, describe_runtime
from .pool import share_out
from .reporting import write_report
from .run_folder import RunFolder
from .runner import Runner, admit
from .summary import write_summary

_TASKS_A_WORKER = 3
"""With a model judge: one renders while the others wait for answers."""
_log = logging.getLogger(__name__)

OnResult = Callable[[dict[str, Any], bool], None]
"""Hears of each task as it ends, and whether its stored result was kept."""


def dry_run(evaluation: Evaluation) -> dict[str, Any]:
    """Read every input and write the plan, without Blender."""
    evaluation, benchmark, cases = list_cases(evaluation)
    run = RunFolder(evaluation.output)
    admissions = {case.name: admit(benchmark, case) for case in cases}
    if not (run.path / "tasks").is_dir():  # the plan of a real run stays as the record of that run
        with run.claimed(resume=True):
            write_json(run.path / "plan.json", describe_plan(evaluation, benchmark, admissions))
    missing = [case.name for case in cases if not (case.obstacle or case.submission.exists())]
    return {
        "dry_run": True,
        "tasks": len(cases),
        "plan": str(run.path / "plan.json"),
        "missing_submissions": missing,
        "input_errors": [
            key for key, found in admissions.items() if isinstance(found, Result) and found.status == "error"
        ],
        "submission_inventory": {
            task_id: admitted.inventory for task_id, admitted in admissions.items() if not isinstance(admitted, Result)
        },
        "submission_errors": {
            task_id: refusal.error
            for task_id, refusal in admissions.items()
            if isinstance(refusal, Result) and task_id not in missing
        },
    }


def evaluate(
    evaluation: Evaluation,
    blenders: Sequence[Blender],
    on_progress: OnProgress = ignore_progress,
    on_result: OnResult | None = None,
) -> dict[str, Any]:
    """Returns the summary. Each result is on disk before the next task starts on its Blender."""
    evaluation, benchmark, cases = list_cases(evaluation)
    run, tasks = RunFolder(evaluation.output), {case.name: case.task for case in cases}
    with run.claimed(resume=evaluation.resume):
        info = blenders[0].ask(Describe(), timeout=DEFAULT_TIMEOUT)
        admissions: dict[str, Admitted | Result] = {}
        for case in cases:
            on_progress(Progress("Reading the submissions", len(admissions), len(cases)))
            admissions[case.name] = admit(benchmark, case)
        results: dict[str, Result] = {}
        runner = Runner(evaluation, benchmark, run, info, admissions, on_progress, results)
        spent = runner.check_judges(cases, blenders[0])
        write_json(run.path / "plan.json", describe_plan(evaluation, benchmark, admissions))
        write_json(run.path / "runtime.json", describe_runtime(info))
        with suppress(OSError):
            run.report.unlink()  # or an interruption would leave one that describes the results before

        pacer, overlaps = Pacer(), evaluation.judges and len(cases) > 1 and isinstance(blenders[0], WorkerBlender)
        at_once = len(blenders) * (_TASKS_A_WORKER if overlaps else 1)
        try:
            for result, was_kept in share_out(cases, blenders, runner.result_of, evaluation.cancellation, at_once):
                results[result.name] = result
                if result.models and not was_kept:
                    spent += result.models.spent
                if on_result:
                    on_result(result.to_json(), was_kept)
                if not was_kept:
                    pacer.now_and_then(partial(write_summary, run, benchmark, tasks, results, spent))
        finally:
            summary = write_summary(run, benchmark, tasks, results, spent)
        _try_to_report(run, on_progress)
        return summary


def _try_to_report(run: RunFolder, on_progress: OnProgress) -> None:
    try:
        write_report(run, on_progress)
    except Exception as error:  # noqa: BLE001 - the results are stored, and the caller is owed them
        _log.warning("No report was written: %s Try `worldwright report %s`.", explain(error), run.given)
