"""One call of a tool, under way: its progress, its cancelling and its reply."""

import threading
import time
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from ..bridge.blender import Blender
from ..bridge.errors import JobCancelledError
from ..bridge.job import Job
from ..bridge.requests import Answer, Request
from ..common.progress import OnProgress, Progress, ignore_progress
from .reply import Reply

if TYPE_CHECKING:
    from .workshop import Workshop

_STEP_SECONDS = 600


class Call:
    """Safe to use from any thread."""

    def __init__(self, workshop: "Workshop", job_id: str, tool: str, client: str) -> None:
        self.workshop, self.job_id, self.tool, self.client = workshop, job_id, tool, client
        self.outcome: Future[Reply] = Future()
        self.progress: Progress | None = None
        self.forecast = ""
        """How long the work should take, in words, once that is known."""
        self.expected_seconds = 0.0
        self.started = time.monotonic()
        self._cancelled = threading.Event()
        self._pending: Job[Any] | None = None

    def cancel(self) -> None:
        self._cancelled.set()
        if pending := self._pending:
            pending.cancel()

    def report(self, progress: Progress) -> None:
        self.progress = progress

    def ask(self, request: Request[Answer], timeout: float = _STEP_SECONDS) -> Answer:
        """Ask the Blender that holds the scene."""
        return self.using(self.workshop.blender).ask(request, self.report, timeout)

    def using(self, blender: Blender) -> Blender:
        """That Blender, with each request to it ending when this call is cancelled."""
        return _Cancellable(blender, self)

    def _submit(
        self, blender: Blender, request: Request[Answer], on_progress: OnProgress, timeout: float | None
    ) -> Job[Answer]:
        if self._cancelled.is_set():
            raise JobCancelledError
        job = self._pending = blender.submit(request, on_progress, timeout)
        job.outcome.add_done_callback(lambda _: self._forget(job))
        if self._cancelled.is_set():
            job.cancel()
        return job

    def _forget(self, job: Job[Any]) -> None:
        if self._pending is job:
            self._pending = None


class _Cancellable(Blender):
    def __init__(self, blender: Blender, call: Call) -> None:
        self._blender, self._call = blender, call

    def submit(
        self, request: Request[Answer], on_progress: OnProgress = ignore_progress, timeout: float | None = None
    ) -> Job[Answer]:
        return self._call._submit(self._blender, request, on_progress, timeout)

    def close(self) -> None:
        self._call.cancel()
