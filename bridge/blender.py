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

    @abstractmethod
    def close(self) -> None:
        """Cancel whatever is queued or running, and refuse what comes later."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
