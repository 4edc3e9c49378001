"""Finding our dependencies from Blender's own Python, which has none of them. Standard library only."""

import importlib.util
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .pywin32 import find_pywin32

ROOT = Path(__file__).resolve().parents[1]
_PYTHON = f"python{sys.version_info.major}.{sys.version_info.minor}"
_NEEDED = (
    *("anthropic", "click", "filelock", "json_repair", "mcp", "openai", "PIL", "platformdirs", "pydantic"),
    *("requests", "rich", "zstandard"),
)


def provide_dependencies() -> str | None:
    """Make the dependencies importable. If that cannot be done, return what to tell the user."""
    if not _missing():
        return None
    private = Path(os.environ.get("WORLDWRIGHT_DEPS") or ROOT / ".deps") / _PYTHON
    # Compiled packages fit one version of Python, so both folders carry its name.
    for folder in (private, ROOT / ".venv" / "lib" / _PYTHON / "site-packages"):
        if folder.is_dir():
            sys.path.insert(0, str(folder))
            if not _missing():
                find_pywin32()
                return None
            sys.path.remove(str(folder))
    requirements = ROOT / "requirements" / "blender.txt"
    install = _shell([sys.executable, "-m", "pip", "install", "-U", "--target", str(private), "-r", str(requirements)])
    if importlib.util.find_spec("pip") is None:
        install = f"{_shell([sys.executable, '-m', 'ensurepip'])} && {install}"
    return f"This Python lacks {', '.join(_missing())}. Run this once, then try again:\n\n    {install}\n"


def _missing() -> list[str]:
    return [name for name in _NEEDED if importlib.util.find_spec(name) is None]


def _shell(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
