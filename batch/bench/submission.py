"""Evaluating one submission: all that it costs, beside a new process that only renders the same views."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...benchmark_data.datasets import STARTER_FOLDER
from ...benchmark_data.submission import open_submission
from ...bridge.diagnosis import trial_render
from ...bridge.job import Job
from ...bridge.requests import Answer, OpenFile, PlanViews
from ...bridge.views import ViewPlan
from ...bridge.worker import WorkerBlender
from ...common.progress import OnProgress, Progress
from ...judge.blenderworld.evidence import VIEWS
from ...judge.profiles import render_settings
from ..evaluating import evaluate
from ..job import Evaluation
from .comparing import Stopwatch, Timing
from .upstream import render_as_upstream

_TASK = "desk_lamp"


class _FewerViews(Stopwatch):
    """All eight are planned, and only so many rendered."""

    count = 8

    def wait(self, job: Job[Answer]) -> Answer:
        answer = super().wait(job)
        return replace(answer, views=answer.views[: self.count]) if isinstance(answer, ViewPlan) else answer


def time_submission(
    path: Path,
    profiles: Sequence[str],
    views: int,
    resolution: int | None,
    blender_bin: str | None,
    on_progress: OnProgress,
) -> list[Timing]:
    """It is judged as the answer to a starter task, whose checks stand for any."""
    submission = open_submission(path)
    with (
        tempfile.TemporaryDirectory(prefix="worldwright-") as scratch,
        _FewerViews(WorkerBlender(blender_bin)) as blender,
    ):
        blender.count, device = views, trial_render(blender).device
        submission.extract(unpacked := Path(scratch, "submission"))
        blender.ask(OpenFile(str(unpacked / submission.project)))
        planned, official = blender.ask(PlanViews()).views, render_settings("official", resolution, device=device)
        on_progress(Progress("The baseline"))
        timings = [
            render_as_upstream(unpacked / submission.project, planned, official, Path(scratch, "baseline"), blender_bin)
        ]
        for name in profiles:
            on_progress(Progress(f"The {name} profile"))
            run, settings = Path(scratch, name), render_settings(name, resolution, device=device)
            evaluation = Evaluation(
                output=run, dataset=STARTER_FOLDER, submission=path, task_ids=[_TASK], render=settings
            )
            folders = Path(scratch, "baseline"), run / "tasks" / _TASK / VIEWS
            timings.append(blender.time(name, partial(evaluate, evaluation, [blender]), timings[0], folders))
    return timings
