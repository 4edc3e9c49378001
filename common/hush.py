"""Keeping our event loops still for a moment.

Under `temp_override`, a Blender operator on Python 3.11 takes any thread's hold on the GIL for its own, and corrupts
the heap if another thread runs meanwhile. Our own code therefore calls no operator under an override; scripts do.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_LONGEST_SECONDS = 5
"""Clients have to be answered, even while one operator runs for minutes."""

schedulers: set[Callable[[Callable[[], None]], object]] = set()
"""For each loop, how another thread has it call a function."""
_hushing = threading.Lock()


@contextmanager
def hushed() -> Iterator[None]:
    if not _hushing.acquire(blocking=False):  # an override within an override
        yield
        return
    parked, released = threading.Semaphore(0), threading.Event()

    def park() -> None:
        parked.release()
        released.wait(_LONGEST_SECONDS)

    try:
        for schedule in list(schedulers):
            with suppress(RuntimeError):  # the loop has just closed
                schedule(park)
                parked.acquire(timeout=1)
        yield
    finally:
        released.set()
        _hushing.release()
