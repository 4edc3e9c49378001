"""Evaluating many submissions into a run folder. One task's trouble is its own row, and the rest go on."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..bridge.blender import Blender
from ..bridge.codec import encode
from ..bridge.errors import JobCancelledError
from ..bridge.requests import BlenderInfo, Describe
from ..common.errors import SubmissionError, explain
from ..common.files import fingerprint, write_json, write_text
from ..common.progress import OnProgress, Progress, ignore_progress
from ..judge.benchmark import Admitted, Benchmark, Case
from ..judge.examiner import DEFAULT_TIMEOUT, Examiner
from ..judge.report.tasks import BRIEF
from ..judge.result import Result
from ..judge.store import code_hashes
from .job import Evaluation, list_cases
from .plan import JUDGING_CODE, describe_plan, describe_runtime
from .pool import share_out
from .reporting import write_report
from .run_folder import RunFolder
from .summary import write_summary

_SECONDS_BETWEEN_SUMMARIES = 2
_log = logging.getLogger(__name__)

OnResult = Callable[[dict[str, Any], bool], None]
"""Hears of each task as it ends, and whether its stored result was kept."""


def dry_run(evaluation: Evaluation) -> dict[str, Any]:
    """Read every input and write the plan, without Blender."""
    benchmark, cases = list_cases(evaluation)
    run = RunFolder(evaluation.output)
    admissions = {case.task.task_id: _admit(benchmark, case) for case in cases}
    if not (run.path / "tasks").is_dir():  # the plan of a real run stays as the record of that run
        with run.claimed(resume=True):
            write_json(run.path / "plan.json", describe_plan(evaluation, benchmark, admissions))
    missing = [case.task.task_id for case in cases if not (case.ambiguity or case.submission.exists())]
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
    benchmark, cases = list_cases(evaluation)
    run, tasks = RunFolder(evaluation.output), [case.task for case in cases]
    with run.claimed(resume=evaluation.resume):
        info = blenders[0].ask(Describe(), timeout=DEFAULT_TIMEOUT)
        admissions: dict[str, Admitted | Result] = {}
        for case in cases:
            on_progress(Progress("Reading the submissions", len(admissions), len(cases)))
            admissions[case.task.task_id] = _admit(benchmark, case)
        write_json(run.path / "plan.json", describe_plan(evaluation, benchmark, admissions))
        write_json(run.path / "runtime.json", describe_runtime(info))
        with suppress(OSError):
            run.report.unlink()  # or an interruption would leave one that describes the results before

        results: dict[str, Result] = {}
        runner = _Runner(evaluation, benchmark, run, info, admissions, on_progress, results)
        summarised_at = -float("inf")
        try:
            for result, was_kept in share_out(cases, blenders, runner.result_of):
                results[result.task_id] = result
                if on_result:
                    on_result(result.to_json(), was_kept)
                if not was_kept and time.monotonic() - summarised_at > _SECONDS_BETWEEN_SUMMARIES:
                    write_summary(run, benchmark, tasks, results)
                    summarised_at = time.monotonic()
        finally:
            summary = write_summary(run, benchmark, tasks, results)
        _try_to_report(run, on_progress)
        return summary


def _try_to_report(run: RunFolder, on_progress: OnProgress) -> None:
    try:
        write_report(run, on_progress)
    except Exception as error:  # noqa: BLE001 - the results are stored, and the caller is owed them
        _log.warning("No report was written: %s Try `worldwright report %s`.", explain(error), run.given)


@dataclass(frozen=True)
class _Runner:
    evaluation: Evaluation
    benchmark: Benchmark
    run: RunFolder
    info: BlenderInfo
    admissions: dict[str, Admitted | Result]
    on_progress: OnProgress
    finished: dict[str, Result]

    def result_of(self, case: Case, blender: Blender) -> tuple[Result, bool]:
        task_id = case.task.task_id
        admitted = self.admissions[task_id]
        key = self._inputs_key(case, admitted)
        stored = self.run.stored_result(task_id)
        if stored and stored.inputs_key == key and stored.status != "error" and _has_its_pictures(stored, case.folder):
            return stored, True
        self.run.clear_result(task_id)
        self.benchmark.clear_verdicts(case)
        write_text(case.folder / BRIEF, case.task.brief)  # the report shows it even where nothing can be judged
        result = admitted if isinstance(admitted, Result) else self._judge(case, admitted, blender)
        result = replace(result, mode=self.evaluation.mode, builder=self.evaluation.builder, inputs_key=key)
        self.run.store_result(result)
        return result, False

    def _judge(self, case: Case, admitted: Admitted, blender: Blender) -> Result:
        def report(step: Progress) -> None:
            percent = f" {step.done / step.total:.0%}" if step.total else ""
            label = f"{case.task.task_id}: {step.label}{percent}"
            self.on_progress(Progress(label, len(self.finished), len(self.admissions)))

        listener = report if len(self.admissions) > 1 else self.on_progress
        try:
            return admitted.judge(Examiner(blender, self.evaluation.timeout, listener))
        except JobCancelledError:
            raise
        except Exception as error:  # noqa: BLE001 - even a fault in our own code costs only this task
            return _trouble(case, error)

    def _inputs_key(self, case: Case, admitted: Admitted | Result) -> str:
        task = case.task
        return fingerprint(
            admitted.error if isinstance(admitted, Result) else admitted.inputs,
            [task.brief, task.record, task.rubric],
            encode(case.render and replace(case.render, device=None)),
            [self.info.version, self.info.build_hash, self.evaluation.mode, self.evaluation.builder],
            code_hashes(*JUDGING_CODE),
        )


def _admit(benchmark: Benchmark, case: Case) -> Admitted | Result:
    if case.ambiguity:
        return Result.without_verdicts(case.task, "error", case.ambiguity)
    try:
        admitted = benchmark.admit(case)
        _ = admitted.submission_hash, admitted.inputs  # they read whole files, which may fail too
    except Exception as error:  # noqa: BLE001 - as in `_judge`
        return _trouble(case, error)
    return admitted


def _trouble(case: Case, error: Exception) -> Result:
    """Whose fault it is decides the status."""
    return Result.without_verdicts(
        case.task, "failed" if isinstance(error, SubmissionError) else "error", explain(error)
    )


def _has_its_pictures(result: Result, folder: Path) -> bool:
    paths = [picture.path for picture in (*result.views, *result.images, *result.references)]
    return all((folder / path).is_file() for path in paths + [frame for clip in result.clips for frame in clip.frames])
