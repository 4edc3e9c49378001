"""Exported tasks, their verifier, and a whole trial in Harbor itself."""

import json
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from support.archives import read_files
from support.cli import worldwright
from worldwright import api
from worldwright.benchmark_data.datasets import load_tasks

TINY = {"profile": "draft", "resolution": 32, "samples": 1}


def test_every_starter_task_is_exported_whole_and_its_builder_gets_no_key(tmp_path):
    worldwright("export-harbor", "--output", tmp_path / "out", "--gpus", 1)
    for task in load_tasks(None):
        folder = tmp_path / "out" / task.task_id
        [whole], [shown] = load_tasks(folder / "tests/dataset"), load_tasks(folder / "environment/task")
        assert (whole.task_id, whole.brief, whole.criteria, shown.brief) == (
            task.task_id,
            task.brief,
            task.criteria,
            task.brief,
        )
        assert [each.path for each in whole.resources] == [each.path for each in task.resources]
        loose = b"".join(
            content for name, content in read_files(folder / "environment").items() if not name.endswith(".whl")
        )
        assert not any(key in loose for key in (b'"checks"', b"expected_pos", b"expected_rotate"))
        assert tomllib.loads((folder / "task.toml").read_text())["environment"]["gpus"] == 1
    [wheel] = folder.glob("tests/*.whl")
    assert {"worldwright/api.py", "worldwright/judge/report/web/page.html"} <= set(zipfile.ZipFile(wheel).namelist())


def test_the_verifier_gives_a_reward_only_for_a_score(tmp_path):
    api.export_harbor(tmp_path / "out", task_ids=["farm_edit", "hamlet_build"], **TINY)

    def verify(task_id, final_map, status):
        (exports := tmp_path / "exports").mkdir(exist_ok=True)
        (exports / "final_map.json").write_text(final_map)
        logs = tmp_path / task_id
        places = ("--tests", tmp_path / "out" / task_id / "tests", "--exports", exports, "--logs", logs)
        worldwright("verify-harbor", *places, "--resolution", 32, "--samples", 1, status=status)
        reward = json.loads((logs / "reward.json").read_text()) if (logs / "reward.json").is_file() else None
        return json.loads((logs / "metrics.json").read_text())["status"], reward and reward["reward"]

    assert verify("farm_edit", "{broken", 0) == ("failed", 0)
    assert verify("hamlet_build", '{"a": {"b": [{"name": "a", "pos": [0, 0, 0], "Extend": [1, 1, 1]}]}}', 2) == (
        "partial",
        None,
    )


def test_harbor_runs_our_agent_and_our_verifier(tmp_path):
    if not (python := os.environ.get("WORLDWRIGHT_TEST_HARBOR")):
        pytest.skip("no Python that has Harbor is named in WORLDWRIGHT_TEST_HARBOR")
    api.export_harbor(tmp_path / "tasks", task_ids=["desk_lamp", "farm_edit"], **TINY)
    script = Path(__file__).parents[1] / "support/harbor_trial.py"
    done = subprocess.run(
        ["unshare", "-rn", sys.executable, "-P", script, python, tmp_path], capture_output=True, text=True, timeout=400
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[-3000:]
    lamp, farm = (json.loads(path.read_text()) for path in sorted(tmp_path.glob("jobs/*/*/result.json")))
    assert [each["exception_info"] for each in (lamp, farm)] == [None, None]
    assert (farm["verifier_result"]["rewards"], farm["agent_result"]["n_input_tokens"]) == ({"reward": 0.5}, 2000)
    assert 0 < lamp["verifier_result"]["rewards"]["reward"] < 1
    validate = (
        "import sys; from harbor.models.trajectories import Trajectory as T; "
        "[T.model_validate_json(open(p).read()) for p in sys.argv[1:]]"
    )
    trajectories = list(tmp_path.glob("jobs/*/*/agent/trajectory.json"))
    assert len(trajectories) == 2
    subprocess.run([python, "-c", validate, *trajectories], check=True)
