import json
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.providers import Status, in_turn
from support.scenes import BOTTLE, PRELUDE
from support.teaching import queries_in, teacher, write_cases
from worldwright import api
from worldwright.batch.training.episode import efficiency
from worldwright.benchmark_data.library.opening import open_library
from worldwright.benchmark_data.vwe.maps import entries_of
from worldwright.judge.vwe.darkroom import Darkroom
from worldwright.llm import providers
from worldwright.llm.tagged import read_tagged, write_tagged

TINY = {"resolution": 48, "samples": 1}
JSON = st.recursive(
    st.text() | st.sampled_from(["</tool_call>", "<tool_call>"]) | st.integers(), st.lists, max_leaves=4
)


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return write_cases(tmp_path_factory.mktemp("cases"), worlds=3, count=8, edits=3, things=6)


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    (path := tmp_path_factory.mktemp("clips") / "prompts.jsonl").write_text('{"prompt": "A lamp glows.", "frames": 6}')
    with api.Environment(path, reward="rubric") as environment:
        yield environment


def play(environment, task, turns):
    with environment.reset(task) as episode:
        for calls in turns:
            episode.step(calls)
        return episode.last if episode.last.done else episode.step("Done.")


def code(script):
    return [{"name": "execute_blender_code", "arguments": {"code": script}}]


def test_eight_rollouts_at_once_earn_what_they_earn_in_turn_and_what_evaluate_gives(cases, tmp_path):
    task_id, query = max(queries_in(cases).items(), key=lambda each: len(each[1]["intended_calls"]))
    stray = {
        "name": "add",
        "arguments": {"modified_data": [{**query["gt_map"]["world"]["things"][0], "pos": [50, 50, 0]}]},
    }
    chance = random.Random(2)
    plans = [[[each] for each in [*query["intended_calls"], stray] if chance.random() < 0.6] for _ in range(7)]
    plans.append([query["intended_calls"]])
    with api.Environment(cases, workers=2, **TINY) as environment, ThreadPoolExecutor(8) as threads:
        together = list(threads.map(lambda plan: play(environment, task_id, plan).reward, plans))
    with api.Environment(cases, render=False) as environment:
        assert together == [play(environment, task_id, plan).reward for plan in plans]
        with environment.reset(task_id) as episode:
            told = episode.step(query["intended_calls"][:1]).text
            partly = episode.step([]).reward
    assert (together[-1], len(set(together)) > 2, 0 < partly < 1) == (1, True, True)
    (tmp_path / "map.json").write_text(next(line for line in told.splitlines() if line.startswith("{")))
    options = {"dataset": cases, "task_ids": [task_id], "submission": tmp_path / "map.json", "render": False}
    assert api.evaluate(tmp_path / "run", **options)["results"][0]["score"] == pytest.approx(100 * partly)


def test_it_says_what_run_says_and_renders_no_state_twice(cases, tmp_path, provider, monkeypatch):
    task_id, query = next(iter(queries_in(cases).items()))
    provider.script = teacher(cases)
    api.run(tmp_path / "built", model="chat:m", dataset=cases, task_ids=[task_id], **TINY)
    api.evaluate(tmp_path / "run", submissions=tmp_path / "built", render=False)
    api.export_sft(tmp_path / "run", tmp_path / "sft")
    [row], renders, develop = api.read_sft(tmp_path / "sft/train.parquet"), [], Darkroom.develop
    monkeypatch.setattr(Darkroom, "develop", lambda *arguments: renders.append(1) or develop(*arguments))
    with api.Environment(cases, **TINY) as environment:
        for _ in range(2):
            episode = environment.reset(task_id)
            before, after = episode.last.images, episode.step(query["intended_calls"]).images
            episode.step("Done.")
    assert (len(before), len(after), len(renders)) == (5, 5, 2)
    assert [each.tobytes() for each in before] != [each.tobytes() for each in after]
    assert [each["content"].split() for each in episode.messages] == [m["content"].split() for m in row["messages"]]
    assert episode.tools == row["tools"]


