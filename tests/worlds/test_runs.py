"""`generate`, `run`, `evaluate` and `views` on VWE's folders."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image
from support.building import call
from support.cli import worldwright, worldwright_json
from support.providers import Say, Status, in_turn
from worldwright import api
from worldwright.benchmark_data.datasets import load_tasks
from worldwright.benchmark_data.library.opening import open_library
from worldwright.llm import providers

TINY = {"profile": "draft", "resolution": 48, "samples": 1}
CABIN = open_library(None).named("log cabin").type_id


def read(path):
    return json.loads(path.read_bytes())


def judge(*, tier=1, mark=5, issues=()):
    def answer(seen):
        if '"intents"' in seen.text:
            return {"intents": [{"entity": "hut", "tier": tier, "reason": "Fine."}]}
        if "H3_VU" in seen.text:
            return {"H3_VU": {"score": 5, "evidence": "Clear."}, "H3_VR": {"score": mark, "evidence": "Done."}}
        return {"H1": {"pass": 1, "issues": list(issues)}, "H2": {"pass": 1, "issues": []}, "summary": "Huts."}

    return answer


def test_results_are_scored_without_a_dataset_and_a_crashed_case_still_counts(tmp_path):
    cases = tmp_path / "案例"
    made = worldwright_json("generate", "--output", cases, "--count", 4, "--language", "zh", "--seed", 3)
    api.generate(tmp_path / "again", count=4, language="zh", seed=3)
    folders = [cases / name for name in made["task_ids"]]
    assert read(folders[3] / "query.json") == read(tmp_path / "again" / folders[3].name / "query.json")
    assert [each["benchmark"] for each in api.tasks(cases)] == ["vwe"] * api.verify(cases)["tasks"]
    for folder in folders[:2]:
        (folder / "final_map.json").write_text(json.dumps(read(folder / "query.json")["gt_map"]))
    shutil.copyfile(folders[2] / "init_map.json", folders[2] / "final_map.json")
    (folders[3] / "query.json").write_text("")
    for name, content in {"sft_trajectory": '{"conversations": [{"x": NaN}, ', "camera_params": "{}"}.items():
        (folders[1] / f"{name}.json").write_text(content)

    printed = worldwright(
        "evaluate", "--submissions", cases, "--output", (run := tmp_path / "run"), "--no-render", status=2
    )
    summary = read(run / "summary.json")
    assert [(each["status"], each["score"]) for each in summary["results"]] == [("scored", 100)] * 2 + [
        ("scored", 0),
        ("failed", 0),
    ]
    assert (summary["pass_at_1"]["overall"]["rate"], "2 of 4" in printed.stdout) == (50, True)
    assert read(run / "verification_report.json")["summary"]["by_route"]["verified"] == {
        "n": 3,
        "avg_reward": 0.6667,
        "perfect": 2,
    }
    info = read(run / "tasks" / folders[0].name / "sft_trajectory_verified.json")["reward_info"]
    assert (info["verifier_type"], info["total_reward"], info["criteria_results"][0]["type"]) == (
        "verified",
        1,
        "proximity",
    )

    archive = shutil.make_archive(tmp_path / "one", "zip", cases, folders[0].name)
    for number, submission in enumerate((archive, folders[0] / "final_map.json")):
        assert (
            api.evaluate(tmp_path / f"one{number}", submission=submission, render=False)["overall"]["mean_score"] == 100
        )
    views = api.views(folders[0], tmp_path / "views", **TINY)["views"]
    assert [Image.open(tmp_path / "views" / each["file"]).size for each in views] == [(48, 27)] * 5


def test_a_construction_is_built_written_as_upstream_reads_it_and_judged(tmp_path, provider, monkeypatch):
    provider.script = in_turn(
        call("retrieve_assets", entity_name="木屋"),
        Say("Two huts.", [("add", {"elements": [{"type_id": CABIN, "position": [x, 0, 0]} for x in (0, 9)]})]),
        call("execute_blender_code", code="1"),
        "There is no pond.",
    )
    [row] = api.run(tmp_path / "run", model="chat:m", task_ids=["hamlet_build"], **TINY)["results"]
    first, *_, last = provider.seen
    assert (row["status"], sorted(first.tools)) == (
        "finished",
        ["add", "delete", "retrieve_assets", "rotation_and_translation"],
    )
    assert ([len(seen.pictures) for seen in provider.seen], "There is no tool" in last.news) == ([0, 0, 5, 10], True)
    result = tmp_path / "run" / row["submission"]
    assert {"final_component_info.json", "turn_2", "final_image", "query.json", "app.log"} <= {
        path.name for path in result.iterdir()
    }
    for message in read(result / "sft_trajectory.json")["conversations"][::2]:
        assert [Path(each).is_file() for each in message["images"]] == [True] * message["content"].count("<image>")

    def evaluate(name, script, **options):
        provider.script, provider.seen = script, []
        summary = api.evaluate(tmp_path / name, submissions=tmp_path / "run", judge_model="openai:j", **TINY | options)
        return summary["results"][0]["status"], summary["results"][0]["score"]

    assert evaluate("good", judge()) == ("scored", 100)
    assert [len(seen.pictures) for seen in provider.seen] == [5] * 3
    assert any(
        f"({CABIN}), score" in seen.text and "USED" in seen.text and "no pond" in seen.text for seen in provider.seen
    )
    assert (
        read(tmp_path / "good/tasks/hamlet_build/sft_trajectory_verified.json")["reward_info"]["H5"]["worst_tier"] == 1
    )
    assert evaluate("poor", judge(tier=3, issues=[{"element": "hut", "problem": "It floats."}]), votes=3) == (
        "scored",
        12,
    )
    assert evaluate("mute", lambda _: "I like it.") == ("partial", None)
    monkeypatch.setattr(providers, "_FIRST_PAUSE", 0.001)
    assert evaluate("down", lambda _: Status(503)) == ("error", None)
    assert evaluate("down", judge(mark=3), resume=True) == ("scored", 16)


def test_terminate_ends_a_refinement_as_it_does_upstream(tmp_path, provider):
    provider.script = in_turn(Say(calls=[("terminate", {}), ("add", {"name": "barrel", "pos": [1, 31, 0]})]))
    [row] = api.run(tmp_path, model="chat:m", task_ids=["farm_edit"], exact=True, **TINY)["results"]
    assert (row["status"], "[1, 31, 0]" in json.dumps(read(tmp_path / row["submission"] / "final_map.json"))) == (
        "finished",
        False,
    )


@pytest.mark.parametrize(
    ("strategy", "turns"), [("default", 8), ("sceneweaver", 2), ("sage", 2), ("sceneassistant", 2)]
)
def test_a_refinement_ends_at_its_limit_with_its_edits_standing(tmp_path, provider, strategy, turns):
    edits = in_turn(call("add", name="barrel", pos=[20, 31, 0]), *(call("delete", name=str(n)) for n in range(9)))
    provider.script = lambda seen: {"satisfied": False} if seen.system.startswith("You are the critic") else edits(seen)
    options = {"strategy": strategy} | ({} if strategy == "default" else {"max_turns": turns})
    [row] = api.run(tmp_path / "run", model="anthropic:m", task_ids=["oasis_refine"], **options, **TINY)["results"]
    assert (row["status"], row["turns"], len(provider.seen)) == ("limit", turns, turns + (strategy != "default"))
    assert ("retrieve_assets" in provider.seen[0].tools, "The palette: " in provider.seen[0].text) == (False, True)
    assert ('"satisfied"' in provider.seen[-1].news) == (strategy != "default")
    assert "[20, 31, 0]" in json.dumps(read(tmp_path / "run" / row["submission"] / "final_map.json"))
    if strategy == "default":
        provider.script, provider.seen = judge(), []
        summary = api.evaluate(tmp_path / "scores", submissions=tmp_path / "run", judge_model="chat:j", **TINY)
        assert (summary["overall"]["mean_score"], [len(seen.pictures) for seen in provider.seen]) == (100, [10, 10])


def test_an_unreadable_case_is_listed_as_such_beside_the_others(tmp_path):
    broken, _ = sorted(api.generate(tmp_path, count=2)["task_ids"])
    (tmp_path / broken / "query.json").write_text("[]")
    briefs = [task.brief for task in load_tasks(tmp_path)]
    assert (briefs[0], "Unreadable" in briefs[1]) == ("(Unreadable: query.json: should hold a JSON object.)", False)


def test_a_broken_starting_map_is_not_the_builders_fault(tmp_path):
    [name] = api.generate(cases := tmp_path / "cases", count=1)["task_ids"]
    (cases / name / "final_map.json").write_text(json.dumps(read(cases / name / "query.json")["gt_map"]))
    start = read(cases / name / "init_map.json")
    start["world"]["things"][0]["pos"] = ["1", "2", "0"]
    (cases / name / "init_map.json").write_text(json.dumps(start))
    [result] = api.evaluate(tmp_path / "run", submissions=cases, render=False)["results"]
    assert (result["status"], "three numbers as pos" in result["error"]) == ("error", True)
