"""One call of a tool, under way: its progress, its cancelling and its reply."""

import logging
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..bridge.attempts import Focus, SaveSnapshot, Snapshot
from ..bridge.blender import Blender
from ..bridge.errors import BlenderCrashedError, BlenderTimeoutError, JobCancelledError
from ..bridge.job import Job
from ..bridge.requests import Answer, Request
from ..bridge.worker import WorkerBlender
from ..common.cancelling import Cancellation
from ..common.errors import WorldwrightError, explain
from ..common.progress import OnProgress, Progress, ignore_progress, in_words
from .reply import Reply, ToolError
from .tool import Audience

if TYPE_CHECKING:
    from .attempt import Attempt
    from .folder import WorkFolder
    from .workshop import Workshop

Work = Callable[["Call"], Reply]

_STEP_SECONDS = 600
_POLL_SECONDS = 0.1
_RESTARTED = "It was restarted, with the scene as it was before this call. The names that scripts had set are gone."
_log = logging.getLogger(__name__)


@dataclass
class Logged:
    """What is kept of a call for the operator to see."""

    tool: str
    client: str
    started: float = field(default_factory=time.monotonic)
    state: Literal["running", "done", "failed"] = "running"
    seconds: float = 0
    gist: str = ""


class Call:
    """Safe to use from any thread."""

    audience: Audience = "builder"

    def __init__(self, workshop: "Workshop", job_id: str, tool: str, client: str) -> None:
        self.workshop, self.job_id, self.tool, self.client = workshop, job_id, tool, client
        self.logged = Logged(tool, client)
        self.attempt: Attempt | None = None
        """The one that it is about, where that need not be the workshop's."""
        self.is_by_hand = False
        self.is_about_shown_scene = False
        """Whichever attempt the workshop has."""
        self.outcome: Future[Reply] = Future()
        self.progress: Progress | None = None
        self.forecast = ""
        """What the work comes to and how long it should take, once that is known."""
        self.expected_seconds = 0.0
        self._is_focused = False
        self.cancellation = Cancellation()
        self._pending: Job[Any] | None = None

    @property
    def cancelled(self) -> bool:
        return self.cancellation.is_cancelled

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.logged.started

    @property
    def folder(self) -> "WorkFolder":
        return self.attempt.folder if self.attempt else self.workshop.folder

    @property
    def device(self) -> str | None:
        return self.workshop.device

    @property
    def references(self) -> list[Path]:
        return self.attempt.references if self.attempt else self.workshop.references

    @property
    def share(self) -> float | None:
        """Of the step that it is at."""
        step = self.progress
        return step.done / step.total if step and step.total else None

    @property
    def step(self) -> str:
        label, share = self.progress.label if self.progress else "Waiting for Blender", self.share
        return label if share is None else f"{label}, {share:.0%}"

    @property
    def status(self) -> str:
        """For a call that has not ended."""
        lines = (
            f"{self.tool} is running as {self.job_id}: {self.step}, after {in_words(self.seconds)}.",
            self.forecast,
            f'Call job(job_id="{self.job_id}") to wait for its result, or add cancel=true to stop it.',
        )
        return "\n".join(filter(None, lines))

    def run(self, work: Work) -> None:
        try:
            reply = work(self)
        except Exception as error:  # noqa: BLE001 - every failure is owed to the caller as a reply
            if not isinstance(error, WorldwrightError | OSError):
                _log.exception("%s failed", self.tool)
            way_out = " Check that folder, or choose another." * isinstance(error, OSError)
            reply = Reply(explain(error) + way_out, is_error=True)
        self.logged.seconds, self.logged.gist = self.seconds, reply.text[:200].partition("\n")[0]
        self.logged.state = "failed" if reply.is_error else "done"
        self.outcome.set_result(reply)

    def cancel(self) -> None:
        self.cancellation.cancel()
        if pending := self._pending:
            pending.cancel()

    def report(self, progress: Progress) -> None:
        self.progress = progress

    def ask(self, request: Request[Answer], timeout: float = _STEP_SECONDS) -> Answer:
        """Ask the Blender that holds the scene."""
        try:
            with self.alone():
                job = self._submit(self.workshop.blender, request, self.report, timeout)
            return self.workshop.blender.wait(job)
        except BlenderCrashedError as error:
            raise ToolError(f"{error}. {_RESTARTED} Try another way.") from None
        except BlenderTimeoutError:
            stuck = "Blender ran past the time limit in one step that cannot be interrupted."
            raise ToolError(f"{stuck} {_RESTARTED} Ask for less at once, or raise timeout_s.") from None

    @contextmanager
    def alone(self) -> Iterator[None]:
        """No other call's request gets in between, and this one's find its own attempt."""
        workshop = self.workshop
        with self._holding(workshop.gate, "Waiting for an evaluation in Blender to end"):
            if not (self.attempt or self.is_about_shown_scene) or self._is_focused:
                yield
                return
            workshop.blender.submit(Focus(self.attempt.attempt_id if self.attempt else None))
            self._is_focused = True
            try:
                yield
            finally:
                self._is_focused = False
                workshop.blender.submit(Focus(workshop.attempt.attempt_id if workshop.attempt else None))

    def using(self, blender: Blender) -> Blender:
        """That Blender, with each request to it ending when this call is cancelled."""
        return _Cancellable(blender, self)

    @contextmanager
    def spare_blender(self) -> Iterator[Blender]:
        """A worker for this call alone. The scene stays free for other calls, and cancelling costs it nothing."""
        with WorkerBlender(self.workshop.setup.blender_bin, launcher=self.workshop.setup.launcher) as blender:
            yield self.using(blender)

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """The scene as it is now, in a file that lasts for the while."""
        with tempfile.TemporaryDirectory(prefix="worldwright-") as folder:
            yield self.ask(SaveSnapshot(str(Path(folder) / "snapshot.blend"), may_pack=not self.is_by_hand))

    def turn_to_render(self) -> AbstractContextManager[None]:
        return self._holding(self.workshop.rendering, "Waiting for an earlier job to end or be cancelled")

    @contextmanager
    def _holding(self, lock: "threading.RLock", waiting: str) -> Iterator[None]:
        before = self.progress
        while not lock.acquire(timeout=_POLL_SECONDS):
            self.report(Progress(waiting))
            if self.cancelled:
                raise JobCancelledError
        self.progress = before
        try:
            yield
        finally:
            lock.release()

    def _submit(
        self, blender: Blender, request: Request[Answer], on_progress: OnProgress, timeout: float | None
    ) -> Job[Answer]:
        if self.cancelled:
            raise JobCancelledError
        job = self._pending = blender.submit(request, on_progress, timeout)
        job.outcome.add_done_callback(lambda _: self._forget(job))
        if self.cancelled:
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
