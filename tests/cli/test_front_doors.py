"""The ways in: the command, the Python interface, a real Blender's own Python, and the manifest."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import worldwright as package
from support.cli import worldwright, worldwright_json
from support.scenes import BOTTLE

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def bottle(build, tmp_path_factory):
    script = BOTTLE + "bpy.data.objects['Pump'].name = '[bold]泵\\x1b[2J'"
    return build(script, tmp_path_factory.mktemp("scene") / "瓶 子.blend")


@pytest.fixture
def real_blender():
    if not (program := os.environ.get("WORLDWRIGHT_TEST_BLENDER") or shutil.which("blender")):
        pytest.skip("there is no Blender program; WORLDWRIGHT_TEST_BLENDER names one")

    def run(*arguments, **env):
        command = [program, "-b", "--python", ROOT / "__main__.py", "--", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | env)

    run.program = program
    return run


def test_inspect_gives_people_a_digest_in_which_names_are_only_text(bottle):
    printed = worldwright("inspect", bottle).stdout
    assert all(words in printed for words in ("40 × 50 × 150 mm", "turns 360° about Z at 180°/s, loops", "[bold]泵"))
    assert "\x1b" not in printed


def test_views_writes_eight_pictures_and_their_cameras(bottle, tmp_path):
    report = worldwright_json("views", bottle, "--output", tmp_path, "--profile", "draft", "--resolution", 32)
    assert sorted(path.name for path in tmp_path.glob("*.png")) == sorted(view["file"] for view in report["views"])
    assert (len(report["views"]), report) == (8, json.loads((tmp_path / "views.json").read_text()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["inspect", "nowhere.blend"], "nowhere.blend: no such file"),
        (["inspect", __file__], "ZIP"),
        (["views", "x.blend", "--output", "out", "--samples", "0"], "from 1 to"),
        (["evaluate", "--output", "out"], "--submission"),
        (["evaluate", "--output", "out", "--submissions", "nowhere"], "not a folder"),
        (["evaluate", "--output", "out", "--submissions", ".", "--task-id", "desk_lam"], "Did you mean 'desk_lamp'?"),
        (["evaluate", "--output", "out", "--submissions", ".", "--blender-bin", "nothing"], "no such program"),
        (["evaluate", "--colour"], "--colour"),
    ],
)
def test_bad_input_is_a_line_and_status_2_with_or_without_json(tmp_path, arguments, message):
    done = worldwright(*arguments, "--json", status=2, cwd=tmp_path)
    assert message in done.stderr
    assert message in json.loads(done.stdout)["error"]


def test_doctor_tries_a_render_or_says_how_to_get_a_blender():
    healthy = worldwright_json("doctor")
    assert (healthy["ok"], healthy["checks"][-1]["name"]) == (True, "Cycles")
    printed = worldwright("doctor", "--blender-bin", "nothing", status=2).stdout
    assert "To mend Blender" in printed
    assert "blender.org" in printed


def test_everything_but_scene_imports_without_bpy():
    script = """
import importlib, pkgutil, sys, worldwright
assert not {"bpy", "pydantic"} & set(sys.modules)
sys.modules["bpy"] = sys.modules["numpy"] = None
for layer in ("cli", "batch", "judge", "bridge", "benchmark_data", "common"):
    package = importlib.import_module(f"worldwright.{layer}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if not any(each in module.name for each in (".comparing.", "harbor.agent", ".verl.")):
            importlib.import_module(module.name)
print(len(importlib.import_module("worldwright.api").tasks()))
"""
    assert int(subprocess.check_output([sys.executable, "-P", "-c", script])) >= 1


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    tops = [path.parent for path in ROOT.glob("*/__init__.py")]
    found = {
        ".".join(("worldwright", *path.parent.relative_to(ROOT).parts))
        for top in tops
        for path in top.rglob("__init__.py")
    }
    assert set(listed) == found | {"worldwright"}


def test_the_manifest_passes_blenders_validator():
    [home] = importlib.util.find_spec("bpy").submodule_search_locations
    validator = next(Path(home).parents[3 if "modules" in home else 0].rglob("bl_pkg/cli/blender_ext.py"))
    subprocess.run([sys.executable, validator, "validate", ROOT], check=True)
    assert tomllib.loads((ROOT / "blender_manifest.toml").read_text())["version"] == package.__version__


@pytest.mark.slow
def test_evaluate_runs_under_a_real_blender(real_blender, bottle, tmp_path):
    options = ("--submission", bottle, "--task-id", "desk_lamp", "--resolution", 32, "--samples", 1, "--json")
    done = real_blender("evaluate", *options, "--output", tmp_path / "theirs")
    if "-m pip install" in done.stderr:
        pytest.skip(done.stderr)
    [theirs] = json.loads(done.stdout)["results"]
    [ours] = worldwright_json("evaluate", *options, "--output", tmp_path / "ours")["results"]
    assert (done.returncode, len(theirs["views"]), theirs["criteria"]) == (0, 8, ours["criteria"])
    assert real_blender("inspect", tmp_path / "nowhere.blend").returncode == 2


def test_a_real_blender_needs_nothing_installed_to_be_a_worker(real_blender, bottle):
    facts = worldwright_json("inspect", bottle, "--blender-bin", real_blender.program, env={"WORLDWRIGHT_DEPS": "none"})
    assert facts["subjects"][0]["extent"]["bounds_m"][1][2] == 0.15


def test_a_python_without_our_dependencies_prints_the_one_command_that_provides_them(tmp_path):
    checkout = tmp_path / "a checkout"
    shutil.copytree(ROOT / "cli", checkout / "cli")
    for name in ("__init__.py", "__main__.py"):
        shutil.copy(ROOT / name, checkout)
    done = subprocess.run(
        [sys.executable, "-S", "-P", checkout / "__main__.py", "tasks"], capture_output=True, text=True
    )
    assert done.returncode == 2
    assert (
        f"-m pip install -U --target '{checkout}/.deps/python3.11' -r '{checkout}/requirements/blender.txt'"
        in done.stderr
    )


def test_a_python_without_our_dependencies_finds_those_of_the_checkout():
    if not (ROOT / ".venv").is_dir():
        pytest.skip("`make setup` has not been run in this checkout")
    listed = subprocess.check_output([sys.executable, "-S", "-P", ROOT / "__main__.py", "tasks", "--json"])
    assert "desk_lamp" in [task["task_id"] for task in json.loads(listed)]
