"""Rewriting a run's summary now and then, without that coming to dominate a long run."""

import time
from collections.abc import Callable

_LEAST_SECONDS, _SHARE_OF_TIME = 2, 0.02


class Pacer:
    def __init__(self) -> None:
        self._due = 0.0

    def now_and_then(self, write: Callable[[], object]) -> None:
        if (began := time.monotonic()) >= self._due:
            write()
            self._due = time.monotonic() + max(_LEAST_SECONDS, (time.monotonic() - began) / _SHARE_OF_TIME)
