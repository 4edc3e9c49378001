"""Our readers, given sound files in which one value has been spoilt. They may refuse, but never with a traceback."""

import json
import os
import random
import shutil
import zipfile
from pathlib import Path

import pytest
from support.archives import write_files
from support.datasets import task_files
from support.teaching import write_cases
from worldwright import api
from worldwright.agent.record import Record
from worldwright.benchmark_data.library.opening import forget_libraries
from worldwright.common.errors import explain
from worldwright.mcp_server.folder import WorkFolder

ODD = [None, True, -1, 0, 1e300, 10**30, "", "x", "../..", "\ud800", "\0", [], [[]], [None], [1, 2], {}, {"": None}]
TRIES = int(os.environ.get("WORLDWRIGHT_FUZZ", "40"))


def spoilt(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key, changed = chance.choice(list(value) if isinstance(value, dict) else range(len(value))), value.copy()
        if chance.random() < 0.15:
            del changed[key]
        else:
            changed[key] = spoilt(value[key], chance)
        return changed
    return chance.choice(ODD)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    zipfile.ZipFile(Path(__file__).parents[1] / "promises/released/0.2.0.zip").extractall(folder)
    shutil.move(write_cases(folder, worlds=1, count=1, edits=3) / "synthetic_001", folder / "case")
    shutil.copy(folder / "case/init_map.json", folder / "map.json")
    write_files(folder / "task", task_files("bw_0001"))
    (folder / "prompts.json").write_text('[{"id": "a", "prompt": "Rain.", "frames": 9, "scene_type": "nature"}]')
    return folder


def dry_run(folder, **options):
    report = json.dumps(api.evaluate(folder / "dry", dry_run=True, **options))
    assert "A fault in Worldwright" not in report, report


def world(folder):
    dry_run(folder, dataset=folder / "case", submission=folder / "map.json")


def lamp(folder):
    sides = {name: folder / f"{name}.json" for name in ("checks", "verdicts")}
    dry_run(folder, submission=folder / "attempts/desk_lamp.zip", **sides)


def sft(folder):
    shutil.rmtree(folder / "out", ignore_errors=True)
    api.export_sft(folder / "world", folder / "out", min_score=0, images=False)


READERS = {
    **dict.fromkeys(("case/query.json", "case/init_map.json", "case/component_info.json", "map.json"), world),
    **dict.fromkeys(("checks.json", "verdicts.json"), lamp),
    **dict.fromkeys(("task/task.json", "task/rubric.json"), lambda folder: api.verify(folder / "task")),
    **dict.fromkeys(("world/tasks/*/agent/trajectory.json", "world/tasks/*/result.json", "world/plan.json"), sft),
    "prompts.json": lambda folder: api.verify(folder / "prompts.json"),
    "run/tasks/*/result.json": lambda folder: api.report(folder / "run"),
    "built/run.json": lambda folder: dry_run(folder, submissions=folder / "built"),
    "built/rollouts/*/agent/agent.json": lambda folder: Record.load(folder / "built/rollouts/farm_edit/agent").outcome,
    "attempts/desk*/checkpoints/*.json": lambda folder: WorkFolder(next(folder.glob("attempts/desk*-*"))).checkpoints(),
    "library/.*/index.json": lambda folder: forget_libraries() or api.search_assets("cask", assets=folder / "library"),
}


@pytest.mark.parametrize("pattern", READERS)
def test_a_spoilt_value_is_read_or_refused(files, pattern):
    [path], chance, faults = files.glob(pattern), random.Random(pattern), set()
    sound = path.read_bytes()
    READERS[pattern](files)
    for _ in range(TRIES):
        path.write_text(json.dumps(spoilt(json.loads(sound), chance)))
        try:
            READERS[pattern](files)
        except api.WorldwrightError:
            continue
        except Exception as error:  # noqa: BLE001 - all of them are told at once
            faults.add(explain(error)[:300])
    path.write_bytes(sound)
    assert not faults
