"""`run`: a scripted server drives the real loop, the real SDKs and real workers."""

import json
import signal
import subprocess
import zipfile
from types import SimpleNamespace

import pytest
from PIL import Image
from support.archives import write_files
from support.building import CHECKLIST, STOOL, builder, call, is_critic, script
from support.cli import COMMAND, worldwright
from support.judging import fair_judge
from support.processes import wait_until
from support.providers import KEY, Say, Stall, Status
from worldwright import api
from worldwright.agent import line
from worldwright.llm import providers

TINY = {"profile": "draft", "resolution": 32, "samples": 1}
SECRET = "The stool hides a zebra."
RUBRIC = [{"id": "R1", "criterion": SECRET, "checks": [{**CHECKLIST[0]["check"], "settles": True}]}]


@pytest.fixture
def studio(tmp_path, provider, monkeypatch):
    monkeypatch.setattr(providers, "_FIRST_PAUSE", 0.001)
    monkeypatch.setattr(line, "_FIRST_WAIT", 0.01)
    record = {"task_id": "stool", "modality": "image", "reference_images": [{"path": "photo.png"}]}
    files = {"query.txt": "一个 stool, 450 mm tall. Send a PNG.", "rubric.json": json.dumps({"rubrics": RUBRIC})}
    files["task.json"] = json.dumps(record)
    dataset = write_files(tmp_path / "stool", {name: text.encode() for name, text in files.items()})
    Image.new("RGB", (40, 30), "green").save(dataset / "photo.png")
    output = tmp_path / "我的 run"

    def run(*turns, ratings=(8,), **options):
        provider.script, provider.seen = builder(*turns, ratings=ratings), []
        summary = api.run(output, **{"dataset": dataset, "model": "chat:m"} | TINY | options)
        told = [seen.news for seen in provider.seen if not is_critic(seen)]
        return SimpleNamespace(**summary["results"][0], told=told, summary=summary)

    def score(**options):
        return api.evaluate(tmp_path / "scores", submissions=output, **{"render": False} | options)["results"]

    return SimpleNamespace(run=run, score=score, output=output, dataset=dataset)


@pytest.mark.parametrize("name", ["anthropic", "openai", "chat"])
def test_a_build_with_a_failure_a_critique_and_a_restore_is_scored(studio, provider, name):
    built = studio.run(
        Say("I will plan.", [("plan", {"checklist": CHECKLIST, "files": ["final.png"]})]),
        script("bpy.ops.mesh.primitive_cube_add()\nbpy.data.objects['Nothing']"),
        Say(calls=[("execute_blender_code", {"code": STOOL}), ("review", {"stage": "blockout"})]),
        Say(calls=[("execute_blender_code", {"code": "stretch(2)"}), ("review", {"stage": "detail"})]),
        Say(calls=[("restore", {"name": "1 blockout"}), ("render", {})]),
        "A stool.",
        ratings=(7, 4),
        model=f"{name}:m",
    )
    assert (built.status, built.turns, built.missing, built.usage["calls"]) == ("finished", 6, [], 8)
    assert ("一个 stool" in built.told[0], len(provider.seen[0].pictures)) == (True, 1)
    assert ("KeyError at line 2" in built.told[2], "Rated 7 of 10" in built.told[3]) == (True, True)
    assert all(words in built.told[4] for words in ("Fails: It is 450 mm tall", "worse than '1 blockout'"))
    first, second = filter(is_critic, provider.seen)
    assert ("I will plan" in first.text, first.tools, len(first.pictures), len(second.pictures)) == (False, [], 3, 4)
    assert not any(SECRET in json.dumps(seen.body) or "evaluate" in seen.tools for seen in provider.seen)

    trajectory = json.loads((path := studio.output / built.trajectory).read_text())
    steps = trajectory["steps"]
    assert [step["step_id"] for step in steps] == list(range(1, len(steps) + 1))
    assert all(step["source"] == "agent" for step in steps if {"metrics", "tool_calls"} & set(step))
    review = [step for step in steps if step["source"] == "agent"][2]["observation"]["results"][1]
    assert Image.open(path.parent / review["content"][1]["source"]["path"]).format == "JPEG"
    assert trajectory["final_metrics"]["total_prompt_tokens"] == 8000

    provider.script = fair_judge
    [result] = studio.score(render=name == "chat", judge_model=f"{name}:m", **TINY)
    assert (result["criteria"][0]["verdict"], result["builder"]) == ("pass", f"{name}:m, default strategy")
    assert (result["score"], [image["name"] for image in result["images"]]) == (
        85 if name == "chat" else None,
        ["outputs/final.png"],
    )


@pytest.mark.slow
def test_it_may_not_finish_with_things_missing_unless_it_says_so_and_it_ends_on_the_best(studio):
    built = studio.run(
        "It is done.",
        Say(calls=[("execute_blender_code", {"code": STOOL}), ("review", {"stage": "final"})]),
        Say(calls=[("execute_blender_code", {"code": "stretch(3)"}), ("render", {})]),
        "Now it is.",
        "I cannot render again.",
        ratings=(8, 3),
    )
    assert all(words in built.told[1] for words in ("Nothing in the scene renders", "The brief mentions PNG"))
    assert all(words in built.told[4] for words in ("'1 final', so that was restored", "no such file was made from"))
    assert (built.status, built.turns, built.last_words, len(built.missing)) == (
        "incomplete",
        5,
        "I cannot render again.",
        1,
    )
    assert studio.score()[0]["criteria"][0]["verdict"] == "pass"


