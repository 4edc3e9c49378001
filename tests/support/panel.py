"""The extension in a real window, driven from outside as an artist would drive it."""

import ast
import os
import subprocess
import time
from contextlib import contextmanager
from multiprocessing.connection import Client
from pathlib import Path

from PIL import ImageGrab

from .extension import built_zip, install
from .processes import wait_until
from .serving import environment
from .windows import blender_program

CHECKOUT = Path(__file__).resolve().parents[2]
_PUPPET = Path(__file__).with_name("puppet.py")


class Window:
    def __init__(self, connection, display, log):
        self._connection, self.display, self.log = connection, display, log

    def run(self, code):
        """Runs on Blender's main thread, and returns the last expression's value.

        `ww` is the extension's package, `session` its `addon.session`, and names persist. Operators find the viewport.
        """
        self._connection.send(code)
        assert self._connection.poll(120), "Blender does not answer"
        failure, value = self._connection.recv()
        assert failure is None, failure
        return ast.literal_eval(value)

    def press(self, operator, **arguments):
        """As its button would, with its undo step."""
        return self.run(f"bpy.ops.{operator}('INVOKE_DEFAULT', True, **{arguments!r})")

    def wait_until(self, condition, seconds=120):
        wait_until(lambda: self.run(f"bool({condition})"), seconds)

    def settle(self):
        """Until the panel has nothing under way, and has been drawn so."""
        for _ in range(2):
            self.wait_until("not session.activities()")
            self.run("redraw()")
            time.sleep(0.3)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=os.environ | {"DISPLAY": self.display}, check=True)

    def key(self, keys):
        """With the pointer over the viewport."""
        x, y, width, height = self.run("rectangle('WINDOW')")
        self.xdotool("mousemove", x + width // 3, y + height // 2, "sleep", 0.1, "mousemove_relative", 2, 2)
        self.xdotool("sleep", 0.2, "key", keys, "sleep", 0.3)

    def open_sidebar(self):
        self.run("viewport().spaces.active.show_region_ui = True")
        self.wait_until("choose_tab()")
        self.settle()

    def screenshot(self, path=None, *, sidebar_only=True):
        self.run("redraw()")
        time.sleep(0.7)
        x, y, width, height = self.run("rectangle('UI')")
        picture = ImageGrab.grab((x, y, x + width, y + height) if sidebar_only else None, xdisplay=self.display)
        if path:
            picture.save(path)
        return picture


@contextmanager
def open_window(home, display, *, size=(1280, 800), installed=None):
    """The extension is the checkout itself, or the zip, `installed` in that home. Fails on any traceback.

    Unless told, it is the zip under `make test-blender`, and the checkout otherwise.
    """
    if installed is None:
        installed = "WORLDWRIGHT_TEST_ZIP" in os.environ
    if installed and not any(home.glob(".config/blender/*/extensions/user_default/worldwright")):
        install(built_zip(), home)
    log, address = home / "blender.log", f"\0worldwright-test-{os.getpid()}-{time.monotonic_ns()}"
    variables = {
        "DISPLAY": display,
        "PUPPET_ADDRESS": address[1:],
        "PUPPET_CHECKOUT": "" if installed else str(CHECKOUT),
    }
    command = [blender_program(), "--window-geometry", 0, 0, *size, "--python", _PUPPET]
    with log.open("w") as output:
        process = subprocess.Popen(
            list(map(str, command)),
            env=environment(home) | variables,
            cwd=home,
            stdout=output,
            stderr=output,
        )
    try:
        wait_until(lambda: "puppet is ready" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        with Client(address, authkey=b"puppet") as connection:
            yield Window(connection, display, log)
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in log.read_text(), log.read_text()
