"""The zips that `make extension` builds, and this machine's one at work in Blender 4.2."""

import json
import re
import sys
import sysconfig
import tomllib
import zipfile
from functools import cache
from pathlib import Path, PurePosixPath

import pytest
from packaging.utils import parse_wheel_filename
from support.extension import COMPILED, PACKAGE, run_offline
from worldwright import __version__
from worldwright.cli.bootstrap import ROOT
from worldwright.tools.build_extension import blender_ext, build
from worldwright.tools.platforms import PLATFORMS, PYTHONS, this_platform
from worldwright.tools.wheels import are_downloaded, pins, unmet_requirements, wheels

SUFFIXES = {
    "linux-x64": "manylinux.*x86_64",
    "windows-x64": "win_amd64",
    "macos-arm64": "macosx.*(arm64|universal2)",
    "macos-x64": "macosx.*(x86_64|universal2)",
}
IN_BLENDER = f"""
import importlib, json, os, sys
sys.path.append(sys.argv[1])
import bpy, addon_utils

bpy.ops.extensions.package_install_files(filepath=sys.argv[2], repo="user_default", enable_on_install=True)
files = [importlib.import_module(name).__file__ for name in ("{PACKAGE}", "mcp", *{COMPILED})]
bpy.context.preferences.addons["{PACKAGE}"].preferences.output = sys.argv[3]
bpy.ops.worldwright.start_task(task_id="desk_lamp")
bpy.ops.mesh.primitive_cube_add(size=0.1)
bpy.ops.object.camera_add(location=(0, 0, 2))
bpy.context.scene.camera = bpy.context.object
bpy.ops.worldwright.evaluate()
notices = repr(sys.modules["{PACKAGE}.addon.session"].notices)
addon_utils._is_first_reset()
print("answer", json.dumps([bpy.app.version[:2], files, addon_utils._extensions_warnings_get(), notices]), flush=True)
bpy.ops.preferences.addon_disable(module="{PACKAGE}")
os._exit(0)  # the module crashes on exit once any add-on has had a property with a callback
"""


def downloaded(target):
    if not (target and are_downloaded(target)):
        pytest.skip("tests download nothing, and `make extension` has not fetched this platform's wheels")
    return target


@pytest.fixture(scope="module")
def zip_for(tmp_path_factory):
    return cache(lambda target: build(downloaded(target), tmp_path_factory.mktemp("dist")))


@pytest.mark.parametrize("target", PLATFORMS, ids=lambda target: target.name)
def test_the_lock_is_read_for_the_target_and_not_for_this_machine(target):
    for python in PYTHONS:
        names = set(pins(target, python))
        assert ("pywin32" in names) == (target.name == "windows-x64")
        assert names >= {"mcp", "pillow", "pydantic-core", "requests", "zstandard"}
        assert not names & {"bpy", "httpx2-jsfetch", "numpy"}


@pytest.mark.parametrize("target", PLATFORMS, ids=lambda target: target.name)
def test_a_zip_is_valid_and_has_its_platforms_wheels_for_both_pythons(zip_for, target):
    archive = zip_for(target)
    blender_ext("validate", archive)
    assert archive.name == f"worldwright-{__version__}-{target.name.replace('-', '_')}.zip"
    with zipfile.ZipFile(archive) as opened:
        manifest = tomllib.loads(opened.read("blender_manifest.toml").decode())
        shipped = sorted(name.removeprefix("wheels/") for name in opened.namelist() if name.endswith(".whl"))
    assert (manifest["platforms"], manifest["wheels"]) == ([target.name], [f"./wheels/{name}" for name in shipped])
    assert all(re.search(rf"-(any|{SUFFIXES[target.name]})\.whl$", name) for name in shipped)
    for python in PYTHONS:
        fitting = [name for name in shipped if re.search(rf"-(cp{python.replace('.', '')}|abi3|none)-[^-]+$", name)]
        assert sorted(parse_wheel_filename(name)[0] for name in fitting) == sorted(pins(target, python))
    # What Blender 4.2.0 installs: of each package, the wheel whose name sorts last.
    assert not any("cp313" in name for name in {name.partition("-")[0]: name for name in shipped}.values())


def test_a_zip_holds_nothing_of_the_tests_or_of_this_machine(zip_for):
    with zipfile.ZipFile(zip_for(this_platform())) as opened:
        contents = {name: opened.read(name) for name in opened.namelist() if not name.endswith((".whl", "/"))}
    assert {"__main__.py", "LICENSE", "benchmark_data/starter/desk_lamp/task.json"} <= set(contents)
    for name, content in contents.items():
        parts = PurePosixPath(name).parts
        assert parts[0] not in {"build", "dist", "docs", "tests", "tools"}, name
        assert not any(part.startswith((".", "__pycache__")) for part in parts), name
        assert not any(f"{path}/".encode() in content for path in (ROOT, Path.home())), name
    assert b"://" not in contents["requirements/blender.txt"] + contents["blender_manifest.toml"]


def test_a_gap_among_the_wheels_is_noticed_even_behind_an_extra_or_a_marker():
    target = downloaded(this_platform())
    found = [wheel for wheel in wheels(target, "3.11") if not wheel.name.startswith(("cryptography", "pywin32"))]
    [windows] = (each for each in PLATFORMS if each.name == "windows-x64")
    unmet = " ".join(unmet_requirements(found, windows.markers("3.11")))
    assert "pyjwt needs cryptography" in unmet
    assert "mcp needs pywin32" in unmet


def test_the_path_file_of_pywin32_is_read_and_no_other(tmp_path):
    (tmp_path / "win32").mkdir()
    (tmp_path / "win32" / "win32api.py").touch()
    (tmp_path / "pywin32.pth").write_text("win32\n")
    (tmp_path / "other.pth").write_text("import sys; sys.exit('another extension ran')\n")
    script = "import sys; sys.path.append(sys.argv[1]); from worldwright.cli.pywin32 import *; find_pywin32()"
    run_offline(tmp_path, sys.executable, "-P", "-c", f"{script}; import win32api", tmp_path)


@pytest.mark.slow
def test_the_zip_alone_lets_blender_4_2_evaluate(zip_for, tmp_path):
    archive, blender = zip_for(this_platform()), tmp_path / "blender"
    blender.mkdir()
    for name in ("bpy", "numpy", "numpy.libs"):  # with -S, all that this Python can see of our environment
        (blender / name).symlink_to(Path(sysconfig.get_path("platlib"), name))
    done = run_offline(tmp_path, sys.executable, "-I", "-S", "-c", IN_BLENDER, blender, archive, tmp_path / "work")
    version, files, warnings, notices = json.loads(done.stdout.partition("answer")[2].splitlines()[0])
    assert (version, warnings) == ([4, 2], {})
    assert all(file.startswith(str(tmp_path / ".config")) for file in files), files
    results = list((tmp_path / "work").rglob("evaluations/001/tasks/desk_lamp/result.json"))
    assert len(results) == 1, notices
    result = json.loads(results[0].read_text())
    assert (result["status"], len(result["views"])) == ("partial", 8)
