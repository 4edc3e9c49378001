"""The Tasks panel in a real window. The tests share it, and each begins with the starter tasks in a new file."""

import io
import math
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from support.archives import read_files, write_files, write_zip
from support.datasets import SIZES, bundle_files, task_files
from support.hubs import serving
from support.processes import wait_until

STARTERS = ["alpine_lake", "desk_lamp", "orrery", "reading_nook", "tea_set", "toy_locomotive"]
STARTERS += [
    "village_edit",
    "farm_edit",
    "oasis_refine",
    "hamlet_build",
    "winter_fire",
    "spring_shower",
    "runaway_bottle",
]
NAMES = """
import os
catalogue, current = ww.addon.tasks.catalogue, ww.addon.attempt.current
preferences = ww.addon.preferences.preferences
state = lambda: bpy.context.window_manager.worldwright_tasks
listed = lambda: [row.name for row in state().rows]
attempt_id = lambda: (attempt := current.shown_attempt(bpy.context)) and attempt.attempt_id
scenes = lambda: {scene.name: sorted(each.name for each in scene.objects) for scene in bpy.data.scenes}
"""
UNTOUCHED = {"Scene": ["Camera", "Cube", "Light"]}


@pytest.fixture(scope="module")
def first_seen(window):
    window.run(NAMES)
    return window.run("listed()")


@pytest.fixture(autouse=True)
def _afresh(window, first_seen):
    window.run("bpy.ops.wm.read_homefile(load_ui=False); preferences().datasets.clear(); session.notices.clear()")
    do(window, "choose_dataset")
    window.run("state().search = ''; state().position = 0")


def do(window, verb, **arguments):
    window.run(f"bpy.ops.worldwright.{verb}('EXEC_DEFAULT', True, **{arguments!r})")
    window.wait_until("not session.activities()")


def notice(window, place):
    return window.run(f"session.notices[{place!r}].text")


def click(window, x, y):
    """From the sidebar's top left."""
    left, top, _, _ = window.run("rectangle('UI')")
    window.xdotool("mousemove", left + x, top + y, "sleep", 0.2, "mousemove_relative", 1, 1, "sleep", 0.2, "click", 1)


def png(colour):
    content = io.BytesIO()
    Image.new("RGB", (600, 600), colour).save(content, "PNG")
    return content.getvalue()


def pixels_of(picture, colour):
    """Blender blends icons a little with what lies behind them."""
    return sum(count for count, each in picture.convert("RGB").getcolors(2**24) if math.dist(each, colour) < 90)


def test_the_starter_tasks_show_unasked_and_can_be_chosen_and_started_with_the_mouse(window, first_seen):
    assert first_seen == STARTERS
    window.settle()
    click(window, 140, 290)
    window.wait_until("catalogue.chosen().task.task_id == 'orrery'", 20)
    assert not window.run("bpy.data.is_dirty")
    click(window, 140, 573)
    window.wait_until("attempt_id()", 20)
    assert window.run("scenes()") == UNTOUCHED | {"orrery": []}


def test_the_search_and_the_choice_outlast_opening_a_file_and_are_not_saved_in_it(window, tmp_path):
    window.run("state().search = '紫砂'")
    assert window.run("listed()") == ["tea_set"]
    window.run("state().search = 'O'; state().category = 'Products & Manufacturing'; state().language = 'English'")
    window.run(f"state().position = 1; bpy.ops.wm.save_as_mainfile(filepath={str(tmp_path / 'a.blend')!r})")
    assert b"toy_locomotive" not in (tmp_path / "a.blend").read_bytes()
    window.run("bpy.ops.wm.revert_mainfile()")
    assert window.run("listed(), state().position, state().search") == (["desk_lamp", "toy_locomotive"], 1, "O")
    window.run("state().category = state().language = 'ALL'")
    assert window.run("listed(), state().position") == ([each for each in STARTERS if each != "farm_edit"], 5)
    do(window, "copy_task_brief")
    assert window.run("bpy.context.window_manager.clipboard") == window.run("catalogue.chosen().task.brief.strip()")


