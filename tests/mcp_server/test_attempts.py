"""Loading a task, building beside an artist's work, and handing the result in."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from support.cli import worldwright_json
from support.serving import over_stdio

ARTIST = """
bpy.ops.wm.read_homefile()
bpy.context.scene.name = "My shot"
bpy.ops.mesh.primitive_monkey_add(); secret = bpy.context.object; secret.name = "Secret heirloom"
secret.data.materials.append(bpy.data.materials.new("Heirloom gold")); secret.active_material.use_nodes = True
bpy.ops.object.camera_add()
bpy.data.materials.new("Not yet assigned")
bpy.data.texts.new("Private notes")
"""
STAGE = """
scene = bpy.context.scene
bpy.ops.mesh.primitive_cube_add(size=0.3, location=(0, 0, 0.15)); box = bpy.context.object; box.name = "Box"
bpy.ops.object.camera_add(location=(1, -1, 0.8), rotation=(1.15, 0, 0.785)); scene.camera = bpy.context.object
bpy.ops.object.light_add(type="SUN", rotation=(0.6, 0.2, 0))
scene.render.resolution_x, scene.render.resolution_y, scene.cycles.samples = 64, 48, 2
"""
ARTISTS_STATE = """[
    sorted(o.name for o in bpy.data.scenes["My shot"].objects), len(bpy.data.objects["Secret heirloom"].data.vertices),
    bpy.data.objects["Secret heirloom"].location.x, "Not yet assigned" in bpy.data.materials, bpy.data.texts.keys()[0],
]"""
AS_THE_ARTIST_LEFT_IT = [["Camera", "Secret heirloom"], 507, 0, True, "Private notes"]


def path_in(text, lead):
    return Path(text.partition(lead)[2].partition(". ")[0].partition(" (")[0].partition(": ")[0].splitlines()[0])


@pytest.fixture(scope="module")
def artists(anywhere):
    anywhere.run(ARTIST)
    return anywhere


@pytest.fixture
def attempt(artists):
    assert "objects of the artist's" in artists.call("load_task", task_id="desk_lamp").text
    return artists


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("for obj in list(bpy.data.objects): bpy.data.objects.remove(obj)", "Secret heirloom"),
        ("bpy.data.objects['Secret heirloom'].location.x = 4", "(transform)"),
        ("bpy.data.objects['Secret heirloom'].data.vertices[5].co.z += 1", "(geometry)"),
        ("bpy.data.materials['Heirloom gold'].node_tree.nodes[0].mute = True", "(nodes)"),
        ("for scene in bpy.data.scenes: scene.cycles.samples = 3", "My shot (render)"),
        ("for each in list(bpy.data.materials): bpy.data.materials.remove(each)", "Not yet assigned"),
        ("for obj in bpy.data.objects: obj.visible_shadow = False", "(visibility)"),
        ("for camera in bpy.data.cameras: camera.dof.use_dof = True", "Camera (settings)"),
        ("for mesh in bpy.data.meshes: mesh.flip_normals()", "(faces, UVs)"),
        ("bpy.data.scenes.remove(bpy.data.scenes['My shot'])", "My shot"),
    ],
)
def test_a_script_that_touches_the_artists_work_is_rolled_back(attempt, code, named):
    text = attempt.fail(f"{STAGE}\n{code}")
    assert "belongs to the artist" in text
    assert named in text
    assert text.endswith("The scene was rolled back.")
    assert attempt.value(ARTISTS_STATE) == AS_THE_ARTIST_LEFT_IT
    assert attempt.value("len(bpy.context.scene.objects)") == 0


def test_resetting_and_clearing_reach_the_attempt_alone(attempt):
    attempt.run(STAGE)
    attempt.run("bpy.ops.wm.read_factory_settings(use_empty=True)\nbpy.ops.mesh.primitive_cone_add()")
    assert attempt.value("bpy.context.scene.objects.keys()") == ["Cone"]
    attempt.run("bpy.ops.object.select_all(action='SELECT')\nbpy.ops.object.delete()")
    attempt.run("bpy.data.meshes.remove(bpy.data.meshes['Cone'])")
    assert "would replace the open file" in attempt.fail("bpy.ops.wm.open_mainfile(filepath='other.blend')")
    assert "attempt's own scene" in attempt.fail("bpy.data.scenes.remove(bpy.context.scene)")
    attempt.run("bpy.ops.mesh.primitive_cube_add()\nbpy.context.object.name = 'Secret heirloom'")
    assert attempt.value(ARTISTS_STATE) == AS_THE_ARTIST_LEFT_IT


def test_the_artists_unused_data_is_neither_purged_nor_taken_over(attempt):
    assert "The name Camera is taken outside the attempt, so yours is Camera." in attempt.run(STAGE)
    attempt.run("bpy.data.materials.new('Scrap')")
    assert attempt.run("bpy.data.orphans_purge(do_recursive=True)\nNone") == "Removed materials: Scrap."
    attempt.run("spare = bpy.data.materials['Not yet assigned']\nbox.data.materials.append(spare)")
    assert "belongs to the artist" in attempt.fail("spare.roughness = 1")
    attempt.run("bpy.ops.wm.read_factory_settings()")
    assert attempt.value(ARTISTS_STATE) == AS_THE_ARTIST_LEFT_IT
    assert attempt.value("spare.use_fake_user") is False


def test_a_scripts_gltf_export_holds_the_attempt_alone(attempt, tmp_path):
    attempt.run(f"{STAGE}\nbpy.ops.export_scene.gltf(filepath={str(tmp_path / 'box.glb')!r})")
    content = (tmp_path / "box.glb").read_bytes()
    assert b"Box" in content
    assert b"heirloom" not in content


def test_calls_find_the_attempt_while_the_artist_edits_another_scene(attempt):
    attempt.run(STAGE)
    assert "not on My shot" in attempt.run("bpy.context.window.scene = bpy.data.scenes['My shot']")
    attempt.run(
        "bpy.ops.object.select_all(action='SELECT')\nbpy.ops.object.delete()\nbpy.ops.mesh.primitive_cone_add()"
    )
    attempt.call("checkpoint", name="cone")
    attempt.call("restore", name="cone")
    listing = attempt.call("get_scene_info").text
    assert "Cone" in listing
    assert "heirloom" not in listing
    assert attempt.call("get_viewport_screenshot", max_size=64).pictures
    assert attempt.value(ARTISTS_STATE) == AS_THE_ARTIST_LEFT_IT


def test_restoring_copies_no_scene_that_the_attempt_only_points_at(attempt):
    attempt.run(f"{STAGE}\nbox['origin'] = bpy.data.scenes['My shot']\nbpy.data.texts.new('Read me')")
    before = attempt.value("[bpy.data.scenes.keys(), bpy.data.objects.keys()]")
    attempt.call("checkpoint", name="pointing")
    attempt.call("restore", name="pointing")
    assert attempt.value("[bpy.data.scenes.keys(), bpy.data.objects.keys()]") == before
    assert attempt.value("bpy.data.texts['Read me'].users") == 1
    attempt.run("bpy.data.texts.remove(bpy.data.texts['Read me'])")


def test_the_submission_holds_the_attempt_alone_and_gives_nothing_away(attempt, home):
    texture = home / "my private folder" / "wood.png"
    texture.parent.mkdir(exist_ok=True)
    Image.new("RGB", (4, 4), "brown").save(texture)
    attempt.run(
        f"""{STAGE}
