"""Code4D's tasks, baking in a workshop, and a run from prompt to report."""

import json
import shutil
import zipfile

import pytest
from support.archives import write_files
from support.cli import worldwright_json
from support.providers import Status
from support.workshops import tools_of
from worldwright import api
from worldwright.benchmark_data.code4d.tasks import ClipSettings, settings_of
from worldwright.benchmark_data.datasets import load_tasks
from worldwright.bridge.motion import Asked
from worldwright.judge.motion import asked_by
from worldwright.llm import providers
from worldwright.mcp_server.examples import recipes
from worldwright.mcp_server.parameters import filled

TINY = {"profile": "draft", "resolution": 64, "samples": 1}
FIRST, SECOND = "Snow falls, softly.", "杯子在卧室的桌上。"
DROP = """
scene = bpy.context.scene
bpy.ops.mesh.primitive_plane_add(size=20); bpy.ops.rigidbody.object_add(type="PASSIVE")
bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 3)); bpy.ops.rigidbody.object_add()
bpy.ops.object.light_add(type="SUN")
bpy.ops.object.camera_add(location=(0, -12, 3), rotation=(1.45, 0, 0)); scene.camera = bpy.context.object
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("prompts.jsonl", f'{{"prompt": "{FIRST}", "blend_file": "a/Scene_1.blend"}}\n\n{{"prompt": "{SECOND}"}}\n'),
        ("Scene_Prompt.TXT", f"scene1:{FIRST[:11]}\n{FIRST[12:]}\n\nscene2：{SECOND}"),
        ("prompts.txt", f"{FIRST}\n{SECOND}"),
        ("metadata.csv", f'Prompt;blend_file\n"{FIRST}";\n{SECOND};\n'),
        ("prompts.csv", f'\nId, Prompt, Width\n1, "{FIRST}", 1920.0\n2, {SECOND}\n,,\n'),
        ("prompts.json", json.dumps({"scene_1": FIRST, "scene_2": SECOND})),
    ],
)
def test_a_list_of_prompts_loads_however_it_was_saved(tmp_path, name, text):
    content = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    folder = write_files(
        tmp_path / "Code4D-main",
        {name: content, "blends/scene_1.blend": b"BLENDER-v403" + b"\0" * 40 + b"ENDB" + b"\0" * 20},
    )
    for dataset in (tmp_path, folder / name):
        first, second = load_tasks(dataset)
        assert [(each.task_id, each.brief, len(each.resources)) for each in (first, second)] == [
            ("scene_1", FIRST, 1),
            ("scene_2", SECOND, 0),
        ]
    assert (settings_of(first), settings_of(second)) == (ClipSettings(), ClipSettings(frames=120, samples=196))
    assert "saved with Blender 4.3" in api.verify(folder)["warnings"][0]
    assert api.prepare("scene_1", tmp_path / "inputs", dataset=folder)["input_files"] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds 0 prompts"),
        ('{"id": 1}', "prompt 1: has no text"),
        ('"a"\n{', "line 2"),
        ('{"prompt": "a", "frames": -1}', "frames should be"),
    ],
)
def test_a_bad_list_names_its_fault(tmp_path, text, words):
    with pytest.raises(api.WorldwrightError, match=words):
        api.tasks(write_files(tmp_path, {"prompts.jsonl": text.encode()}))


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.txt", "My prompts\nscene1: Rain.", "stands before the first"),
        ("a.csv", 'prompt\n"Rain, wind\nSnow falls', "unclosed quote"),
        ("a.csv", "prompt,Scene Type\nRain.,space", "scene_type is 'space'"),
    ],
)
def test_an_ambiguous_list_is_not_guessed_at(tmp_path, name, text, words):
    with pytest.raises(api.WorldwrightError, match=words):
        api.tasks(write_files(tmp_path, {name: text.encode()}) / name)


def test_the_public_prompts_load_and_say_what_they_ask(samples):
    tasks = load_tasks(samples / "code4d")
    assert [settings_of(each).frames for each in tasks] == [240] * 7 + [120] * 3
    assert [number for number, each in enumerate(tasks, 1) if asked_by(each.brief).solver] == [3, 4, 5, 8, 9]


def test_figures_of_speech_ask_for_nothing():
    assert asked_by("Night falls over rolling hills, and light pours in.") == Asked()
    assert all(
        asked_by(each).solver for each in ("A can rolling by", "Light rain on a pond", "Sand flowing down dunes")
    )
    assert asked_by("From sunset to midnight to morning, a ball drops and comes to rest.") == Asked(
        True, True, [1, 0, 2]
    )


def test_only_bounded_values_get_into_a_recipe():
    code = recipes()["forest"].code
    assert all(
        line in filled(code, {"mist": 9, "TREES": 50.4, "TIME": "Dusk"})
        for line in ("MIST = 1.0", "TREES = 50 ", "TIME = 'dusk'")
    )
    for values in ({"TIME": "'; import os"}, {"MIST": float("nan")}, {"RAIN": 1}):
        with pytest.raises(ValueError, match=r"does not fit|no parameter"):
            filled(code, values)


def test_a_bake_is_held_to_its_limits_travels_and_is_scored(tmp_path):
    dataset = write_files(
        tmp_path / "list", {"prompts.jsonl": b'{"id": "drop", "prompt": "A crate falls.", "frames": 30}'}
    )
    with tools_of(tmp_path / "work", dataset=dataset) as tools:
        assert "fluid solver does not work" in tools.call("load_task", task_id="drop").text
        tools.run(DROP)
        assert "has no bake" in tools.call("check_scene").text
        assert "after its limit" in tools.refusal("bake", timeout_s=1e-6)
        assert "the limit is 0" in tools.refusal("bake", max_mb=1e-6)
        assert tools.call("bake").text == "Baked rigid bodies."
        assert "bake" not in tools.call("check_scene").text
        feedback = tools.call("evaluate").text
        assert all(words in feedback for words in ("between 50.0 and 100.0", "gravity pass", "from 0 to 100"))
        marks = [{"id": name, "score": score} for name, score in {"SGS": 90, "Richness": 0, "HRS": 60}.items()]
        assert "Score: 75.0" in tools.call("record_verdicts", dimension_scores=marks).text
        shutil.move(tmp_path / "work/drop.zip", tmp_path / "moved.zip")
        tools.run("scene.objects['Cube'].rigid_body.restitution = 0.9")
        assert "stale bake" in tools.call("check_scene").text
        tools.run("scene.objects['Cube'].rigid_body.restitution = 0; scene.objects['Cube'].location.x = 3")
        assert "stale bake" in tools.call("check_scene").text
        tools.run("bpy.ops.rigidbody.world_remove()")
        assert all(words in tools.call("evaluate").text for words in ("Score: 0.0", "frozen"))
    findings = worldwright_json("motion", tmp_path / "moved.zip")["findings"]
    assert {each["verdict"] for each in findings} == {"pass", "not_applicable"}
    assert (
        next(each for each in findings if each["check"] == "gravity").items()
        >= {"object": "Cube", "unit": "m/s²"}.items()
    )


def test_an_exploding_cloth_stops_its_bake(tmp_path):
    with tools_of(tmp_path) as tools:
        tools.run(
            "bpy.ops.mesh.primitive_grid_add(); bpy.context.object.modifiers.new('Soft', "
            "'SOFT_BODY').settings.use_goal = False"
        )
        tools.run("bpy.context.scene.gravity.z = -1e7")
        assert "Grid explodes at frame" in tools.refusal("bake")


def test_a_rubric_can_ask_for_the_checks(tmp_path, build):
    checks = {"R1": {"motion_gravity": True}, "R2": {"motion_mechanism": True}, "R3": {"motion_flow": True}}
    rubric = [
        {"id": key, "criterion": key, "checks": {"of": "scene", "expect": each, "settles": True}}
        for key, each in checks.items()
    ]
    files = {
        "query.txt": "Drop it.",
        "task.json": '{"task_id": "t", "modality": "text"}',
        "rubric.json": json.dumps({"rubrics": rubric}),
    }
    dataset = write_files(tmp_path / "t", {name: text.encode() for name, text in files.items()})
    blend = build(
        f"{DROP}\nscene.frame_end, scene.rigidbody_world.point_cache.frame_end = 40, 30", tmp_path / "t.blend"
    )
    [result] = api.evaluate(tmp_path / "run", dataset=dataset, submission=blend, render=False)["results"]
    assert [each["verdict"] for each in result["criteria"]] == ["pass", "fail", "unjudged"]


def director(*, is_down=False):
    """It is sent back once by each critic, and its first motion is a script that makes the bottle jump."""
    jump = "obj = next(o for o in bpy.context.scene.objects if o.get('role') == 'subject')\n"
    jump += "for frame in (1, 8, 9): obj.location.x += 5 * (frame == 9); obj.keyframe_insert('location', frame=frame)"
    verdicts = iter([False, True])

    def answer(seen):
        text, is_again = seen.text, "Your last answer was" in seen.text
        if '"key_obj"' in text:
            return {"reason": "It rolls.", "key_obj": "wine bottle"}
        if "from the front and from the side" in text:
            return {"feedback": "Make it greener.", "valid": next(verdicts, True)}
        if '"stage"' in text and "Plan the setting" in text:
            return {"atmosphere": "Day.", "stage": "interior"}
        if '"motions"' in text:
            return Status(503) if is_down else {"motions": [{"recipe": "rolling"}]} if is_again else {"script": jump}
        if '"valid"' in text:
            return {"feedback": "", "valid": True}
        if '"dimensions"' in text:
            return {
                "dimensions": [{"id": name, "reasons": "A bottle.", "score": 60} for name in ("SGS", "HRS", "Richness")]
            }
        return {
            "parameters": {"SURFACE": "floor", "VIEW": 0.65}
            if "Turn this plan" in text
            else {"GLASS": [0, 1, 0]}
            if is_again
            else {}
        }

    return answer


@pytest.mark.slow
def test_code2worlds_goes_from_a_prompt_to_a_report_and_an_outage_is_no_rejection(tmp_path, provider, monkeypatch):
    monkeypatch.setattr(providers, "_FIRST_PAUSE", 0.001)
    monkeypatch.setattr("worldwright.agent.strategies.code2worlds.pipeline._FRAMES_SEEN", 2)
    monkeypatch.setattr("worldwright.agent.strategies.code2worlds.pipeline._SHEET_SIDE", 220)
    dataset = write_files(
        tmp_path / "list", {"prompts.jsonl": b'{"prompt": "A bottle rolls over the floor.", "frames": 16}'}
    )
    options = {"dataset": dataset, "model": "openai:m", "strategy": "code2worlds", "outage_wait": 0} | TINY
    provider.script = director(is_down=True)
    assert api.run(tmp_path / "run", **options)["results"][0]["status"] == "paused"
    assert any("Make it greener." in seen.text for seen in provider.seen)

    provider.script, provider.seen = director(), []
    [row] = api.run(tmp_path / "run", resume=True, **options)["results"]
    first, critic, second, _ = provider.seen
    assert (row["status"], row["missing"], "fluid solver does not work" in first.text) == ("finished", [], True)
    assert ("blow_up, fail" in critic.text, len(critic.pictures), "jumps 5" in second.text) == (True, 1, True)
    with zipfile.ZipFile(tmp_path / "run" / row["submission"]) as archive:
        assert "outputs/final.mp4" in archive.namelist()

    summary = api.evaluate(tmp_path / "scores", submissions=tmp_path / "run", judge_model="chat:j", **TINY)
    [result] = summary["results"]
    assert (result["score"], summary["metrics"]["failure_rate"], result["metrics"]["change"] > 0) == (80, 0, True)
    assert ["A bottle rolls" in seen.text for seen in provider.seen[4:]].count(False) == 1, "Richness is judged blind"
    assert "rolling" in {each["id"] for each in result["criteria"]}
    assert '"trajectories":[{' in (tmp_path / "scores/report.html").read_text()