def test_a_models_mistakes_are_answered_and_the_turns_run_out():
    with api.Environment(render=False, max_turns=3) as environment:
        episode = environment.reset("FARM_EDIT")
        told = episode.step(
            '<tool_call>{"name": </tool_call><tool_call>{"name": "ad", "arguments": {}}</tool_call>'
        ).text
        assert ("JSON object" in told, "Did you mean" in told, "Turns left: 2" in told) == (True,) * 3
        nothing = {"function": {"name": "delete", "arguments": '{"modified_data": [{"name": "moon"}]}'}}
        assert "Nothing was changed" in episode.step([nothing]).text
        last = episode.step([nothing])
        assert (last.done, last.reward, last.fault, last.criteria["scope"]) == (True, 0, "", "pass")
        with pytest.raises(api.WorldwrightError, match="is over"):
            episode.step([])
        for task_id, way_out in {"oasis_refine": "judge_model", "desk_lamp": "rubric", "nothing": "no task"}.items():
            with pytest.raises(api.WorldwrightError, match=way_out):
                environment.reset(task_id)


@pytest.mark.parametrize(
    ("met", "factor"), [([], 1), ([2], 1), ([1, 2], 0.7), ([2, 2, 2], 0.81), ([0, 1, 1], 0.9), ([0, 0, 2, 1], 0.441)]
)
def test_the_discount_is_upstreams(met, factor):
    assert efficiency([(each, 2) for each in met]) == pytest.approx(factor)


def test_the_discount_is_an_option(cases):
    task_id, query = next(iter(queries_in(cases).items()))
    late = [[{"name": "delete", "arguments": {}}], query["intended_calls"]]
    with api.Environment(cases, render=False, discount=True) as environment:
        last = play(environment, task_id, late)
    assert (last.reward, last.score) == (pytest.approx(0.7), 1)


def test_a_judges_outage_makes_a_rollout_unusable_and_not_a_zero(provider, monkeypatch):
    def judge(seen):
        if '"intents"' in seen.text:
            return {"intents": [{"entity": "hut", "tier": 1, "reason": "Fine."}]}
        if "H3_VU" in seen.text:
            return {"H3_VU": {"score": 5, "evidence": "Clear."}, "H3_VR": {"score": 5, "evidence": "Done."}}
        return {"H1": {"pass": 1, "issues": []}, "H2": {"pass": 1, "issues": []}, "summary": "Huts."}

    monkeypatch.setattr(providers, "_FIRST_PAUSE", 0.001)
    hut = {"name": "hut", "type_id": open_library(None).named("log cabin").type_id, "pos": [0, 0, 0], "Extend": [2] * 3}
    turns = [
        [
            {"name": "retrieve_assets", "arguments": {"entity_name": "hut"}},
            {"name": "add", "arguments": {"modified_data": [hut]}},
        ]
    ]
    provider.script = judge
    with api.Environment(render=False, judge_model="chat:j", **TINY) as environment:
        assert play(environment, "hamlet_build", turns).reward == 1
        assert [len(each.pictures) for each in provider.seen] == [5, 5, 5]
        provider.script = lambda _: Status(503)
        last = play(environment, "hamlet_build", turns)
    assert (last.reward, last.done, "503" in last.fault) == (None, True, True)


def test_modelling_has_private_blenders_and_a_reward_from_checks_alone(tmp_path):
    for task_id, criteria in {"whole": 1, "open": 2}.items():
        check = {"of": "subject", "expect": {"height": "150 mm ± 5%"}, "settles": True}
        rubrics = [{"id": "R1", "criterion": "Its height.", "checks": check}, {"id": "R2", "criterion": "Nice."}]
        (folder := tmp_path / task_id).mkdir()
        (folder / "query.txt").write_text("A bottle.")
        (folder / "task.json").write_text('{"modality": "text"}')
        (folder / "rubric.json").write_text(json.dumps({"rubrics": rubrics[:criteria]}))
    with api.Environment(tmp_path, reward="rubric") as environment:
        good, crashing = environment.reset("whole"), environment.reset("whole")
        assert "Its height" not in json.dumps(good.messages)
        good.step(code(PRELUDE + BOTTLE))
        assert "700" in crashing.step(code("print(len(bpy.data.objects) + 700)")).text
        assert "restarted" in crashing.step(code("import ctypes; ctypes.string_at(0)")).text
        assert (good.step("Done.").reward, crashing.step("Done.").reward) == (1, 0)
        last = play(environment, "open", [code(PRELUDE + BOTTLE)])
    assert (last.reward, last.fault) == (None, "Left unjudged: R2.")


