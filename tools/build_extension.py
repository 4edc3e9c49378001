"""Builds the extension with its wheels: one zip for each platform."""

import argparse
import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..cli.bootstrap import ROOT
from ..common.errors import WorldwrightError
from .platforms import PLATFORMS, PYTHONS, Platform, this_platform
from .wheels import substitutes, wheels

DIST = ROOT / "dist"


def build(target: Platform, output: Path = DIST) -> Path:
    with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch:
        bare, stage = Path(scratch) / "bare.zip", Path(scratch) / "stage"
        # Staged from a first build, so that the manifest alone says which of the checkout's files are shipped.
        blender_ext("build", "--source-dir", ROOT, "--output-filepath", bare)
        shutil.unpack_archive(bare, stage)
        _add_wheels(stage, target)
        blender_ext("build", "--source-dir", stage, "--output-dir", scratch, "--split-platforms")
        [built] = set(Path(scratch).glob("*.zip")) - {bare}
        blender_ext("validate", built)
        output.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(built, output / built.name))


def build_for_this_machine() -> Path:
    return build(_this_machine())


def blender_ext(*arguments: str | Path) -> None:
    """Blender's own tool for extensions, which the bpy wheel has and which runs without Blender."""
    if not (spec := importlib.util.find_spec("bpy")) or not spec.origin:
        raise WorldwrightError("This Python has no bpy, whose tools build the extension. Use `make extension`.")
    tool = next(Path(spec.origin).parent.glob("*/scripts/addons_core/bl_pkg/cli/blender_ext.py"))
    done = subprocess.run([sys.executable, tool, *arguments], capture_output=True, text=True)
    if done.returncode:
        raise WorldwrightError(f"Blender refuses the extension:\n{done.stdout}{done.stderr}")


def _add_wheels(stage: Path, target: Platform) -> None:
    named = {_shipped_name(wheel): wheel for python in PYTHONS for wheel in wheels(target, python)}
    (stage / "wheels").mkdir()
    for name, wheel in named.items():
        shutil.copy(wheel, stage / "wheels" / name)
    listed = json.dumps([f"./wheels/{name}" for name in sorted(named)], indent=4)
    manifest = stage / "blender_manifest.toml"
    keys, tables = manifest.read_text(encoding="utf-8").split("\n[", 1)
    manifest.write_text(f'{keys}\nplatforms = ["{target.name}"]\nwheels = {listed}\n\n[{tables}', encoding="utf-8")


def _shipped_name(wheel: Path) -> str:
    """The first releases of Blender 4.2 ignore a wheel's Python, and of two they take the one whose name sorts last.

    A build tag, which means nothing to later releases, sorts the wheels for a newer Python before those for 3.11.
    """
    package, version, *tags = wheel.name.split("-")
    is_for_newer = len(tags) == 3 and tags[0] in {f"cp{python.replace('.', '')}" for python in PYTHONS[1:]}
    return "-".join([package, version, "0", *tags]) if is_for_newer else wheel.name


def _this_machine() -> Platform:
    if not (target := this_platform()):
        raise WorldwrightError(f"This machine is none of {', '.join(each.name for each in PLATFORMS)}.")
    return target


def main() -> None:
    parser = argparse.ArgumentParser(prog="make extension ARGS=", description=__doc__)
    parser.add_argument("--this-platform", action="store_true", help="build only the zip for this machine")
    try:
        targets = [_this_machine()] if parser.parse_args().this_platform else PLATFORMS
        with ThreadPoolExecutor() as threads:
            for target, built in zip(targets, threads.map(build, targets), strict=True):
                print(f"{built.relative_to(ROOT)}  {built.stat().st_size / 1e6:.1f} MB")
                for sentence in substitutes(target):
                    print(f"  {sentence}")
    except WorldwrightError as error:
        parser.exit(2, f"Error: {error}\n")


if __name__ == "__main__":
    main()
