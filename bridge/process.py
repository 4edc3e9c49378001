"""The child process behind a worker: starting it, hearing from it, and telling how it ended."""

import contextlib
import json
import mmap
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from . import wire
from .errors import BlenderCrashedError, BlenderError, BlenderUnavailableError
from .launch import SEAT, WAY_OUT, worker_environment

MOST_GROWTH_BYTES = 1024**3
_MOST_UNMEASURED_TASKS = 50
_START_SECONDS = 120
_LOG_TAIL_BYTES = 4096
_OUTSIDE_SIGNALS = {"SIGKILL", "SIGTERM", "SIGHUP", "SIGINT"}
_OUT_OF_MEMORY_WORDS = ("alloc returns null", "bad_alloc", "MemoryError", "Cannot allocate memory")
_FLUID_SOLVER_WORDS = ("LevelsetGrid", "Manta", "manta")


class WorkerProcess:
    def __init__(self, command: list[str], seat: tuple[int, int] = (0, 1)) -> None:
        """`seat` is its number, and how many workers share this machine's GPUs."""
        self._usual_bytes, self._tasks = 0, 0
        self._scratch = tempfile.TemporaryDirectory(prefix="worldwright-", ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name) / "worker.log"
        self._messages: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        try:
            with self._log.open("wb") as log:
                self._child = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    env=worker_environment(self._scratch.name) | {SEAT: "{}/{}".format(*seat)},
                    start_new_session=True,  # Ctrl+C is for the driver, which then ends its workers
                )
        except OSError as error:
            self._scratch.cleanup()
            raise BlenderUnavailableError(f"{command[0]} did not start: {error.strerror}. {WAY_OUT}") from None
        threading.Thread(target=self._listen, name="worldwright-listener", daemon=True).start()
        try:
            if self._messages.get(timeout=_START_SECONDS) is None:
                self._refuse(command[0], self._last_words())
        except queue.Empty:
            self._refuse(command[0], f"no answer in {_START_SECONDS} s")

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def is_bloated(self) -> bool:
        """Asked between tasks. Only Linux tells its memory so simply, and elsewhere its age has to do."""
        self._tasks += 1
        try:
            resident = int(Path(f"/proc/{self._child.pid}/statm").read_bytes().split()[1]) * mmap.PAGESIZE
        except OSError:
            return self._tasks > _MOST_UNMEASURED_TASKS
        self._usual_bytes = min(self._usual_bytes or resident, resident)
        return resident > self._usual_bytes + MOST_GROWTH_BYTES

    def send(self, **message: Any) -> None:
        assert self._child.stdin is not None
        with contextlib.suppress(OSError):  # `receive` tells how it died
            wire.send(self._child.stdin, **message)

    def receive(self, seconds: float) -> dict[str, Any] | None:
        """The next message, or None if none comes in time."""
        try:
            message = self._messages.get(timeout=seconds)
        except queue.Empty:
            return None
        if message is None:
            raise self._cause_of_death()
        return message

    def end(self) -> None:
        self._child.kill()
        self._child.wait()
        assert self._child.stdin is not None
        with contextlib.suppress(OSError):
            self._child.stdin.close()
        self._scratch.cleanup()

    def _listen(self) -> None:
        assert self._child.stdout is not None
        with self._child.stdout as lines, contextlib.suppress(ValueError):  # a line cut short by a crash
            if any(line.endswith(wire.GREETING) for line in lines):
                self._messages.put({"ready": True})
                for line in lines:
                    self._messages.put(json.loads(line))
        self._messages.put(None)

    def _refuse(self, program: str, cause: str) -> None:
        self.end()
        raise BlenderUnavailableError(f"{program} did not start as a Blender ({cause}). {WAY_OUT}")

    def _cause_of_death(self) -> BlenderError:
        """Only a crash can be the scene's fault, so tell it from the deaths that are the machine's."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(timeout=5)
        status = self._child.returncode
        how = signal.Signals(-status).name if status and -status in signal.valid_signals() else f"exit status {status}"
        if how in _OUTSIDE_SIGNALS:
            return BlenderError(f"Blender was ended from outside ({how}), perhaps for lack of memory. Try again.")
        if _memory_is_capped() or any(word in self._log_tail() for word in _OUT_OF_MEMORY_WORDS):
            return BlenderError(f"Blender crashed ({how}) while short of memory. Give it more, and try again.")
        if any(word in self._log_tail() for word in _FLUID_SOLVER_WORDS):
            return BlenderError("This Blender's fluid solver is broken. Name an official build with --blender-bin.")
        return BlenderCrashedError(f"Blender crashed ({how})")

    def _log_tail(self) -> str:
        with self._log.open("rb") as log:
            log.seek(max(0, self._log.stat().st_size - _LOG_TAIL_BYTES))
            return log.read().decode(errors="replace")

    def _last_words(self) -> str:
        lines = self._log_tail().strip().splitlines()
        return next((line for line in reversed(lines) if "Error" in line), lines[-1] if lines else "it said nothing")


def _memory_is_capped() -> bool:
    """Under `ulimit -v`, as on many clusters, a failed allocation often crashes Blender without a word."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
