"""Models in a real window, behind a local server."""

import json
from pathlib import Path

import pytest
from PIL import Image
from support.archives import write_files
from support.building import CHECKLIST, STOOL, builder, script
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


def agent(window):
    return window.run(
        "(lambda each: (each.record.status, each.record.turns))(ww.addon.agent.conversations.shown(bpy.context))"
    )


def test_the_agent_builds_in_the_open_scene_and_can_be_stopped_edited_and_steered(window, provider, home):
    choose(window, "agent", provider)
    window.run("bpy.context.window.scene = bpy.data.scenes['Scene']")
    Image.new("RGB", (9, 9), "red").save(home / "照片.png")
    window.press("worldwright.agent_add_references", directory=str(home), files=[{"name": "照片.png"}])
    trespass = script("bpy.data.objects['Pump'].location.x = 1")
    stool = Say("I will add it.", [("plan", {"checklist": CHECKLIST}), ("execute_blender_code", {"code": STOOL})])
    provider.script, provider.seen = (
        builder(trespass, stool, Stall(), script("stretch(2)"), script("stretch(1.01)"), "Done."),
        [],
    )
    window.press("worldwright.agent_send", prompt="一个 stool")
    wait_until(lambda: len(provider.seen) == 3)
    assert ("一个 stool" in provider.seen[0].text, len(provider.seen[0].pictures)) == (True, 1)
    assert "belongs to the artist" in provider.seen[1].news
    window.run("drawn = []; ww.addon.agent.panels.WORLDWRIGHT_PT_agent.append(lambda *_: drawn.append(1)); redraw()")
    window.wait_until("drawn")
    window.press("worldwright.agent_stop")
    window.wait_until("not session.activities()", seconds=20)
    assert agent(window) == ("stopped", 2)

    window.run(f"bpy.data.objects['Stool'].location.y = 0.25; {PREFERENCES}.approve_scripts = True")
    window.press("worldwright.agent_continue")
    for approve, waiting in ((False, "stretch(2)"), (True, "stretch(1.01)")):
        window.wait_until(f"getattr(ww.addon.agent.conversations.working().approval, 'script', '') == {waiting!r}")
        assert window.run("bpy.data.objects['Stool'].scale.z") == 1
        if approve:
            window.run(f"{PREFERENCES}.strategy = 'plain'")
            window.press("worldwright.agent_send", prompt="Leave the cube.")
        window.press("worldwright.agent_decide", approve=approve)
    window.settle()
    assert ("Stool (transform)" in provider.seen[3].news, "declined" in provider.seen[4].news) == (True, True)
    assert ("Leave the cube." in provider.seen[5].news, agent(window)) == (True, ("finished", 5))

    window.press("worldwright.agent_restore", name="before message 1")
    window.settle()
    assert window.run("sorted(bpy.context.scene.objects.keys()), 'Pump' in bpy.data.objects") == (
        ["Camera", "Cube", "Light"],
        True,
    )
    window.run(f"bpy.ops.wm.save_as_mainfile(filepath={str(home / 'stool.blend')!r})")
    window.run("ww.addon.agent.conversations._open.clear()")
    window.run("bpy.ops.wm.revert_mainfile()")
    window.press("worldwright.agent_send", prompt="Is it there?")
    window.settle()
    assert all(
        words in provider.seen[-1].text for words in ("一个 stool", "They restored the checkpoint", "Is it there?")
    )
