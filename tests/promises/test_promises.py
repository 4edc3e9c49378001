"""Programs written for a release keep working, and what a release stored keeps opening.

A release adds its two files to `released/`, by `support/surface.py` and `make_sample.py`. Older ones never change.
"""

import json
import os
import zipfile
from pathlib import Path

import pytest
from support.building import builder
from support.providers import Status
from support.serving import over_stdio
from support.surface import breaks, surface
from worldwright import __version__, api
from worldwright.bridge.attempts import AttemptRecord
from worldwright.bridge.codec import decode
from worldwright.llm.choice import ModelChoice
from worldwright.llm.keys import find_key
from worldwright.mcp_server.attempt import resume_attempt

RELEASED = Path(__file__).parent / "released"
VERSIONS = sorted(path.stem for path in RELEASED.glob("*.txt"))
TINY = {"profile": "draft", "resolution": 16, "samples": 1}


def lines_of(version):
    return (RELEASED / f"{version}.txt").read_text(encoding="utf-8").splitlines()


def read(path):
    return json.loads(path.read_bytes())


@pytest.fixture
def stored(tmp_path, version):
    zipfile.ZipFile(RELEASED / f"{version}.zip").extractall(tmp_path / "stored")
    return tmp_path / "stored"


@pytest.mark.parametrize("version", VERSIONS)
def test_nothing_that_was_offered_is_gone_or_stricter(version):
    assert breaks(lines_of(version), surface()) == []


def test_all_that_is_offered_is_in_this_versions_snapshot():
    assert surface() == lines_of(__version__), "Raise the version, and add its snapshot."


def test_a_break_is_seen():
    assert breaks(["f", "f(a)", "f requires a"], ["f", "f(b)", "f requires b", "g", "g requires a"]) == [
        "gone: f(a)",
        "new: f requires b",
    ]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_run_opens_and_its_submission_checks_and_verdicts_give_the_same_again(stored, tmp_path):
    before = read(stored / "run/tasks/desk_lamp/result.json")
    assert before["criteria"][0]["evidence"][:20] in Path(api.report(stored / "run")["report"]).read_text()
    sides = {"checks": stored / "checks.json", "verdicts": stored / "verdicts.json", "resume": True}
    [now] = api.evaluate(stored / "run", submission=stored / "attempts/desk_lamp.zip", **sides, **TINY)["results"]
    assert [(each["verdict"], each["judge"]) for each in now["criteria"]] == [
        (each["verdict"], each["judge"]) for each in before["criteria"]
    ]
    assert (now["score_min"], now["score_max"]) == (before["score_min"], before["score_max"])


@pytest.mark.parametrize("version", VERSIONS)
def test_an_attempt_within_a_blend_is_resumed_with_its_checkpoints(stored, tmp_path):
    [folder] = stored.glob("attempts/desk_lamp-*")
    with over_stdio(tmp_path, folder / "latest.blend") as mcp:
        record = decode(AttemptRecord, mcp.value("bpy.context.scene['_worldwright'].to_dict()"))
        assert "Stool" in mcp.call("get_scene_info").text
    attempt = resume_attempt(record, [], stored / "attempts")
    assert (attempt.task.task_id, Path(attempt.folder.checkpoints()["first"].path).is_file()) == ("desk_lamp", True)


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_what_models_made_is_carried_on(stored, tmp_path, provider, monkeypatch):
    provider.script = builder("Done.")
    terms = {"model": "chat:m", "prompt": "A stool.", "strategy": "plain", "offline": True, "resume": True}
    [row] = api.run(stored / "paused", **terms, **TINY)["results"]
    assert (row["turns"], api.inspect(stored / "paused" / row["submission"])["triangles"] > 0) == (2, True)
    provider.script = lambda _: Status(401)
    assert api.compare([stored / "judged", stored / "run"], tmp_path / "compared", include_practice=True)
    assert api.evaluate(tmp_path / "again", submissions=stored / "built", render=False)["overall"]["mean_score"] == 50
    api.export_sft(stored / "world", tmp_path / "sft", min_score=0)
    [old], [new] = (api.read_sft(folder / "sft/train.parquet") for folder in (stored, tmp_path))
    assert (old["messages"], api.tasks(stored / "rl/train.parquet")[0]["task_id"]) == (new["messages"], "farm_edit")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(stored / "settings"))
    assert find_key(ModelChoice.parse("chat:m", "http://127.0.0.1:9/v1")).value == "not-a-real-key"


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_a_world_within_a_blend_and_a_librarys_index_open(stored, tmp_path):
    with over_stdio(tmp_path, *stored.glob("attempts/farm_edit-*/latest.blend")) as mcp:
        assert "with 23 entries" in mcp.call("get_world", views=False).text
    [known] = read(stored / "library/.worldwright/index.json")["models"].values()
    os.utime(stored / "library/thing.glb", (0, int(known["stamp"].partition("-")[2])))  # a ZIP loses the time
    assert api.search_assets("oaken cask", assets=stored / "library")[0]["name"] == "thing"
