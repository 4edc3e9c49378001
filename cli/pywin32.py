"""On Windows the MCP SDK imports pywin32, whose modules are found only through a `.pth` file.

Python reads such files in its own site-packages alone: not in Blender's folder of wheels, nor in our `.deps`.
"""

import importlib.util
import site
import sys
from pathlib import Path

_PATH_FILE = "pywin32.pth"


def find_pywin32() -> None:
    """Read that one file. The folder is shared with other extensions, whose `.pth` files are not ours to run."""
    folder = next((entry for entry in sys.path if Path(entry, _PATH_FILE).is_file()), None)
    if folder and importlib.util.find_spec("win32api") is None:
        site.addpackage(folder, _PATH_FILE, None)
