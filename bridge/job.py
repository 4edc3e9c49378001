"""A request under way."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic

from ..common.progress import OnProgress, Progress
from .requests import Answer, Request


class Job(Generic[Answer]):
    """Progress, cancelling and the outcome of one request. Safe to use from any thread."""

    def __init__(self, request: Request[Answer], on_progress: OnProgress) -> None:
        self.request = request
        self.outcome: Future[Answer] = Future()
        self.progress: Progress | None = None
        self._on_progress = on_progress
        self.on_cancel: Callable[[], None] | None = None
        """For a handler that can stop in the middle of a step."""
        self._cancelled = threading.Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        """Stop at the next step. A job that has finished keeps its outcome."""
        self._cancelled.set()
        if on_cancel := self.on_cancel:
            on_cancel()

    def report(self, progress: Progress) -> None:
        self.progress = progress
        self._on_progress(progress)
