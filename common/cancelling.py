"""Telling work on other threads to stop, at once and without its having to poll."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .errors import CancelledError


class Cancellation:
    """Safe to use from any thread."""

    def __init__(self) -> None:
        self._event = threading.Event()
        self._watchers: list[Callable[[], object]] = []

    @property
    def is_cancelled(self) -> bool:
        return self._event.is_set()

    def cancel(self) -> None:
        self._event.set()
        for watcher in list(self._watchers):
            watcher()

    def check(self) -> None:
        if self.is_cancelled:
            raise CancelledError

    def sleep(self, seconds: float) -> None:
        self._event.wait(seconds)
        self.check()

    @contextmanager
    def calling(self, watcher: Callable[[], object]) -> Iterator[None]:
        """Within the block, cancelling calls `watcher`, perhaps more than once."""
        self._watchers.append(watcher)
        try:
            if self.is_cancelled:
                watcher()
            yield
        finally:
            self._watchers.remove(watcher)

    @contextmanager
    def branch(self) -> Iterator["Cancellation"]:
        """One that is cancelled along with this one, and when the block ends."""
        branch = Cancellation()
        try:
            with self.calling(branch.cancel):
                yield branch
        finally:
            branch.cancel()
