"""The one thread on which every call to a model is made, so that they share a limit and any can be dropped at once."""

import asyncio
import concurrent.futures
import os
import threading
from collections.abc import Coroutine
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from ..common import hush
from ..common.cancelling import Cancellation
from ..common.errors import CancelledError
from .errors import AccessError

LIMIT_VARIABLE = "WORLDWRIGHT_MODEL_CALLS"
USUAL_LIMIT = 8
T = TypeVar("T")
_opening = threading.Lock()


@dataclass(frozen=True)
class Switchboard:
    loop: asyncio.AbstractEventLoop
    lines: asyncio.Semaphore
    """One is held for as long as a request is out."""

    def wait_for(self, call: Coroutine[Any, Any, T], cancellation: Cancellation) -> T:
        outcome = asyncio.run_coroutine_threadsafe(call, self.loop)
        try:
            with cancellation.calling(outcome.cancel):
                return outcome.result()
        except concurrent.futures.CancelledError:
            raise CancelledError from None
        finally:
            outcome.cancel()  # after Ctrl-C too


def switchboard() -> Switchboard:
    with _opening:
        return _open(os.getpid())  # a forked trainer inherits the loop, but not its thread


@cache
def _open(process: int) -> Switchboard:
    limit = os.environ.get(LIMIT_VARIABLE, "").strip() or str(USUAL_LIMIT)
    if not limit.isdecimal() or int(limit) < 1:
        raise AccessError(f"${LIMIT_VARIABLE} is {limit!r}. Make it a whole number from 1 up, or unset it.")
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="worldwright-models", daemon=True).start()
    hush.schedulers.add(loop.call_soon_threadsafe)
    return Switchboard(loop, asyncio.Semaphore(int(limit)))
