"""Which program a worker is, and what it may know of our environment."""

import importlib.util
import os
import re
import shutil
import sys
from pathlib import Path

from .errors import BlenderUnavailableError

WAY_OUT = "Name a Blender 4.2 or later with --blender-bin, or run `worldwright doctor`."

SEAT = "WORLDWRIGHT_SEAT"
_ENTRY = str(Path(__file__).resolve().parents[1] / "__main__.py")
_SECRET = re.compile(r"KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH|^(ANTHROPIC|OPENAI|JUDGE|BW)_", re.IGNORECASE)


def worker_command(blender_bin: str | None = None) -> list[str]:
    """In order: the program named, $BLENDER_BIN, the running Blender, this Python's bpy, `blender` on the PATH."""
    if named := blender_bin or os.environ.get("BLENDER_BIN"):
        if not (program := _find_program(named)):
            raise BlenderUnavailableError(f"{named}: there is no such program. {WAY_OUT}")
    elif "bpy" in sys.modules:
        program = sys.modules["bpy"].app.binary_path or sys.executable
    elif importlib.util.find_spec("bpy"):
        program = sys.executable
    elif not (program := shutil.which("blender")):
        raise BlenderUnavailableError(f"No Blender was found. {WAY_OUT}")
    if Path(program).name.lower().startswith("python"):
        return [program, "-P", _ENTRY, "--worker"]  # -P keeps our folders from shadowing top-level modules
    flags = ["--background", "--factory-startup", "--disable-autoexec", "-noaudio", "--python-exit-code", "1"]
    return [program, *flags, "--python", _ENTRY, "--", "--worker"]


def worker_environment(scratch: str) -> dict[str, str]:
    """Ours without keys, and with a temporary folder that is deleted however the worker ends."""
    kept = {name: value for name, value in os.environ.items() if not _SECRET.search(name)}
    # Our matrices are tiny, and numpy's idle threads would spin on the cores that Cycles wants.
    return {"OPENBLAS_NUM_THREADS": "1"} | kept | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch)


def own_gpus(count: int) -> list[int]:
    """Which of so many GPUs this worker takes. Several workers each have their own, as far as they go round."""
    number, workers = map(int, os.environ.get(SEAT, "0/1").split("/"))
    ways = max(min(workers, count), 1)
    return [index for index in range(count) if index % ways == number % ways]


def is_online_access_on() -> bool:
    """Only a Blender program has that setting. Its module and a plain Python count as online."""
    app = getattr(sys.modules.get("bpy"), "app", None)
    return not (app and app.binary_path) or bool(app.online_access)


def _find_program(name: str) -> str | None:
    path = Path(name).expanduser()
    if path.is_dir():  # Blender's folder, or its macOS bundle
        return shutil.which("blender", path=path) or shutil.which("Blender", path=path / "Contents" / "MacOS")
    return shutil.which(name) or shutil.which(path)
