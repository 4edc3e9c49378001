"""How much an agent may spend."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

from ..common.cancelling import Cancellation
from ..common.errors import InputError
from ..common.progress import in_words
from .record import Record

MOST_CALLS = 24
"""In one turn."""
_LAST_TURNS, _LAST_SHARE = 6, 0.15


@dataclass(frozen=True)
class Limits:
    turns: int = 100
    tokens: int = 10_000_000
    """In and out, cached or not, with the critic's."""
    seconds: float = 4 * 3600
    context_tokens: int = 120_000
    """A conversation that outgrows this is handed over to a fresh one."""
    outage_seconds: float = 90
    """How long to wait for a provider before pausing."""

    def __post_init__(self) -> None:
        if not (min(self.turns, self.tokens, self.seconds, self.context_tokens) > 0 <= self.outage_seconds):
            raise InputError("The limits on turns, tokens and time have to be above 0.")

    def on_top_of(self, record: Record) -> Self:
        turns, tokens = self.turns + record.turns, self.tokens + record.usage.tokens
        return replace(self, turns=turns, tokens=tokens, seconds=self.seconds + record.seconds)

    def reached_by(self, record: Record) -> str:
        """Empty while there is some of everything left."""
        spent = {"turns": record.turns / self.turns, "tokens": record.usage.tokens / self.tokens}
        spent["time"] = record.seconds / self.seconds
        return next((f"It reached its limit on {name}." for name, share in spent.items() if share >= 1), "")

    def warning_for(self, record: Record) -> str:
        """Empty until the end is near."""
        if (turns := self.turns - record.turns) <= _LAST_TURNS:
            return f"{turns} turns are left."
        if (seconds := self.seconds - record.seconds) <= _LAST_SHARE * self.seconds:
            return f"{in_words(seconds)} are left."
        return "Your tokens are nearly spent." * (record.usage.tokens >= (1 - _LAST_SHARE) * self.tokens)


class Clock:
    """Adds working time to the record, and cancels whatever is under way when that is up."""

    def __init__(self, record: Record, limit: float, cancellation: Cancellation) -> None:
        self._record, self._limit, self._cancellation = record, limit, cancellation
        self._timer: threading.Timer | None = None
        self._read_at = 0.0

    def start(self) -> None:
        self._read_at = time.monotonic()
        left = min(self._limit - self._record.seconds, threading.TIMEOUT_MAX)
        self._timer = threading.Timer(left, self._cancellation.cancel)
        self._timer.daemon = True
        self._timer.start()

    def read(self) -> None:
        if self._timer:
            before, self._read_at = self._read_at, time.monotonic()
            self._record.seconds += self._read_at - before

    def stop(self) -> None:
        self.read()
        if self._timer:
            self._timer.cancel()
        self._timer = None

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.stop()
        try:
            yield
        finally:
            self.start()
