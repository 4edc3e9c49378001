"""My Own Brief, in a real window."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from support.serving import over_http

BRIEF = "bpy.context.scene.worldwright_brief"
READ = f"ww.addon.brief.reading.read_brief({BRIEF})"
RECORD = "bpy.context.scene['_worldwright']"
IS_ATTEMPT = "'_worldwright' in bpy.context.scene"
IS_ATTEMPT_PANEL_SHOWN = "bpy.types.WORLDWRIGHT_PT_attempt.poll(bpy.context)"
# Drawn open, so that a fault in drawing any state shows as a traceback.
UNFOLD = """
panels = ww.addon.brief.panels
for kind in reversed(panels.CLASSES):
    bpy.utils.unregister_class(kind)
panels.WORLDWRIGHT_PT_own_brief.bl_options, panels.WORLDWRIGHT_PT_own_brief.bl_order = set(), -1
for kind in panels.CLASSES:
    bpy.utils.register_class(kind)
"""


@pytest.fixture(scope="module", autouse=True)
def _unfolded(window):
    window.run(UNFOLD)


@pytest.fixture
def brief(window):
    """The default cube, with a brief that has no criteria yet."""
    window.run("bpy.ops.wm.read_homefile(load_ui=False); session.notices.clear()")
    window.press("worldwright.write_brief")
    window.run(f"{BRIEF}.title, {BRIEF}.words = '方块', '做一个两米高的方块。'")
    return window


def add(window, kind, **fields):
    window.press("worldwright.add_criterion", kind=kind)
    window.run(f"for name, value in {fields!r}.items(): setattr({BRIEF}.criteria[-1], name, value)")


def add_images(window, folder, *names):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        Image.new("RGB", (8, 8), "red").save(folder / name)
    window.press("worldwright.add_own_references", directory=str(folder), files=[{"name": name} for name in names])


def criteria(window):
    return window.run(f"[(each.id, each.text) for each in {READ}.criteria]")


def saved(window, place):
    """What the panel says of saving."""
    window.press("worldwright.save_task", directory=str(place))
    window.settle()
    return window.run("session.notices['brief'].text")


def test_writing_and_removing_a_brief_can_be_undone(brief):
    add(brief, "TURNTABLE")
    task_id = brief.run(f"{RECORD}['task_id']")
    assert not brief.run("bpy.ops.worldwright.write_brief.poll()")
    brief.press("worldwright.remove_brief")
    assert not brief.run(f"{IS_ATTEMPT} or bpy.context.scene.is_property_set('worldwright_brief')")
    brief.run("bpy.ops.ed.undo()")
    assert brief.run(f"{RECORD}['task_id'], {BRIEF}.title, len({BRIEF}.criteria)") == (task_id, "方块", 1)
    brief.run("bpy.ops.ed.undo(); bpy.ops.ed.undo()")
    assert not brief.run(IS_ATTEMPT)
    assert brief.run("sorted(bpy.data.objects.keys()), len(bpy.data.scenes)") == (["Camera", "Cube", "Light"], 1)


def test_the_panel_is_hidden_on_an_attempt_at_a_datasets_task(brief):
    shown = "bpy.types.WORLDWRIGHT_PT_own_brief.poll(bpy.context), bool(ww.addon.brief.own_task(bpy.context.scene))"
    assert brief.run(shown) == (True, True)
    brief.press("worldwright.start_task", task_id="desk_lamp")
    brief.settle()
    assert brief.run(shown) == (False, False)


def test_ids_outlast_removing_and_reordering(brief):
    for wording in "abc":
        add(brief, "EYE", wording=wording)
    brief.press("worldwright.move_criterion", direction="UP")
    assert criteria(brief) == [("R01", "a"), ("R03", "c"), ("R02", "b")]
    brief.press("worldwright.remove_criterion")
    add(brief, "EYE", wording="d")
    assert criteria(brief) == [("R01", "a"), ("R02", "b"), ("R04", "d")]


def test_every_kind_and_choice_is_drawn_and_makes_a_check(brief):
    for kind in brief.run("[kind[0] for kind in ww.addon.brief.criterion.KINDS if kind[0] not in ('', 'EYE')]"):
        brief.run(f"bpy.ops.worldwright.add_criterion(kind={kind!r}); redraw()")
    brief.run(f"""
