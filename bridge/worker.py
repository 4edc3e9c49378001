"""A Blender in a child process, which may crash, hang or be cancelled at no cost to ours."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from ..common.progress import OnProgress, Progress, ignore_progress
from . import wire
from .blender import Blender
from .codec import decode
from .errors import BlenderLostError, BlenderTimeoutError, JobCancelledError
from .job import Job
from .launch import worker_command
from .process import WorkerProcess
from .requests import Answer, Request

_POLL_SECONDS = 0.05
_CANCEL_GRACE_SECONDS = 1.0
_START_STEP_SECONDS, _MOST_LOSSES = 600, 3

Ask = Callable[[Request[Any]], Any]


class Process(Protocol):
    @property
    def alive(self) -> bool: ...

    def send(self, **message: Any) -> None: ...

    def receive(self, seconds: float) -> dict[str, Any] | None: ...

    def is_bloated(self) -> bool: ...

    def end(self) -> None: ...


class Launcher(Protocol):
    """Where one worker's processes run."""

    def launch(self) -> Process: ...

    def tidy(self) -> None:
        """Between two tasks."""

    def another(self) -> "Launcher":
        """In the same place, for a task that runs beside this one's."""


@dataclass(frozen=True)
class LocalLauncher:
    blender_bin: str | None = None
    seat: tuple[int, int] = (0, 1)

    def launch(self) -> Process:
        return WorkerProcess(worker_command(self.blender_bin), self.seat)

    def tidy(self) -> None:
        """Its files are the driver's own."""

    def another(self) -> "LocalLauncher":
        return self


class WorkerBlender(Blender):
    """Starts at the first request. After a crash, a time-out or a forced cancel, the next one finds a new Blender.

    `on_start` may make requests of each new one before anybody else does.
    """

    def __init__(
        self,
        blender_bin: str | None = None,
        on_start: Callable[[Ask], None] | None = None,
        launcher: Launcher | None = None,
    ) -> None:
        self._on_start, self._launcher = on_start, launcher or LocalLauncher(blender_bin)
        self._process: Process | None = None
        self._opening: Request[Any] | None = None
        self._courier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="worldwright-worker")
        self._closed = False

    def submit(
        self, request: Request[Answer], on_progress: OnProgress = ignore_progress, timeout: float | None = None
    ) -> Job[Answer]:
        job = Job(request, on_progress)
        try:
            self._courier.submit(self._deliver, job, timeout)
        except RuntimeError:  # closed
            job.outcome.set_exception(JobCancelledError())
        return job

    def tidy(self) -> None:
        def retire() -> None:
            self._opening = None
            self._launcher.tidy()
            if self._process and self._process.is_bloated():
                self._end_process()

        with suppress(RuntimeError):  # closed
            self._courier.submit(retire).result()

    def close(self) -> None:
        self._closed = True
        self._courier.shutdown()
        self._end_process()

    def _deliver(self, job: Job[Any], timeout: float | None) -> None:
        if job.cancelled or self._closed:
            job.outcome.set_exception(JobCancelledError())
            return
        try:
            self._exchange_despite_losses(job, timeout)
        except Exception as error:  # noqa: BLE001 - whoever waits for the job is given it
            self._end_process()  # or its answer to this request would be taken for the next one's
            job.outcome.set_exception(error)

    def _exchange_despite_losses(self, job: Job[Any], timeout: float | None) -> None:
        """On another machine, from the state that `on_start` or the last opening gives."""
        self._opening = job.request if job.request.opens else self._opening
        for losses in range(_MOST_LOSSES + 1):
            try:
                process = self._live_process()
                if losses and not self._on_start and self._opening and not job.request.opens:
                    self._ask_at_start(self._opening)
                self._exchange(process, job, timeout)
                return
            except BlenderLostError:
                if losses == _MOST_LOSSES:
                    raise
                self._end_process()

    def _exchange(self, process: Process, job: Job[Any], timeout: float | None) -> None:
        process.send(request=type(job.request).__name__, arguments=job.request)
        reply = self._await_reply(process, job, timeout)
        if "error" in reply:
            job.outcome.set_exception(wire.rebuild_error(reply["error"], reply["message"]))
        else:
            job.outcome.set_result(decode(job.request.answer_type(), reply["answer"]))

    def _ask_at_start(self, request: Request[Answer]) -> Answer:
        assert self._process is not None
        job = Job(request, ignore_progress)
        self._exchange(self._process, job, _START_STEP_SECONDS)
        return job.outcome.result()

    def _await_reply(self, process: Process, job: Job[Any], timeout: float | None) -> dict[str, Any]:
        last_heard, cancelled_at = time.monotonic(), None
        while True:
            message, now = process.receive(_POLL_SECONDS), time.monotonic()
            if message is not None:
                if "progress" not in message:
                    return message
                last_heard = now
                job.report(decode(Progress, message["progress"]))
            if job.cancelled and cancelled_at is None:
                process.send(cancel=True)
                cancelled_at = now
            # No call interrupts a render or a script, so a worker that does not stop by itself is ended.
            if self._closed or (cancelled_at is not None and now - cancelled_at > _CANCEL_GRACE_SECONDS):
                raise JobCancelledError
            if timeout is not None and now - last_heard > timeout:
                raise BlenderTimeoutError(f"Blender hung: one step took more than {timeout:g} s")

    def _live_process(self) -> Process:
        if self._process is None or not self._process.alive:
            self._end_process()
            self._process = self._launcher.launch()
            if self._on_start:
                self._on_start(self._ask_at_start)
        return self._process

    def _end_process(self) -> None:
        if self._process is not None:
            self._process.end()
            self._process = None
