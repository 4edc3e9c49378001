"""Chats that are piped in, of each kind."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support.building import STOOL, builder, is_critic, script
from support.cli import COMMAND, worldwright
from support.providers import Say, Status, in_turn
from worldwright.batch.subjects import find_task, kind_of, task_from_words
from worldwright.benchmark_data.datasets import write_task
from worldwright.benchmark_data.vwe import cases
from worldwright.bridge.requests import MeasureScene, OpenFile
from worldwright.common.errors import InputError

TINY = ("--resolution", 32, "--samples", 1, "--offline")
ONE_TURN = ("--model", "chat:m", "--max-turns", 1)
WITHOUT_THE_EXTRA = (
    "import sys; sys.modules['viser'] = sys.modules['prompt_toolkit'] = None;"
    "from worldwright.__main__ import main; main()"
)


@pytest.fixture
def chat(tmp_path, provider):
    def chat(lines, *arguments, status=0, command=COMMAND):
        words = [*command, "chat", "--json", "--output", tmp_path / "out", *TINY, *arguments]
        done = subprocess.run(list(map(str, words)), input="\n".join(lines), capture_output=True, encoding="utf-8")
        assert (done.returncode, "Traceback" in done.stderr, "\x1b" in done.stderr) == (status, False, False), (
            done.stderr
        )
        return json.loads(done.stdout), done.stderr

    return chat


@pytest.mark.slow
def test_a_case_is_refined_and_scored_and_no_mistake_costs_the_scene(chat, provider, tmp_path):
    write_task(find_task("village_edit", None)[0], tmp_path / "my cases", with_key=True)
    (tmp_path / "scene.glb").write_text("The user's own.")
    birch = {"modified_data": [{"name": "birch tree", "pos": [24.5, 23.5, 0]}]}
    provider.script = in_turn(Status(401), Say("A birch.", [("add", birch)]), "Planted.")
    lines = ["/undo", f"/refine '{tmp_path / 'my cases/village_edit'}'", "/go", "/model gpt", "/model chat:m", "/go"]
    lines += ["/go", "/refine no/where", "/scor", "/score", f"/save {tmp_path}", "/exit", "never sent"]
    report, printed = chat(lines, status=2, command=[sys.executable, "-P", "-c", WITHOUT_THE_EXTRA])
    for words in (
        *("pip install 'worldwright[chat]'", "no message to undo", "No model is named", "names no model"),
        *("Nothing is lost", "A birch.\n", "no such folder", "Did you mean '/score'?", "exists already"),
    ):
        assert words in printed
    [scene] = report["scenes"]
    assert (scene["task_id"], scene["messages"], scene["last_words"]) == ("village_edit", ["Do the task."], "Planted.")
    assert [each["verdict"] for each in scene["result"]["criteria"]] == ["fail", "fail", "pass", "pass"]
    assert {"final_map.json", "scene.blend", "scene.glb", "top.jpg"} <= {Path(each).name for each in scene["files"]}
    assert (tmp_path / "scene.glb").read_text() == "The user's own."
    assert ("is watching" in provider.seen[-1].system, "Nobody can" in provider.seen[-1].system) == (True, False)
    assert not any("acceptance_radius" in seen.text for seen in provider.seen)


@pytest.mark.slow
def test_a_scene_outlasts_undo_compact_and_another_model(chat, provider, blender):
    provider.script = builder("Hello.", script(STOOL), script("stretch(2)"), script("stretch(3)"), "It is a stool.")
    lines = ["a stool", "taller", "taller still", "/undo", "/undo", "/compact", "/model anthropic:other", "what is it?"]
    report, printed = chat([*lines, "/score"], "-q", "hi", "--kind", "scene", *ONE_TURN, "--no-page")
    [scene], last = report["scenes"], provider.seen[-1]
    assert (scene["messages"], report["model"]) == (["hi", "a stool", "what is it?"], "anthropic:other")
    assert (last.api, last.results, any(map(is_critic, provider.seen))) == ("anthropic", [], False)
    assert all(words in last.text for words in ('take back my request "taller"', "Stool", "what is it?"))
    assert ("headless" in last.system, "Nobody can answer" in last.system) == (True, False)
    assert (scene["result"]["score"], "and 100.0 of 100, as some is unjudged" in printed) == (None, True)
    blender.ask(OpenFile(str(Path(scene["folder"], "scene.blend"))))
    assert blender.ask(MeasureScene()).bounds[1][2] == pytest.approx(0.45)


def test_clear_saves_the_scene_and_starts_one_of_another_kind(chat, provider):
    provider.script = in_turn(script(STOOL), "Empty.")
    report, _ = chat(["a stool tips over", "/clear world", "a lake"], "--kind", "clip", *ONE_TURN, "--no-page")
    clip, world = report["scenes"]
    assert (clip["kind"], sorted(Path(each).name for each in clip["files"])) == ("clip", ["scene.blend", "scene.glb"])
    assert (world["kind"], world["files"], "bake" in provider.seen[0].tools) == ("world", [], True)
    assert ("stool" in provider.seen[1].text, provider.seen[1].text.count("a lake")) == (False, 1)


@pytest.mark.parametrize("name", ["village_edit", "hamlet_build", "desk_lamp", "runaway_bottle"])
def test_own_words_take_the_place_of_a_task_but_keep_its_start(tmp_path, name):
    like, _ = find_task(name, None)
    task = task_from_words(kind_of(like), "Add a well.", tmp_path / "task", like)
    assert (task.benchmark, task.brief.strip()) == (like.benchmark, "Add a well.")
    assert task.record.get("frames") == like.record.get("frames")
    if kind_of(like) == "world":
        assert (cases.initial_map(task), task.criteria[0].id) == (cases.initial_map(like), "H1")


def test_a_broken_case_is_refused_before_anything_is_replaced(tmp_path):
    (tmp_path / "query.json").write_text('{"description": "Tidy it."}')
    with pytest.raises(InputError, match="is missing"):
        find_task(str(tmp_path), None)


def test_bad_flags_are_a_line_and_status_2(tmp_path):
    def refusal(*arguments):
        return json.loads(worldwright("chat", "--json", "--output", tmp_path, *arguments, status=2).stdout)["error"]

    assert "needs a key" in refusal("--model", "anthropic:m")
    assert "Leave --kind out" in refusal("--task-id", "desk_lamp", "--kind", "clip")
    pytest.importorskip("viser")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot have port" in refusal("--port", taken.getsockname()[1])
