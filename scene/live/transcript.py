"""What a script printed and how it failed, at a length that a model can read."""

import io
import linecache
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace
from typing import Any

_MOST_PRINTED = 20_000
_MOST_SOURCES = 200
_MOST_FRAMES = 12
_OURS = str(Path(__file__).resolve().parents[1])


class Printed(io.TextIOBase):
    """Keeps the start and the end, so that an endless loop of prints fills no memory."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._head = self._tail = ""
        self._count = 0
        self._is_over = False
        self.buffer = SimpleNamespace(write=lambda data: self.write(str(data, "utf-8", "replace")), flush=self.flush)

    def close(self) -> None:
        """A logger or a default argument may keep this stream, so from now on it writes to the one in use."""
        self._is_over = True

    def reconfigure(self, **_: Any) -> None:
        """Scripts that print Chinese ask for UTF-8 this way."""

    def write(self, text: str) -> int:
        if self._is_over and sys.stdout is not self:
            return sys.stdout.write(text)
        self._count += len(text)
        room = max(0, _MOST_PRINTED // 2 - len(self._head))
        self._head += text[:room]
        self._tail += text[room:][-_MOST_PRINTED:]
        if len(self._tail) > _MOST_PRINTED:
            self._tail = self._tail[-_MOST_PRINTED // 2 :]
        return len(text)

    def writable(self) -> bool:
        return True

    def __str__(self) -> str:
        tail = self._tail[-_MOST_PRINTED // 2 :]
        left_out = self._count - len(self._head) - len(tail)
        return self._head + (f"\n[cut: {left_out:,} characters of output are left out]\n" if left_out else "") + tail


class Sources(dict[str, str]):
    """The text of recent scripts, as a function from one may fail in a later one."""

    _count = 0

    def add(self, code: str) -> str:
        self._count += 1
        name = f"<script {self._count}>"
        self[name] = code
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        if len(self) > _MOST_SOURCES:
            oldest = next(iter(self))
            del self[oldest]
            linecache.cache.pop(oldest, None)
        return name


def line_of(error: BaseException, script: str) -> int | None:
    """The innermost line of that script on the way to the error."""
    if isinstance(error, SyntaxError) and error.filename == script:
        return error.lineno
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == script]
    return lines[-1] if lines else None


def stack_of(error: BaseException) -> str:
    """The traceback without our own frames or Blender's operator plumbing, and without its last line."""
    if isinstance(error, SyntaxError):
        return "".join(traceback.format_exception_only(error)[:-1]).rstrip()
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not (frame.filename.startswith(_OURS) or Path(frame.filename).match("bpy/ops.py"))
    ]
    if len(frames) > _MOST_FRAMES:
        frames[_MOST_FRAMES // 2 : -_MOST_FRAMES // 2] = []
    lines = "".join(traceback.StackSummary.from_list(frames).format()).splitlines()
    return "\n".join(["Traceback (most recent call last):", *(shortened(line, 240) for line in lines)])


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]} [cut: {len(text) - most:,} more characters]"
