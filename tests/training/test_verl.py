"""Against verl's own classes, in the Python that WORLDWRIGHT_TEST_TRAINER names. `make training` makes one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.teaching import teacher, write_cases
from worldwright import api

TINY = {"resolution": 64, "samples": 1}


def test_verl_loads_our_data_loop_tool_reward_and_recipes(tmp_path, provider):
    if not (python := os.environ.get("WORLDWRIGHT_TEST_TRAINER")):
        pytest.skip("WORLDWRIGHT_TEST_TRAINER names no Python that has verl")
    provider.script = teacher(cases := write_cases(tmp_path, worlds=2, count=4))
    api.run(tmp_path / "built", model="chat:m", dataset=cases, **TINY)
    api.evaluate(tmp_path / "run", submissions=tmp_path / "built", render=False)
    for name, images in {"seeing": True, "blind": False}.items():
        api.export_sft(tmp_path / "run", tmp_path / name / "sft", images=images, val_share=0)
        api.export_rl(cases, tmp_path / name / "rl", images=images, val_share=0, **TINY)
    words = [python, "-P", Path(__file__).parents[1] / "support/verl_trial.py", tmp_path]
    variables = os.environ | {"BLENDER_BIN": sys.executable, "WORLDWRIGHT_DATASET": str(cases)}
    done = subprocess.run(words, capture_output=True, text=True, env=variables)
    assert done.returncode == 0, done.stderr[-3000:]
    assert json.loads(done.stdout.splitlines()[-1]) == {
        "has bpy": False,
        "nodes": [1, 2],
        "seeing": {"sft": [4, 4], "rl": 4, "rewards": [1, 0, 1, 0], "images": [10, 5, 10, 5], "learns its own": True},
        "blind": {"sft": [4, 4], "rl": 4, "rewards": [1, 0, 1, 0], "images": [0] * 4, "learns its own": True},
        "tool_agent": [1, 0],
        "spoilt": -100,
        "advantages": [0.71, -0.71, 0, 0, 0],
    }
