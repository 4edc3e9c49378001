"""One task's turn in an evaluation: keeping its stored result, or making a new one."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..agent.record import FILE as RECORD_FILE
from ..bridge.blender import Blender
from ..bridge.codec import encode
from ..bridge.errors import LimitError
from ..bridge.requests import BlenderInfo
from ..common.errors import CancelledError, SubmissionError, explain
from ..common.files import fingerprint, remove, staged, write_text
from ..common.progress import OnProgress, Progress
from ..judge.benchmark import Admitted, Benchmark, Case
from ..judge.examiner import Examiner
from ..judge.models.jury import Jury
from ..judge.report.replay import AGENT
from ..judge.report.tasks import BRIEF
from ..judge.result import Result
from ..judge.store import code_hashes
from ..llm.messages import Usage
from .job import Evaluation
from .plan import JUDGING_CODE
from .run_folder import RunFolder


@dataclass(frozen=True)
class Runner:
    evaluation: Evaluation
    benchmark: Benchmark
    run: RunFolder
    info: BlenderInfo
    admissions: dict[str, Admitted | Result]
    on_progress: OnProgress
    finished: dict[str, Result]

    def check_judges(self, cases: Sequence[Case], blender: Blender) -> Usage:
        """Raises AccessError before anything is rendered. A run that may only have to replay is not held up."""
        if (jury := self._jury) is None:
            return Usage()
        for case in cases:
            if isinstance(admitted := self.admissions[case.name], Result) or self._kept(case):
                continue
            stored = self.run.stored_result(case.name)
            needs_votes = stored and stored.models and stored.models.votes < jury.choice.votes
            if (
                needs_votes
                or not jury.has_judged(case.folder)
                or (not jury.earlier and admitted.will_render(Examiner(blender)))
            ):
                self.on_progress(Progress(f"Reaching {jury.choice.name}"))
                return jury.check()
        return Usage()

    def result_of(self, case: Case, blender: Blender) -> tuple[Result, bool]:
        name = case.name
        admitted = self.admissions[name]
        if kept := self._kept(case):
            return kept, True
        key = self._inputs_key(case, admitted)
        self.run.clear_result(name)
        self.benchmark.clear_verdicts(case)
        write_text(case.folder / BRIEF, case.task.brief)  # the report shows it even where nothing can be judged
        _copy_trajectory(case)
        result = admitted if isinstance(admitted, Result) else self._judge(case, admitted, blender)
        result = replace(result, mode=self.evaluation.mode, builder=case.builder, rollout=case.rollout, inputs_key=key)
        self.run.store_result(result)
        return result, False

    @cached_property
    def _jury(self) -> Jury | None:
        if (evaluation := self.evaluation).judges is None:
            return None
        from ..mcp_server.judge_tools import open_toolbox  # only now, as it loads every tool

        earlier = [run / "tasks" for run in evaluation.earlier]
        return Jury(evaluation.judges, open_toolbox, evaluation.cancellation, earlier, evaluation.judges_blender)

    def _kept(self, case: Case) -> Result | None:
        """What a model left unanswered is asked again."""
        name, unfinished = case.name, ("error", "partial") if self._jury else ("error",)
        stored = self.run.stored_result(name)
        if stored is None or stored.status in unfinished or not _has_its_pictures(stored, case.folder):
            return None
        return stored if stored.inputs_key == self._inputs_key(case, self.admissions[name]) else None

    def _judge(self, case: Case, admitted: Admitted, blender: Blender) -> Result:
        def report(step: Progress) -> None:
            percent = f" {step.done / step.total:.0%}" if step.total else ""
            label = f"{case.name}: {step.label}{percent}"
            self.on_progress(Progress(label, len(self.finished), len(self.admissions)))

        if self._jury and self._jury.refusals:
            return _trouble(case, self._jury.refusals[0])
        listener = report if len(self.admissions) > 1 else self.on_progress
        return verdict_on(case, admitted, Examiner(blender, self.evaluation.timeout, listener), self._jury)

    def _inputs_key(self, case: Case, admitted: Admitted | Result) -> str:
        task = case.task
        return fingerprint(
            admitted.error if isinstance(admitted, Result) else admitted.inputs,
            [task.brief, task.record, task.rubric],
            encode(case.render and replace(case.render, device=None)),
            [self.info.version, self.info.build_hash, self.evaluation.mode, case.builder],
            self._jury and self._jury.inputs,
            code_hashes(*JUDGING_CODE),
        )


def admit(benchmark: Benchmark, case: Case) -> Admitted | Result:
    if case.obstacle:
        return Result.without_verdicts(case.task, "error", case.obstacle)
    try:
        admitted = benchmark.admit(case)
        _ = admitted.submission_hash, admitted.inputs  # they read whole files, which may fail too
    except Exception as error:  # noqa: BLE001 - as in `verdict_on`
        return _trouble(case, error)
    return admitted


def verdict_on(
    case: Case, admitted: Admitted, examiner: Examiner, jury: Jury | None, *, limits_fail: bool = False
) -> Result:
    try:
        return admitted.judge(examiner, jury)
    except CancelledError:
        raise
    except LimitError as error:
        return Result.without_verdicts(case.task, "failed" if limits_fail else "error", str(error))
    except Exception as error:  # noqa: BLE001 - even a fault in our own code costs only this task
        return _trouble(case, error)


def _copy_trajectory(case: Case) -> None:
    """So that the run stands alone."""
    remove(target := case.folder / AGENT)
    if case.trajectory and case.trajectory.is_file():
        others = shutil.ignore_patterns(RECORD_FILE, "*.html", ".*")
        with staged(target) as draft:
            shutil.copytree(case.trajectory.parent, draft, ignore=others)


def _trouble(case: Case, error: Exception) -> Result:
    """Whose fault it is decides the status."""
    return Result.without_verdicts(
        case.task, "failed" if isinstance(error, SubmissionError) else "error", explain(error)
    )


def _has_its_pictures(result: Result, folder: Path) -> bool:
    paths = [picture.path for picture in (*result.views, *result.images, *result.references)]
    return all((folder / path).is_file() for path in paths + [frame for clip in result.clips for frame in clip.frames])
