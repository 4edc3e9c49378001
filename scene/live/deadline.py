"""Stopping Python that runs too long, on the very thread that runs it.

One long call into C cannot be stopped from within. A worker is then ended from outside, and a window has to wait.
"""

import ast
import ctypes
import signal
import threading
from collections.abc import Callable
from typing import Any

from ...bridge.job import Job

CHECK = "__worldwright_check__"
"""The name under which scripts have to find `check`."""

_REPEAT_SECONDS = 0.1
_expired = threading.Event()


class Stopped(BaseException):
    """No `Exception`, so that scripts seldom catch it."""


def check(*_: Any) -> None:
    if _expired.is_set():
        raise Stopped


def make_stoppable(tree: ast.Module) -> None:
    """Begin each `except` block with a check, as a bare one would swallow `Stopped` for ever."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler):
            call = ast.Expr(ast.Call(ast.Name(CHECK, ast.Load()), [], []))
            node.body.insert(0, ast.fix_missing_locations(ast.copy_location(call, node)))


def run_within(seconds: float, job: Job[Any], work: Callable[[], None]) -> None:
    """Raises `Stopped` from wherever the work is when the time runs out or the job is cancelled."""
    watchdog = _Watchdog(seconds)
    try:
        job.on_cancel = watchdog.woken.set
        watchdog.start()
        if job.cancelled:
            raise Stopped
        work()
    finally:
        while True:
            try:
                job.on_cancel = None
                watchdog.dismiss()
                break
            except Stopped:  # it fired just as the work ended
                pass


class _Watchdog(threading.Thread):
    """It does not poll, and is gone before the call goes on, for the reason that common/hush.py gives."""

    def __init__(self, seconds: float) -> None:
        super().__init__(name="worldwright-watchdog", daemon=True)
        self.woken = threading.Event()
        self._seconds, self._watched = seconds, threading.get_ident()
        self._dismissed = threading.Event()
        # Only a signal ends a `sleep` or a wait for a child process.
        self._signals = hasattr(signal, "pthread_kill") and threading.current_thread() is threading.main_thread()
        self._handler = signal.signal(signal.SIGALRM, check) if self._signals else None

    def run(self) -> None:
        self.woken.wait(self._seconds)
        while not self._dismissed.is_set():
            _expired.set()
            self._raise_in_watched(ctypes.py_object(Stopped))
            if self._signals:
                signal.pthread_kill(self._watched, signal.SIGALRM)
            self._dismissed.wait(_REPEAT_SECONDS)

    def dismiss(self) -> None:
        self._dismissed.set()
        self.woken.set()
        if self.is_alive():
            self.join()
        if _expired.is_set():
            self._raise_in_watched(None)
            _expired.clear()
        if self._signals:
            signal.signal(signal.SIGALRM, self._handler or signal.SIG_DFL)

    def _raise_in_watched(self, exception: object) -> None:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._watched), exception)
