"""A Blender with a window that serves our tools, and that knows nothing of the user's settings or keys."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ...bridge.errors import BlenderUnavailableError
from ...bridge.launch import worker_command, worker_environment
from ...common.errors import WorldwrightError
from ...mcp_server.access import TOKEN_VARIABLE

_ENTRY = str(Path(__file__).resolve().parents[2] / "__main__.py")
_START_SECONDS = 120
_STOP_SECONDS = 10
_LAST_LINES = 6
_HOME_VARIABLES = (
    *("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "BLENDER_USER_RESOURCES"),
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"),
)


@dataclass
class Window:
    process: subprocess.Popen[bytes]
    log: Path
    port: int
    token: str

    def wait_for(self, port: int) -> None:
        """Until something in this Blender listens there."""
        ends = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < ends:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
                return
            time.sleep(0.1)
        fate = f"was not serving after {_START_SECONDS} s" if self.process.poll() is None else "ended before it served"
        raise WorldwrightError(f"Blender {fate}. {last_words(self.log)}")


def find_program(blender_bin: str | None) -> str:
    named = blender_bin or os.environ.get("BLENDER_BIN") or shutil.which("blender")
    if not named or "--background" not in (command := worker_command(named)):
        raise BlenderUnavailableError(
            "This benchmark needs a Blender program, as the bpy module has no window. Name one with --blender-bin."
        )
    return command[0]


def private_environment(home: Path) -> dict[str, str]:
    return worker_environment(str(home)) | dict.fromkeys(_HOME_VARIABLES, str(home))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def last_words(log: Path) -> str:
    lines = [line for line in log.read_text(encoding="utf-8", errors="replace").splitlines() if line.strip()]
    return "\n".join(["It last printed:", *lines[-_LAST_LINES:]]) if lines else "It printed nothing."


@contextmanager
def serving_window(program: str, home: Path, flags: Sequence[str], settings: Mapping[str, str]) -> Iterator[Window]:
    """`flags` and `settings` are further arguments and variables for Blender."""
    port, token, log = free_port(), secrets.token_urlsafe(), home / "blender.log"
    start = ["--factory-startup", "--offline-mode", "-noaudio", "--python-exit-code", "1", *flags]
    serve = ["--python", _ENTRY, "--", "serve", "--json", "--port", str(port), "--output", str(home / "work")]
    with _screen() as screen, log.open("wb") as output:
        environment = {**private_environment(home), **screen, **settings, TOKEN_VARIABLE: token}
        process = subprocess.Popen(
            [program, *start, *serve], stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment
        )
        with _ending(process):
            window = Window(process, log, port, token)
            window.wait_for(port)
            yield window


@contextmanager
def _screen() -> Iterator[dict[str, str]]:
    """Yields the variables that lead a program to a screen."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        yield {"XAUTHORITY": os.environ.get("XAUTHORITY") or str(Path.home() / ".Xauthority")}
        return
    if not shutil.which("Xvfb"):
        raise WorldwrightError("There is no screen for Blender's window. Set DISPLAY, or install Xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    with _ending(server):
        assert server.stdout is not None
        if not (number := server.stdout.readline().decode().strip()):
            raise WorldwrightError("Xvfb did not start. Set DISPLAY to a screen that Blender can use.")
        yield {"DISPLAY": f":{number}"}


@contextmanager
def _ending(process: subprocess.Popen[bytes]) -> Iterator[None]:
    with process:
        try:
            yield
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
            process.kill()
