"""Writing task folders."""

from dataclasses import replace

import pytest
from PIL import Image
from worldwright.benchmark_data.authoring import Draft, DraftCriterion, add_task
from worldwright.benchmark_data.datasets import load_tasks, verify_dataset
from worldwright.common.errors import InputError

DRAFT = Draft("stool", "三脚凳", "做一把凳子。\n高 450 毫米。", [DraftCriterion("R02", "有三条腿。", 3)])


def picture(path, colour="red", **options):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", (8, 8), colour).save(path, **options)
    return path


@pytest.fixture
def place(tmp_path):
    (tmp_path / "tasks").mkdir()
    return tmp_path / "tasks"


def test_a_task_loads_as_it_was_drafted(tmp_path, place):
    images = [picture(tmp_path / "a" / "正面.png"), picture(tmp_path / "b" / "正面.png", "blue")]
    images.append(picture(tmp_path / "a" / "what?.png", format="JPEG"))
    folder = add_task(replace(DRAFT, references=images), place)
    [task] = load_tasks(folder)
    assert (folder.name, task.task_id, task.brief.strip(), task.modality) == ("三脚凳", "stool", DRAFT.brief, "image")
    assert [(each.id, each.text, each.weight) for each in task.criteria] == [("R02", "有三条腿。", 3)]
    assert [each.path.removeprefix("references/") for each in task.resources] == ["正面.png", "正面_2.png", "what.jpg"]
    assert (folder / task.resources[1].path).read_bytes() == images[1].read_bytes()
    assert verify_dataset(folder)["resources"] == 3


def test_saving_again_overwrites_nothing_and_keeps_the_place_a_dataset(place):
    first, second = add_task(DRAFT, place), add_task(replace(DRAFT, brief="Another."), place)
    assert (first.name, second.name) == ("三脚凳", "三脚凳_2")
    assert {task.task_id: task.brief.strip() for task in load_tasks(place)} == {
        "stool": DRAFT.brief,
        "stool_2": "Another.",
    }


@pytest.mark.parametrize("title", ["", "../..", "NUL", "a/b: c?", "凳" * 500])
def test_any_title_makes_one_folder_in_the_place(place, title):
    folder = add_task(replace(DRAFT, title=title), place)
    assert list(place.iterdir()) == [folder]
    assert verify_dataset(place)["tasks"] == 1


def test_a_render_does_not_give_away_where_its_blend_is(tmp_path, place, build):
    build(f"""
camera((0, -3, 1), (0, 0, 0)), box("Cube"), light()
scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
scene.render.resolution_x = scene.render.resolution_y = 8
bpy.ops.wm.save_as_mainfile(filepath={str(tmp_path / "secret.blend")!r})
for kind in ("PNG", "JPEG"):
    scene.render.image_settings.file_format, scene.render.filepath = kind, "//" + kind
    bpy.ops.render.render(write_still=True)
""")
    renders = [tmp_path / "PNG.png", tmp_path / "JPEG.jpg"]
    assert all(b"secret.blend" in render.read_bytes() for render in renders)
    folder = add_task(replace(DRAFT, references=renders), place)
    assert not any(str(tmp_path).encode() in file.read_bytes() for file in folder.rglob("*.*"))
    for render in renders:
        with Image.open(render) as before, Image.open(folder / "references" / render.name) as after:
            assert before.tobytes() == after.tobytes()


def test_a_bad_image_or_place_is_named_and_nothing_is_left(tmp_path, place):
    good, cut = picture(tmp_path / "good.png"), tmp_path / "cut.png"
    cut.write_bytes(good.read_bytes()[:45])
    for bad, message in {cut: "cut.png cannot be read", tmp_path / "gone.png": "gone.png is no longer in"}.items():
        with pytest.raises(InputError, match=message):
            add_task(replace(DRAFT, references=[good, bad]), place)
    with pytest.raises(InputError, match="no such folder"):
        add_task(DRAFT, place / "nowhere")
    assert not any(place.iterdir())