def test_an_attempt_survives_undo_redo_save_and_reload(window, tmp_path):
    window.run("bpy.data.objects['Cube'].location.x = 7")
    do(window, "start_task", task_id="desk_lamp")
    started = window.run("attempt_id()")
    assert started.startswith("desk_lamp-")
    window.key("ctrl+z")
    window.wait_until(f"scenes() == {UNTOUCHED}", 20)
    assert window.run("attempt_id(), bpy.data.objects['Cube'].location.x") == (None, 7)
    window.key("ctrl+shift+z")
    window.wait_until("len(bpy.data.scenes) == 2", 20)
    assert window.run("attempt_id()") == started
    window.run(f"bpy.ops.wm.save_as_mainfile(filepath={str(tmp_path / 'a.blend')!r})")
    window.run("current.forget(); bpy.ops.wm.revert_mainfile()")
    window.wait_until(f"attempt_id() == {started!r}", 20)
    assert window.run("scenes(), bpy.data.objects['Cube'].location.x") == (UNTOUCHED | {"desk_lamp": []}, 7)


def test_an_unknown_task_is_a_sentence(window):
    do(window, "start_task", task_id="desk_lump")
    assert "desk_lamp" in notice(window, "tasks")
    assert window.run("scenes()") == UNTOUCHED


def test_a_wrong_folder_names_its_preference(window, tmp_path):
    (tmp_path / "file").touch()
    window.run(f"preferences().output = {str(tmp_path / 'file' / 'work')!r}; preferences().checks = '~no checks'")
    do(window, "start_task", task_id="desk_lamp")
    assert "Choose another Work Folder in the preferences" in notice(window, "tasks")
    window.run("preferences().output = ''")
    do(window, "start_task", task_id="desk_lamp")
    do(window, "evaluate")
    window.run("preferences().checks = ''")
    assert "clear the Checks Folder in the preferences" in notice(window, "attempt")


def test_two_attempts_that_are_drawn_in_turn_are_each_read_once(window):
    for task_id in ("desk_lamp", "orrery"):
        do(window, "start_task", task_id=task_id)
    window.run("from types import SimpleNamespace; both = [SimpleNamespace(scene=each) for each in bpy.data.scenes]")
    draw_both = "list(map(ww.addon.results.shown.evaluations, both)); len(session.activities())"
    window.run(draw_both)
    window.settle()
    assert window.run(draw_both) == 0


def test_references_stand_in_the_attempt_s_scene_and_never_render(window, tmp_path):
    assert not window.run("bpy.ops.worldwright.toggle_references.poll()")
    do(window, "start_task", task_id="toy_locomotive")
    shutil.rmtree(window.run("bpy.context.scene['_worldwright']['folder']"))  # they are laid out again
    do(window, "toggle_references")
    assert window.run("scenes()") == UNTOUCHED | {"toy_locomotive": ["Reference sheet.jpg"]}
    seen = "[(o.type, o.data.size[0] > 256, o.hide_render, o.visible_get()) for o in bpy.context.scene.objects]"
    assert window.run(seen) == [("EMPTY", True, True, True)]
    do(window, "toggle_references")
    assert window.run(seen) == [("EMPTY", True, True, False)]
    do(window, "export", filepath=str(tmp_path / "out.zip"))
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert b"sheet.jpg" not in archive.read("final.blend")
    window.key("ctrl+z")
    window.key("ctrl+z")
    window.wait_until("not bpy.context.scene.objects and not bpy.data.images.get('sheet.jpg')", 20)
    assert window.run("attempt_id()")


def test_a_dataset_is_added_moved_and_removed(window, tmp_path):
    do(window, "add_dataset", filepath=str(tmp_path))
    assert "holds no tasks. Name a" in notice(window, "add_dataset")
    assert window.run("len(preferences().datasets), listed()") == (0, STARTERS)

    archive = write_zip(tmp_path / "tasks.zip", bundle_files())
    window.run("bpy.context.preferences.is_dirty = False")
    for _ in range(2):
        do(window, "add_dataset", filepath=str(archive))
    assert window.run("listed()") == ["bw_0002", "bw_0001", "bw_0003"]
    assert window.run("[each.path for each in preferences().datasets]") == [str(archive)]
    assert window.run("bpy.context.preferences.is_dirty, len(session.workshop().tasks())") == (True, 3)

    moved = archive.rename(tmp_path / "moved.zip")
    do(window, "start_task")
    do(window, "reload_dataset")
    assert all("add it from its new place" in notice(window, place) for place in ("tasks", "dataset"))
    window.settle()
    moved.rename(archive)
    do(window, "remove_dataset")
    assert window.run("len(preferences().datasets), preferences().dataset, listed()") == (0, "", STARTERS)
    assert archive.is_file()


