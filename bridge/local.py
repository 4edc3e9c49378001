"""The Blender that this process is."""

import queue
import threading
import traceback
from collections.abc import Callable, Generator, Mapping
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from ..common.progress import OnProgress, Progress, ignore_progress
from .blender import Blender
from .errors import BlenderError, JobCancelledError, RequestError
from .job import Job
from .requests import Answer, Request

Steps = Generator[Progress, None, Answer]
"""A long handler is a generator. Each `yield` reports progress, and is a point where it may be paused or cancelled."""

Handlers = Mapping[type[Request[Any]], Callable[[Any], Any]]

_current_job: ContextVar[Job[Any]] = ContextVar("job")


def current_job() -> Job[Any]:
    """For a handler that has to report progress, or notice a cancel, in the middle of one step."""
    return _current_job.get()


class LocalBlender(Blender):
    """A queue that any thread fills and the main thread empties, as only that one may touch `bpy`.

    Something on the main thread has to call `step`: a timer, a headless loop, or `wait`.
    """

    def __init__(self, handlers: Handlers, around: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        """Each step is taken within `around`."""
        self._handlers, self._around = handlers, around
        self._queue: queue.SimpleQueue[Job[Any]] = queue.SimpleQueue()
        self._running: tuple[Job[Any], Steps[Any]] | None = None
        self._closed = False

    def submit(
        self, request: Request[Answer], on_progress: OnProgress = ignore_progress, timeout: float | None = None
    ) -> Job[Answer]:
        job = Job(request, on_progress)
        if self._closed:
            job.outcome.set_exception(JobCancelledError())
        else:
            self._queue.put(job)
        return job

    def wait(self, job: Job[Answer]) -> Answer:
        if threading.current_thread() is threading.main_thread():
            while not job.outcome.done():
                self.step(block=True)
        return super().wait(job)

    @property
    def is_paused(self) -> bool:
        """Whether a job has begun and not ended."""
        return self._running is not None

    def step(self, *, block: bool = False, timeout: float | None = None) -> bool:
        """Take the oldest job one step further, and say whether there was one."""
        if self._running is None:
            try:
                job = self._queue.get(block, timeout)
            except queue.Empty:
                return False
            self._running = job, self._steps(job.request)
        job, steps = self._running
        token = _current_job.set(job)
        try:
            if job.cancelled or self._closed:
                steps.close()
                raise JobCancelledError
            with self._around():
                progress = next(steps)
            job.report(progress)
        except StopIteration as finished:
            job.outcome.set_result(finished.value)
        except BlenderError as error:
            job.outcome.set_exception(error)
        except Exception as error:  # noqa: BLE001 - a fault in one handler must not end the loop
            job.outcome.set_exception(RequestError(_describe_fault(job.request, error)))
        _current_job.reset(token)
        if job.outcome.done():
            self._running = None
        return True

    def interrupt(self, reason: str) -> None:
        """End a paused job now, on the main thread, as the data that it holds on to is about to be freed."""
        if self._running is not None and _current_job.get(None) is None:
            (job, steps), self._running = self._running, None
            try:
                steps.close()
            finally:
                job.outcome.set_exception(JobCancelledError(reason))

    def close(self) -> None:
        self._closed = True
        # A handler that is closing us is still running, and cannot be stepped.
        while threading.current_thread() is threading.main_thread() and not _current_job.get(None) and self.step():
            pass

    def _steps(self, request: Request[Any]) -> Steps[Any]:
        answer = self._handlers[type(request)](request)
        return (yield from answer) if isinstance(answer, Generator) else answer


def _describe_fault(request: Request[Any], error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return f"Blender failed at {type(request).__name__}: {type(error).__name__}: {str(error).strip()} ({place})."
