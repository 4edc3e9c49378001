"""Asking several things at once."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def started(work: Callable[[], T]) -> Future[T]:
    """On a daemon thread, as Blender has to be able to quit meanwhile. `llm` limits how many ask at once."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:  # noqa: BLE001 - it is raised where the result is taken
            outcome.set_exception(error)

    threading.Thread(target=run, name="worldwright-judge", daemon=True).start()
    return outcome


def together(works: Sequence[Callable[[], T]]) -> list[T]:
    """All run to their end even if one fails, as their answers are paid for and worth keeping."""
    outcomes = [started(work) for work in works]
    for outcome in outcomes:
        outcome.exception()
    return [outcome.result() for outcome in outcomes]
