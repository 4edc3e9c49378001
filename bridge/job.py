"""A request under way."""

import threading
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
        self._cancelled = threading.Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        """Stop at the next step. A job that has finished keeps its outcome."""
        self._cancelled.set()

    def report(self, progress: Progress) -> None:
        self.progress = progress
        self._on_progress(progress)
