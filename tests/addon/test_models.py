"""Models in a real window, behind a local server."""

import json
from pathlib import Path

import pytest
from support.archives import write_files
from support.judging import fair_judge, judge_but
from support.processes import wait_until
from support.providers import KEY, Say, Stall, in_turn, provider_server
from support.scenes import BOTTLE, PRELUDE

PREFERENCES = "ww.addon.preferences.preferences()"


@pytest.fixture(scope="module")
def provider():
    with provider_server(fair_judge) as server:
        yield server


def choose(window, slot, provider):
    window.run(f"model = {PREFERENCES}.{slot}")
    window.run(f"model.provider, model.model, model.endpoint = 'anthropic', 'claude', {provider.url!r}")


def connection(window):
    window.press("worldwright.test_connection", slot="judge")
    window.settle()
    return window.run("session.notices[ww.addon.models.slots.place_of('judge')].text")


def test_a_key_is_set_and_tested_and_stays_out_of_the_preferences(window, provider, home):
    choose(window, "judge", provider)
    assert "needs a key" in connection(window)
    window.run(f"bpy.ops.worldwright.set_key(slot='judge', key={KEY!r})")
    assert "anthropic:claude answers at" in connection(window)
    window.run("bpy.ops.wm.save_userpref()")
    kept = [path.name for path in home.glob(".config/**/*.*") if path.is_file() and KEY.encode() in path.read_bytes()]
    assert kept == ["keys.json"]


def test_the_judge_scores_the_open_scene_and_a_mark_overrules_it_for_a_while(window, provider, home):
    rubric = {"rubrics": [{"id": "R1", "criterion": "It has a pump.", "evidence_type": "scene_summary"}]}
    write_files(home / "bottle", {"query.txt": b"A bottle.", "rubric.json": json.dumps(rubric).encode()})
    window.run(f"{PREFERENCES}.dataset = {PREFERENCES}.datasets.add().path = {str(home / 'bottle')!r}")
    window.settle()
    window.press("worldwright.start_task", task_id="bottle")
    window.settle()
    window.run(PRELUDE + BOTTLE)
    provider.script = judge_but(blind=lambda _: Stall())
    window.press("worldwright.evaluate")
    wait_until(lambda: provider.seen)
    window.press("worldwright.cancel")
    window.settle()

    provider.script = judge_but(scene=in_turn(Say(calls=[("measure", {"objects": "Pump"})]), fair_judge))
    window.press("worldwright.evaluate")
    window.settle()
    [path] = Path(window.run("bpy.context.scene['_worldwright']['folder']")).glob("evaluations/*/tasks/*/result.json")
    judged = json.loads(path.read_text())
    assert (judged["status"], judged["dimension_score"]) == ("scored", 70)
    assert any("20 x 40 x 30 mm" in result for seen in provider.seen for result in seen.results)
    for verdict, is_as_judged in (("fail", False), ("none", True)):
        window.press("worldwright.mark", criterion="R1", verdict=verdict)
        window.settle()
        assert (json.loads(path.read_text())["criteria"] == judged["criteria"]) == is_as_judged
