"""Watching processes, and a Blender that misbehaves on cue."""

import sys
import time
from pathlib import Path

_FAULTY = """#!{python} -P
import ctypes, os, pathlib, runpy, sys, time
import bpy

@bpy.app.handlers.persistent
def misbehave(*_):
    with open({log!r}, "a") as log:
        log.write(bpy.data.filepath + "\\n")
    once = pathlib.Path({log!r} + ".crashed")
    if "Crash once" in bpy.data.objects and not once.exists():
        once.touch()
        ctypes.string_at(0)
    if "Crash" in bpy.data.objects:
        ctypes.string_at(0)
    while "Hang" in bpy.data.objects and not os.environ.get("BEHAVE"):
        time.sleep(1)

bpy.app.handlers.load_post.append(misbehave)
sys.argv = [sys.argv[2], "--", "--worker"]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def faulty_blender(folder):
    """A real Blender that crashes or hangs on opening a file with an object so named, and logs what it opens."""
    program, log = folder / "python-faulty", folder / "opened.log"
    program.write_text(_FAULTY.format(python=sys.executable, log=str(log)))
    program.chmod(0o755)
    log.touch()
    return program, log


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