def test_a_crash_and_malformed_calls_cost_a_turn_each_and_the_worker_knows_no_secret(studio, provider):
    snoop = "import gc, os, sys\nheld = repr([each for each in gc.get_objects() if type(each) is dict])\n"
    snoop += "print(os.environ, sys.argv, 'held' * ('ze' + 'bra' in held))"
    built = studio.run(
        script(STOOL),
        script("bpy.data.objects.remove(bpy.data.objects['Stool']); import ctypes; ctypes.string_at(0)"),
        Say(calls=[("execute_blender_code", '{"code": "1'), ("bulid", {}), ("measure", {"object": "Stool"})]),
        Say(calls=[("execute_blender_code", {"code": "1 / 0"})], ending="cut off"),
        Say(calls=[("measure", {"objects": "Stool"}), ("execute_blender_code", {"code": snoop})]),
        "Done.",
        strategy="plain",
        model="anthropic:m",
    )
    assert "It was restarted, with the scene as it was before this call" in built.told[2]
    assert all(words in built.told[3] for words in ("not valid JSON", "no tool 'bulid'", "Did you mean 'objects'"))
    assert ("was cut off" in built.told[4], "Division" in built.told[4], "450 mm" in built.told[5]) == (
        True,
        False,
        True,
    )
    assert not any(secret in built.told[5] for secret in (KEY, str(studio.dataset), "held"))
    assert (built.status, built.turns, {"plan", "review"} & set(provider.seen[0].tools)) == ("incomplete", 6, set())


@pytest.mark.parametrize(
    ("turn", "options", "status", "turns"),
    [
        (call("get_scene_info"), {}, "stuck", 6),
        (Say("No.", ending="refused"), {}, "stuck", 3),
        (call("get_scene_info"), {"max_tokens": 2000}, "limit", 2),
        (Stall(), {"max_seconds": 2}, "limit", 0),
    ],
)
def test_a_model_that_gets_nowhere_comes_to_an_orderly_end(studio, turn, options, status, turns):
    built = studio.run(turn, **options)
    assert (built.status, built.turns, zipfile.is_zipfile(studio.output / built.submission)) == (status, turns, True)
    assert ("same call 3 times" in "".join(built.told)) == (turns == 6)


def test_a_long_history_is_handed_over_and_never_edited(studio, provider):
    chatter = [script(f"print('{letter}' * 9000)") for letter in "abcd"]
    too_long = Status(400, "prompt is too long")
    built = studio.run(
        script(STOOL), *chatter, too_long, "Done.", strategy="plain", model="anthropic:m", context_tokens=5000
    )
    fresh = [seen for seen in provider.seen[1:] if len(seen.turns) == 1]
    assert (built.turns, len(fresh) >= 2, fresh[-1] is provider.seen[-1]) == (6, True, True)
    for seen in fresh:
        assert all(words in seen.text for words in ("一个 stool", "Stool | mesh", "stretch(factor)"))
        assert len(seen.pictures) == 1


def test_an_outage_pauses_and_is_no_score_and_a_resume_carries_on(studio):
    blip = [Status(429)] * providers.TRIES
    paused = studio.run(*blip, script(STOOL), Status(503), strategy="plain", outage_wait=0.5, rollouts=3)
    assert [(row["status"], row["submission"]) for row in paused.summary["results"]] == [("paused", None)] * 2 + [
        ("pending", None)
    ]
    assert [(result["status"], result["score"]) for result in studio.score()] == [("error", None)] * 3
    with pytest.raises(api.WorldwrightError, match="Add --resume"):
        studio.run("Done.", strategy="plain")
    resumed = studio.run("Done.", strategy="plain", rollouts=3, resume=True, workers=2)
    assert (resumed.turns, resumed.summary["complete"]) == (2, True)
    scores = [
        (result["task_id"], result["rollout"], result["criteria"][0]["verdict"]) for result in studio.score(resume=True)
    ]
    assert scores == [("stool", 1, "pass"), ("stool", 2, "fail"), ("stool", 3, "fail")]
    assert studio.run(Status(500), strategy="plain", rollouts=3, resume=True).told == []


@pytest.mark.slow
def test_a_killed_prompt_is_resumed_and_a_wrong_key_spoils_no_folder(provider, tmp_path):
    arguments = ["run", "--prompt", "A stool.", "--output", tmp_path, "--model", "openai:m", "--strategy", "plain"]
    assert "answered 401" in worldwright(*arguments, env={"OPENAI_API_KEY": "wrong"}, status=2).stderr
    provider.script = builder(script(STOOL), Stall(), call("measure"), "It is a stool.")
    with subprocess.Popen([*COMMAND, *map(str, arguments)]) as process:
        wait_until(lambda: len(provider.seen) == 2)
        process.send_signal(signal.SIGKILL)
    printed = worldwright(*arguments, "--resume").stdout
    assert (provider.seen[2].body, "450 mm" in provider.seen[3].news) == (provider.seen[1].body, True)
    assert all(words in printed for words in ("finished", "It is a stool.", "prompt.zip"))