SET = (
    PRELUDE
    + """
box("Still", at=(0, 0, -5)); scene.camera = add("Camera", bpy.data.cameras.new("Camera"))
lamp = add("Lamp", bpy.data.lights.new("Lamp", "POINT")).data
def key(*watts):
    for frame, lamp.energy in zip((1, 6), watts): lamp.keyframe_insert("energy", frame=frame)
"""
)


@pytest.mark.parametrize(
    ("script", "reward"),
    [
        ("key(10, 900)", 1),
        ("key(0, 0.01)", 0),
        ("key(10, 900); scene.frame_end = 2", 0),
        ("scene.frame_end = 5001", 0),
    ],
)
def test_a_clip_earns_nothing_for_standing_still_being_short_or_breaking_a_limit(clips, script, reward):
    assert play(clips, "scene_1", [code(SET + script)]).reward == reward


def test_calls_have_only_so_much_time(clips):
    with clips.reset("scene_1") as episode:
        episode._play._seconds_left = 0.2
        assert "cancelled" in episode.step(code("import time; time.sleep(60)")).text
        assert "time for calls is spent" in episode.step(code("1")).text


def test_it_needs_neither_bpy_nor_numpy_and_a_blender_that_dies_is_not_the_models_fault(tmp_path):
    (broken := tmp_path / "blender").write_text("#!/bin/sh\nexit 1\n")
    broken.chmod(0o755)
    script = f"""
import sys; sys.modules.update(bpy=None, numpy=None)
from worldwright import api
for program in ({sys.executable!r}, {str(broken)!r}):
    with api.Environment(blender_bin=program, resolution=32, samples=1) as environment:
        last = environment.reset("farm_edit").last
        print(len(last.images), last.reward, bool(last.fault))
"""
    done = subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["5 0.0 False", "0 None True"], done.stderr


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.fixed_dictionaries({"name": st.text(), "arguments": st.dictionaries(st.text(), JSON, max_size=3)})))
def test_calls_come_back_from_their_tags(calls):
    answer = read_tagged(write_tagged("Why.", "Words.", calls))
    assert (answer.reasoning, answer.text) == ("Why.", "Words.")
    assert [{"name": each.name, "arguments": each.arguments} for each in answer.calls] == calls


def test_a_checkpoint_whose_server_leaves_its_calls_in_the_text_can_still_build(cases, tmp_path, provider):
    task_id, query = next(iter(queries_in(cases).items()))
    provider.script = in_turn(write_tagged("", "I will.", query["intended_calls"]), "Use <tool_call> to call.")
    api.run(tmp_path / "built", model="chat:m", dataset=cases, task_ids=[task_id], **TINY)
    assert api.evaluate(tmp_path / "run", submissions=tmp_path / "built", render=False)["results"][0]["score"] == 100


@pytest.mark.parametrize("written", ["Maybe {} but no.</think>Done.", "<think>Maybe {}", "<think>{}</think>"])
def test_a_call_within_a_thought_is_none(written):
    assert not read_tagged(written.format(write_tagged("", "", [{"name": "add", "arguments": {}}]))).calls


def test_a_world_that_is_out_of_view_is_still_seen_and_scored():
    with api.Environment(**TINY) as environment:
        episode = environment.reset("farm_edit")
        things = entries_of(json.loads(next(line for line in episode.last.text.splitlines() if line[:1] == "{")))
        far = {"name": "fence", "pos": [60, 15, 0], "Extend": [2, 1, 1]}
        calls = [
            {"name": name, "arguments": {"modified_data": some}}
            for name, some in {"delete": things, "add": [far]}.items()
        ]
        assert ("with 1 entries" in episode.step(calls).text, episode.step([]).reward) == (True, 0)
