"""Builds the zip, installs it into an empty profile of a real Blender, and runs tests/addon inside that Blender."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from ..bridge.launch import worker_environment
from ..cli.bootstrap import ROOT
from ..common.errors import WorldwrightError
from .build_extension import build_for_this_machine

_TESTS = "tests/addon"
_PYTEST = ("iniconfig", "packaging", "pluggy", "pytest")
"""All plain Python, so this Python's copies suit Blender's too. Pygments is in the zip."""
_OUTSIDE_SETTINGS = ("BLENDER_", "PYTHON", "WORLDWRIGHT_", "XDG_")


def run_tests(arguments: list[str]) -> int:
    program = _find_blender()
    archive = build_for_this_machine()
    with tempfile.TemporaryDirectory(prefix="worldwright-", ignore_cleanup_errors=True) as scratch:
        variables = {"WORLDWRIGHT_TEST_BLENDER": program, "WORLDWRIGHT_TEST_ZIP": str(archive)}
        environment = _clean_environment(scratch) | variables
        profile = Path(scratch) / "profile"
        profile.mkdir()
        install = ["--command", "extension", "install-file", "--repo", "user_default", "--enable", str(archive)]
        environment["BLENDER_USER_RESOURCES"] = str(profile)
        if subprocess.run([program, "--offline-mode", *install], env=environment).returncode:
            raise WorldwrightError(f"{program} did not install {archive.name}. It has to be Blender 4.2 or later.")
        pytest = [sys.executable, "-P", "-W", "ignore:config.inicfg", "-m", "pytest", "-p", "pytest-blender"]
        pytest += ["--blender-executable", program, f"--confcutdir={_TESTS}", "-o", f"testpaths={_TESTS}", *arguments]
        prelude = (
            f"import os, sys; sys.path.append({str(_lend_pytest(Path(scratch)))!r}); "
            "del os.environ['BLENDER_USER_RESOURCES']"  # each Blender that a test starts has a profile of its own
        )
        blender = ["--offline-mode", "--python-exit-code", "1", "--python-expr", prelude]
        return subprocess.run([*pytest, "--", *blender], env=environment, cwd=ROOT).returncode


def _find_blender() -> str:
    named = os.environ.get("WORLDWRIGHT_TEST_BLENDER") or "blender"
    if not (program := shutil.which(named)):
        raise WorldwrightError(
            f"{named}: there is no such program. Put Blender 4.2 or later on the PATH, or name it in "
            "WORLDWRIGHT_TEST_BLENDER. On Debian, .ci/provision-blender installs one."
        )
    return str(Path(program).absolute())


def _clean_environment(scratch: str) -> dict[str, str]:
    """With no keys and no proxy, and nothing that leads to the developer's profile or packages."""
    return {
        name: value
        for name, value in worker_environment(scratch).items()
        if not (name.startswith(_OUTSIDE_SETTINGS) or name.lower().endswith("_proxy"))
    }


def _lend_pytest(scratch: Path) -> Path:
    """A folder with pytest alone, so that every other package has to come from the zip."""
    folder = scratch / "pytest"
    folder.mkdir()
    for package in map(distribution, _PYTEST):
        for name in {file.parts[0] for file in package.files or ()} - {"..", "__pycache__"}:
            (folder / name).symlink_to(str(package.locate_file(name)))
    return folder


if __name__ == "__main__":
    try:
        sys.exit(run_tests(sys.argv[1:]))
    except WorldwrightError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
