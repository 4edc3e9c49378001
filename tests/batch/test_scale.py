"""Workers that are shared, recycled and spread; a Ray cluster; and the benchmarks of rendering."""

import importlib.util
import json
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from support.cli import worldwright_json
from support.fleets import gist, write_fleet
from support.judging import fair_judge
from support.scenes import BOTTLE
from worldwright import api
from worldwright.batch.cluster.mirroring import Mirror
from worldwright.bridge import process
from worldwright.bridge.launch import SEAT, own_gpus
from worldwright.bridge.leasing import Lease, Lender
from worldwright.bridge.requests import OpenFile, RenderViews, RunCode
from worldwright.bridge.views import RenderSettings
from worldwright.bridge.worker import WorkerBlender

TINY = {"profile": "draft", "resolution": 32, "samples": 1}
ISOLATED = ["unshare", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--mount-proc"]


@pytest.fixture(scope="module")
def bottle(build, tmp_path_factory):
    return build(BOTTLE, tmp_path_factory.mktemp("bottle") / "bottle.blend")


@pytest.mark.parametrize(
    ("workers", "gpus", "shares"), [(1, 2, [[0, 1]]), (2, 4, [[0, 2], [1, 3]]), (3, 2, [[0], [1], [0]])]
)
def test_workers_are_spread_over_the_gpus(monkeypatch, workers, gpus, shares):
    for number, share in enumerate(shares):
        monkeypatch.setenv(SEAT, f"{number}/{workers}")
        assert own_gpus(gpus) == share


def test_a_worker_is_recycled_only_once_it_has_grown(monkeypatch):
    monkeypatch.setattr(process, "MOST_GROWTH_BYTES", 100_000_000)
    pids = []
    with WorkerBlender() as blender:
        for size in (0, 0, 200_000_000, 0):
            pids.append(blender.ask(RunCode(f"import os; os.ballast = b'x' * {size}; print(os.getpid())")))
            blender.tidy()
    assert pids[0] == pids[1] == pids[2] != pids[3]


def test_a_task_that_has_rested_finds_its_own_file_again(blender, bottle):
    lender, count = Lender([blender]), RunCode("import bpy; print(len(bpy.data.objects))")
    with Lease(lender) as first:
        first.ask(OpenFile(str(bottle)))
        first.rest()
        with Lease(lender) as second:
            second.ask(OpenFile())
            assert second.ask(count) == "0\n"
        assert first.ask(count) == "7\n"


def test_one_worker_renders_the_next_task_while_a_model_is_asked(tmp_path, bottle, provider):
    second_is_rendered = threading.Event()

    def judge(seen):
        if "Bottle 1." in seen.text:
            second_is_rendered.set()
        assert "Bottle 0." not in seen.text or second_is_rendered.wait(60)
        return fair_judge(seen)

    provider.script = judge
    results = api.evaluate(tmp_path / "run", judge_model="chat:j", **write_fleet(tmp_path, bottle, 2), **TINY)[
        "results"
    ]
    assert [(each["status"], each["criteria"][0]["verdict"]) for each in results] == [
        ("scored", "pass"),
        ("scored", "fail"),
    ]


def test_a_node_may_write_only_where_it_was_asked_to(tmp_path):
    mirror = Mirror()
    mirror.outgoing(RenderViews([], RenderSettings(16, 1), str(tmp_path / "views")))
    mirror.incoming({str(tmp_path / name).lstrip("/"): b"x" for name in ("views/a.png", "other.png", "views/../b.png")})
    assert [path.name for path in tmp_path.rglob("*.png")] == ["a.png"]


@pytest.mark.slow
def test_a_cluster_with_no_shared_disk_gives_the_same_scores_though_a_node_is_stopped(tmp_path, bottle):
    if (
        not (importlib.util.find_spec("ray") and shutil.which("ip") and shutil.which("unshare"))
        or subprocess.run([*ISOLATED, "true"]).returncode
    ):
        pytest.skip("it needs ray, ip, and namespaces in which Ray has only loopback")
    local = api.evaluate(tmp_path / "here", **write_fleet(tmp_path, bottle, 5), **TINY)["results"]
    script = Path(__file__).parents[1] / "support/cluster.py"
    done = subprocess.run(
        [*ISOLATED, sys.executable, "-P", script, tmp_path], capture_output=True, text=True, timeout=400
    )
    assert done.returncode == 0, done.stderr[-3000:]
    found = json.loads(done.stdout.splitlines()[-1])
    assert (gist(found["scored"]), found["alive"]) == (gist(local), 1)
    here, there = (
        Image.open(tmp_path / run / "tasks/t0004" / local[4]["views"][3]["path"]) for run in ("here", "on ray")
    )
    assert here.tobytes() == there.tobytes()
    assert found["played"] == {"objects": ["701", "700"], "views": 5, "reward": 0.3333}
    assert [each["status"] for each in found["built"]] == ["finished"] * 2
    assert "outputs/final.png" in zipfile.ZipFile(tmp_path / "built" / found["built"][0]["submission"]).namelist()
    assert len(list((tmp_path / "edited").glob("submissions/farm_edit/final_image/*"))) == 5


@pytest.mark.slow
def test_the_benchmarks_render_the_same_pictures_as_their_baselines(bottle):
    baseline, *ours = worldwright_json("bench", "world", "--resolution", 160)
    assert (baseline["device"], len(ours), min(each["least_psnr"] for each in ours[:2]) > 40) == (
        ours[1]["device"],
        4,
        True,
    )
    _, official = worldwright_json(
        "bench", "submission", bottle, "--views", 2, "--resolution", 32, "--profile", "official"
    )
    assert official["least_psnr"] > 50