paint = bpy.data.materials.new("Paint"); paint.use_nodes = True; box.data.materials.append(paint)
drawn = bpy.data.images.new("Drawn", 2, 2); drawn.pixels[0] = 1
for image in (bpy.data.images.load({str(texture)!r}), drawn):
    paint.node_tree.nodes.new("ShaderNodeTexImage").image = image
scene.render.filepath = {str(home / "renders")!r}
box["source"] = {str(home / "model.obj")!r}
box["timed by"] = bpy.data.scenes["My shot"]
bpy.data.texts.new("Read me")"""
    )
    outputs = path_in(attempt.call("render").text, "Wrote ").parent
    attempt.run(f"bpy.ops.wm.save_as_mainfile(filepath={str(outputs / 'everything.blend')!r})")
    text = attempt.call("submit").text
    assert "Opened again, it has 3 objects" in text
    assert "outputs/final.png, 64×48" in text

    texture.unlink()
    archive = path_in(text, "Wrote ")
    assert archive == home / "work" / "desk_lamp.zip"
    with zipfile.ZipFile(archive) as opened:
        assert opened.namelist() == ["final.blend", "outputs/final.png", "submission.json"]
        content = b"".join(map(opened.read, opened.namelist()))
    assert content.startswith(b"BLENDER")
    for private in (str(home), "private folder", "eirloom", "My shot", "Private notes", "_worldwright\0"):
        assert private.encode() not in content
    after_origins = re.findall(rb"snapshot\.blend\0(.{700})", content, re.DOTALL)
    assert set(after_origins) == {bytes(700)}, "stray memory, in which any name may turn up"
    facts = worldwright_json("inspect", archive)
    assert (facts["objects"], facts["texts"], len(facts["scenes"])) == (3, ["Read me"], 1)
    assert {file["state"] for file in facts["external_files"]} == {"packed"}


def test_practice_gives_feedback_and_a_full_self_judged_score(tmp_path):
    with over_stdio(tmp_path, "--output", tmp_path / "work", "--resolution", 32, "--samples", 1) as session:
        assert "No task is loaded" in session.refusal("evaluate")
        assert "Did you mean 'tea_set'?" in session.refusal("load_task", task_id="teaset")
        assert "orrery" not in session.call("list_tasks", query="LAMP desk").text
        session.call("load_task", task_id="desk_lamp")
        session.run(STAGE)
        assert "Call evaluate first" in session.refusal("record_verdicts", rubric_scores=[{"id": "R01", "score": 1}])
        feedback = session.call("evaluate")
        assert "Score: between" in feedback.text
        assert "lighting_material:" in feedback.text
        assert feedback.pictures

        stored = path_in(feedback.text, "Report: ").parent / "tasks/desk_lamp/result.json"
        before = json.loads(stored.read_text())
        failed, *_ = [each["id"] for each in before["criteria"] if each["verdict"] == "fail"]
        assert "already decided" in session.refusal("record_verdicts", rubric_scores=[{"id": failed, "score": 1}])
        rubric = [{"id": each["id"], "score": 0} for each in before["criteria"] if each["verdict"] == "unjudged"]
        assert "Still open: scene_fidelity" in session.call("record_verdicts", rubric_scores=rubric).text
        rendered = (stored.parent / before["views"][0]["path"]).stat().st_mtime_ns
        ratings = [{"id": each["id"], "score": 3, "evidence": "A box."} for each in before["dimensions"]]
        assert "self-judged" in session.call("record_verdicts", dimension_scores=ratings).text

    after = json.loads(stored.read_text())
    assert (after["status"], after["mode"], after["self_judged"], after["dimension_score"]) == (
        "scored",
        "practice",
        True,
        30,
    )
    assert after["dimensions"][0]["judge"].startswith("self-judged")
    assert (stored.parent / after["views"][0]["path"]).stat().st_mtime_ns == rendered


def test_benchmark_mode_never_shows_the_answer_key(tmp_path):
    task = tmp_path / "dataset" / "crate"
    task.mkdir(parents=True)
    criterion = {"id": "R01", "criterion": "SECRET height", "importance": "major", "importance_weight": 3}
    criterion |= {"evidence_type": "scene_summary", "checks": [{"of": "subject", "expect": {"height": "7 m ± 1%"}}]}
    Image.new("RGB", (8, 8), "red").save(task / "reference.png")
    Image.new("RGB", (8, 8), "blue").save(task / "SECRET.png")
    record = {"task_id": "crate", "query": "A crate.", "modality": "image", "reference_images": ["reference.png"]}
    (task / "task.json").write_text(json.dumps(record | {"judge_reference_images": ["SECRET.png"]}))
    (task / "rubric.json").write_text(json.dumps({"task_id": "crate", "rubrics": [criterion]}))
    flags = ("--dataset", task.parent, "--output", tmp_path / "work", "--resolution", 32, "--samples", 1)
    with over_stdio(tmp_path, *flags, "--mode", "benchmark") as session:
        assert "record_verdicts" not in [tool.name for tool in session.tools()]
        loaded = session.call("load_task", task_id="crate")
        assert [picture.getpixel((0, 0)) for picture in loaded.pictures] == [(255, 0, 0)]
        said = [loaded.text, session.client.instructions, session.run(f"{STAGE}\nscene['_worldwright'].to_dict()")]
        said += [session.call(tool).text for tool in ("list_tasks", "check_scene", "submit")]
        said.append(session.refusal("record_verdicts", rubric_scores=[]))

        good = (task / "rubric.json").read_text()
        (task / "rubric.json").write_text(good.replace("height", "SECRET"))
        said.append(session.refusal("evaluate"))
        assert "no fault of yours" in said[-1]
        (task / "rubric.json").write_text(good)
        said.append(session.call("evaluate").text)
        assert "between 5.0 and 50.0" in said[-1]
        assert "ended" in session.fail("box.scale.z = 23")
        assert "ended" in session.refusal("evaluate")
    assert not any(secret in text for text in said for secret in ("SECRET", "R01", "7 m", str(task.parent)))


def test_a_crash_keeps_the_attempt(tmp_path):
    with over_stdio(tmp_path, "--output", tmp_path / "work") as session:
        session.call("load_task", task_id="orrery")
        session.run(STAGE)
        session.call("load_task", task_id="tea_set")
        session.run(STAGE)
        session.run("bpy.data.materials.new('For later')")
        session.fail("import os; os.abort()")
        session.run("bpy.data.materials['For later'].roughness = 0")
        assert session.value("[bpy.context.scene.name, bpy.data.objects.keys()]") == [
            "tea_set",
            ["Box", "Camera", "Sun"],
        ]
    [earlier] = (tmp_path / "work").glob("orrery-*/latest.blend")
    assert worldwright_json("inspect", earlier)["objects"] == 3
