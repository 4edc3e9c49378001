"""A real Blender program, and a screen for its window."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

ENTRY = str(Path(__file__).resolve().parents[2] / "__main__.py")


def blender_program():
    if not (program := os.environ.get("WORLDWRIGHT_TEST_BLENDER")):
        pytest.skip("no Blender program is named in WORLDWRIGHT_TEST_BLENDER")
    return program


@contextmanager
def virtual_screen(size="1280x800"):
    """Yields the value for DISPLAY."""
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