drafts = []
for criterion in {BRIEF}.criteria:
    for name in ("importance", "side", "object_type", "comparison", "engine"):
        for item in criterion.bl_rna.properties[name].enum_items:
            setattr(criterion, name, item.identifier)
            drafts.append(ww.addon.brief.reading.read_criterion(criterion).draft())
Check = importlib.import_module(f"{{PACKAGE}}.judge.checks.schema").Check
""")
    assert brief.run("{len([Check.model_validate(check) for check in draft.checks]) for draft in drafts}") == {1}


def test_a_length_is_typed_in_the_scenes_units_and_stays_as_long(brief):
    brief.run("bpy.context.scene.unit_settings.scale_length = 0.01")
    add(brief, "SIZE", size=45)
    assert criteria(brief) == [("R01", "The subject is 450 mm high, ± 5%.")]
    brief.run("bpy.context.scene.unit_settings.scale_length = 0.001")
    assert brief.run(f"{BRIEF}.criteria[0].size") == pytest.approx(450)


def test_pasting_keeps_paragraphs_and_never_overwrites_a_text(brief):
    for pasted in ("第一段。\n\n第二段。", "One.\nTwo.", "Short."):
        brief.run(f"bpy.context.window_manager.clipboard = {pasted!r}")
        brief.press("worldwright.paste_brief")
        assert brief.run(f"{READ}.text") == pasted
    assert brief.run("[text.as_string() for text in bpy.data.texts]") == ["第一段。\n\n第二段。", "One.\nTwo."]


def test_saving_says_what_is_wanting_and_then_lists_the_task(brief, tmp_path):
    assert "no criteria" in saved(brief, tmp_path)
    add(brief, "SIZE", of="OBJECT", importance="MAJOR")
    brief.run(f"{BRIEF}.criteria[0].target = cube = bpy.data.objects['Cube']")
    brief.run("cube.users_collection[0].objects.unlink(cube)")
    assert "R01: its object is not in the scene" in saved(brief, tmp_path)
    brief.run("bpy.context.scene.collection.objects.link(cube); cube.name = '方块'")
    add_images(brief, tmp_path / "photos", "正面.png", "side.jpg", "old.bmp")
    (tmp_path / "photos" / "side.jpg").unlink()
    assert "side.jpg is no longer in" in saved(brief, tmp_path)
    brief.press("worldwright.remove_own_reference")
    task = tmp_path / "方块"
    assert str(task) in saved(brief, tmp_path)
    assert [path.name for path in task.glob("references/*")] == ["正面.png"]
    [criterion] = json.loads((task / "rubric.json").read_bytes())["rubrics"]
    assert (criterion["criterion"], criterion["importance_weight"]) == ("“方块” is 1 m high, ± 5%.", 3)
    assert str(task) in brief.run("list(map(str, ww.addon.preferences.known_datasets()))")


def test_a_file_that_moved_with_its_images_evaluates_and_keeps_an_unkeyed_pose(brief, tmp_path):
    add(brief, "SIZE", size=2)
    add(brief, "LIGHTS", count=3)
    add(brief, "EYE", wording="好看。")
    add_images(brief, tmp_path / "here" / "photos", "正面.png")
    brief.run(f"{RECORD}['folder'] = 'C:/Users/Mei/' + {RECORD}['attempt_id']")
    brief.run(f"bpy.ops.wm.save_as_mainfile(filepath={str(tmp_path / 'here' / 'cube.blend')!r})")
    shutil.move(tmp_path / "here", tmp_path / "there")
    brief.run(f"bpy.ops.wm.open_mainfile(filepath={str(tmp_path / 'there' / 'cube.blend')!r}, load_ui=False)")
    brief.run("cube = bpy.data.objects['Cube']; cube.keyframe_insert('location'); bpy.context.scene.frame_end = 3")
    brief.settle()
    brief.run("cube.location.z = 0.5")
    brief.press("worldwright.evaluate")
    brief.settle()
    assert brief.run("cube.location.z") == 0.5
    assert brief.run("[notice.text for notice in session.notices.values()]") == []
    folder = Path(brief.run(f"str(ww.addon.preferences.output_folder() / {RECORD}['attempt_id'])"))
    [result] = (json.loads(path.read_bytes()) for path in folder.glob("evaluations/*/tasks/*/result.json"))
    assert [each["verdict"] for each in result["criteria"]] == ["pass", "fail", "unjudged"]
    assert len(result["references"]) == 1

    shutil.rmtree(folder)
    brief.press("worldwright.mark", criterion="R03", verdict="pass")
    brief.wait_until("not session.activities() and not ww.addon.results.shown.evaluations(bpy.context)")
    assert "is gone, and that evaluation with it" in brief.run("session.notices['marking'].text")


def test_cancelling_after_the_artist_has_renamed_the_scene_and_gone_to_another(brief):
    add(brief, "TURNTABLE")
    brief.run("other = bpy.data.scenes.new('Other'); bpy.context.scene.cycles.use_adaptive_sampling = False")
    brief.run("ww.addon.preferences.preferences().profile = 'official'")
    brief.press("worldwright.evaluate")
    brief.run("ww.addon.preferences.preferences().profile = 'draft'")
    brief.wait_until("bpy.app.is_job_running('RENDER')")
    brief.run("bpy.data.scenes['Scene'].name = 'Renamed'; bpy.context.window.scene = other")
    assert brief.run(IS_ATTEMPT_PANEL_SHOWN)
    brief.press("worldwright.cancel")
    brief.settle()
    left = "bpy.context.scene.name, bpy.data.scenes.keys(), bpy.data.cameras.keys(), bpy.app.is_job_running('RENDER')"
    assert brief.run(left) == ("Other", ["Other", "Renamed"], ["Camera"], False)


def test_opening_a_file_before_the_views_begin_stops_the_evaluation_and_says_so_there(brief):
    add(brief, "TURNTABLE")
    brief.press("worldwright.evaluate")
    brief.wait_until("'Packing' in session.activity('attempt').step")
    brief.run("bpy.ops.wm.read_homefile(load_ui=False)")
    brief.settle()
    assert "another file was opened" in brief.run("session.notices['attempt'].text")
    assert brief.run(IS_ATTEMPT_PANEL_SHOWN)


def test_the_brief_outlasts_a_clients_reset_and_stays_out_of_the_export(brief, tmp_path):
    add(brief, "TURNTABLE")
    add_images(brief, tmp_path / "mood board", "photo.png")
    brief.run(f"{BRIEF}.text = bpy.data.texts.new('Long brief'); {BRIEF}.text.write('Confidential wording')")
    brief.press("worldwright.start_server")
    brief.settle()
    with over_http(brief.run("ww.addon.server.serving.running().server.url")) as client:
        client.run("bpy.ops.wm.read_factory_settings(use_empty=True)\nbpy.ops.mesh.primitive_cone_add()")
    brief.press("worldwright.stop_server")
    kept = brief.run(
        f"bpy.context.scene.objects.keys(), {BRIEF}.title, len({BRIEF}.criteria), {BRIEF}.text.as_string()"
    )
    assert kept == (["Cone"], "方块", 1, "Confidential wording")

    brief.press("worldwright.export", filepath=str(tmp_path / "out.zip"))
    brief.settle()
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        project = archive.read("final.blend")
    assert b"OBCone" in project
    assert not any(private.encode() in project for private in ("Confidential", "mood board", "方块"))
