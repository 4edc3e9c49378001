"""Judging the scene in the window itself, in place of the submission that was just made of it."""

from dataclasses import replace
from typing import Any

from ..bridge.blender import Blender
from ..bridge.facts import Facts
from ..bridge.job import Job
from ..bridge.requests import Answer, MeasureScene, OpenFile, Request
from ..common.progress import OnProgress, ignore_progress


class LiveScene(Blender):
    """A Blender for a judge, in which the file that it asks for is open already."""

    def __init__(self, window: Blender) -> None:
        self._window = window

    def submit(
        self, request: Request[Answer], on_progress: OnProgress = ignore_progress, timeout: float | None = None
    ) -> Job[Answer]:
        if isinstance(request, OpenFile):
            job: Job[Any] = Job(request, on_progress)
            job.outcome.set_result([])
            return job
        alone: Request[Any] = MeasureScene(alone=True) if isinstance(request, MeasureScene) else request
        return self._window.submit(alone, on_progress, timeout)

    def wait(self, job: Job[Answer]) -> Answer:
        answer: Any = self._window.wait(job)
        return as_submitted(answer) if isinstance(answer, Facts) else answer

    def close(self) -> None:
        """The window is not ours to close."""


def as_submitted(facts: Facts) -> Any:
    """Submitting takes along every file that can be found."""
    files = [replace(file, state="packed") if file.state == "found" else file for file in facts.external_files]
    return replace(facts, external_files=files)