def test_of_a_thousand_tasks_only_those_in_view_get_thumbnails_and_never_a_withheld_one(window, home, tmp_path):
    magenta, green = (255, 0, 255), (0, 255, 0)
    shown, withheld = png(magenta), {"rubric_reference_images": {"supplemental/key.png": png(green)}}
    folders = {"t0": task_files("t0", ("text", "Guess.", withheld))}
    for name in (f"t{number}" for number in range(1, 1000)):
        images = {"reference_images": {"references/a.png": shown + name.encode()}}
        folders[name] = task_files(name, ("image", "Copy it.", withheld | images))
    before = set(home.rglob("worldwright/thumbnails/*.png"))
    do(window, "add_dataset", filepath=str(write_zip(tmp_path / "big.zip", bundle_files(folders, checksums=False))))
    wait_until(lambda: pixels_of(window.screenshot(), magenta) > 1500, 30)
    assert pixels_of(window.screenshot(), green) == 0
    assert window.run("len(listed())") == 1000
    assert len(set(home.rglob("worldwright/thumbnails/*.png")) - before) == 5


def test_files_open_as_copies_and_a_script_opens_its_folder(window, tmp_path):
    files = {"attachments": {"attachments/sizes.txt": SIZES, "attachments/run.py": b"print()"}}
    withheld = {"supplemental_attachments": {"supplemental/key.txt": b"42"}}
    dataset = write_files(tmp_path / "stool", task_files("stool", ("text", "A stool.", files | withheld)))
    opener, log = tmp_path / "xdg-open", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\nprintf %s "$1" > "{log}"\n')
    opener.chmod(0o755)
    window.run(f"os.environ['PATH'] = {str(tmp_path)!r} + os.pathsep + os.environ['PATH']")
    do(window, "add_dataset", filepath=str(dataset / "task.json"))

    def opened(path, **arguments):
        do(window, "open_task_file", path=path, **arguments)
        return Path(log.read_text())

    copy = opened("attachments/sizes.txt")
    assert copy.read_bytes() == SIZES
    assert not copy.is_relative_to(dataset)
    assert opened("attachments/run.py") == copy.parent
    with pytest.raises(AssertionError, match="gives you no file"):
        opened("supplemental/key.txt")
    do(window, "start_task")
    inputs = window.run("list(map(str, current.shown_attempt(bpy.context).inputs('attachment')))")
    assert str(opened("attachments/sizes.txt", of_attempt=True)) == inputs[0]


def test_a_download_needs_online_access_and_can_fail_be_cancelled_and_resume(window, tmp_path):
    with serving(bundle_files()) as hub:
        window.run(f"os.environ.update(HF_ENDPOINT={hub.address + '/none'!r}, MODELSCOPE_DOMAIN={hub.address!r})")
        window.run("for each in bpy.context.preferences.extensions.repos: each.use_remote_url = False")
        assert not window.run("bpy.ops.worldwright.download_dataset.poll()")
        window.run("bpy.context.preferences.system.use_online_access = True")

        do(window, "download_dataset", hub="huggingface", directory=str(tmp_path))
        assert "(HTTP 404). Download to the same folder" in notice(window, "download")

        hub.faults["rubrics.json"] = [503] * 50
        window.run(f"bpy.ops.worldwright.download_dataset(hub='modelscope', directory={str(tmp_path)!r})")
        window.wait_until("(call := session.activity('download')).step.startswith('Downloading') and call.share", 20)
        do(window, "cancel", place="download")
        assert notice(window, "download") == "The download was stopped. Download to the same folder to resume."
        assert window.run("listed()") == STARTERS

        hub.faults.clear()
        do(window, "download_dataset", hub="modelscope", directory=str(tmp_path))
        assert hub.files.items() <= read_files(tmp_path / "BlenderWorld").items()
        assert window.run("preferences().dataset, len(listed())") == (str(tmp_path / "BlenderWorld"), 3)
