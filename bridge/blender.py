"""The interface that a Blender in this process and a Blender in another one share."""

from abc import ABC, abstractmethod
from typing import Self

from ..common.progress import OnProgress, ignore_progress
from .job import Job
from .requests import Answer, Request


class Blender(ABC):
    """Answers requests one at a time, in the order they came."""

    @abstractmethod
    def submit(
        self, request: Request[Answer], on_progress: OnProgress = ignore_progress, timeout: float | None = None
    ) -> Job[Answer]:
        """Queue a request. `timeout` is the longest that one step may take, and only a worker can enforce it."""

    def wait(self, job: Job[Answer]) -> Answer:
        """The job's answer, or its `BlenderError`."""
        return job.outcome.result()

    def ask(
        self, request: Request[Answer], on_progress: OnProgress = ignore_progress, timeout: float | None = None
    ) -> Answer:
        return self.wait(self.submit(request, on_progress, timeout))

    def rest(self) -> None:  # noqa: B027 - only a lent one has anything to do
        """Say that it will seldom be needed for the rest of this task."""

    def tidy(self) -> None:  # noqa: B027 - only a worker has anything to do
        """Between two tasks. Whatever it had open may be lost."""

    @abstractmethod
    def close(self) -> None:
        """Cancel whatever is queued or running, and refuse what comes later."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
