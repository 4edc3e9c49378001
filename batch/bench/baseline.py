"""mcp-for-blender, run from an environment of its own, as it needs an older SDK than ours."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from mcp import StdioServerParameters

from ...common.errors import InputError
from .window import private_environment

NAME = "mcp-for-blender"
OFFLINE = dict.fromkeys(
    ("DISABLE_TELEMETRY", "BLENDER_MCP_DISABLE_TELEMETRY", "MCP_DISABLE_TELEMETRY", "BLENDERMCP_NO_UPDATE_CHECK"), "1"
)
"""What keeps its server and its add-on from calling home."""

_MODULE = "mcp_for_blender"
_WAY_OUT = f"Make an environment for it: python -m venv DIR && DIR/bin/pip install {NAME}==2.1.3"
_LOCATE = f"""
import importlib.metadata, json
package = importlib.metadata.distribution({NAME!r})
print(json.dumps([package.version, str(package.locate_file("blender_mcp/bundled/addon.py"))]))
"""


@dataclass(frozen=True)
class Baseline:
    python: str
    version: str
    addon: Path

    def install_addon(self, home: Path, port: int) -> list[str]:
        """Returns the flags with which a Blender that has this home serves the add-on on that port."""
        folder = home / "scripts" / "addons"
        folder.mkdir(parents=True)
        shutil.copyfile(self.addon, folder / f"{_MODULE}.py")
        return ["--addons", _MODULE, "--python-expr", f"import bpy; bpy.context.scene.blendermcp_port = {port}"]

    def server(self, home: Path, port: int) -> StdioServerParameters:
        address = {"BLENDER_HOST": "127.0.0.1", "BLENDER_PORT": str(port)}
        return StdioServerParameters(
            command=self.python,
            args=["-I", "-c", "from blender_mcp.server import main; main()"],
            env=private_environment(home) | OFFLINE | address,
            cwd=home,
        )


def find_baseline(place: Path) -> Baseline:
    """From a virtual environment or its Python."""
    candidates = (place, place / "bin" / "python", place / "Scripts" / "python.exe")
    # Not resolved, as a virtual environment's Python is a link that leads out of it.
    python = next(filter(None, (shutil.which(str(each.absolute())) for each in candidates)), None)
    if python is None:
        raise InputError(f"{place}: neither a Python nor a virtual environment. {_WAY_OUT}")
    located = subprocess.run([python, "-I", "-c", _LOCATE], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    try:
        version, addon = json.loads(located.stdout)
    except ValueError:
        raise InputError(f"{place}: {NAME} is not installed there. {_WAY_OUT}") from None
    if not Path(addon).is_file():
        raise InputError(f"{place}: {NAME} {version} has no add-on where 2.1.3 has it. {_WAY_OUT}")
    return Baseline(python, version, Path(addon))
