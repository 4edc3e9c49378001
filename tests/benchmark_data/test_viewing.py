import io
from dataclasses import replace

import pytest
from PIL import Image
from support.archives import read_files, write_files, write_zip
from support.datasets import PHOTO, SIZES, bundle_files, task_files
from worldwright.benchmark_data.datasets import load_tasks, starter_thumbnail
from worldwright.benchmark_data.resources import prepare_inputs
from worldwright.benchmark_data.task import Resource
from worldwright.benchmark_data.viewing import lay_out_files, make_thumbnail, safe_to_open
from worldwright.common.errors import InputError


def jpeg(colour, mode="RGB", orientation=1):
    content, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = orientation
    Image.new("RGB", (1024, 512), colour).convert(mode).save(content, "JPEG", exif=exif)
    return content.getvalue()


def reference(content, sha256=None):
    return Resource("reference_image", "a.jpg", None, sha256, lambda: io.BytesIO(content))


def test_a_thumbnail_from_a_zip_is_small_upright_and_made_once(tmp_path):
    files = task_files("a", ("image", "A wall.", {"reference_images": {"a.jpg": jpeg("red", "CMYK", orientation=6)}}))
    [task] = load_tasks(write_zip(tmp_path / "tasks.zip", bundle_files({"a": files})))
    made = make_thumbnail(task.resources[0], tmp_path / "cache")
    with Image.open(made) as picture:
        assert picture.size == (128, 256)
        assert picture.getpixel((9, 9)) == pytest.approx((255, 0, 0, 255), abs=4)
    assert make_thumbnail(replace(task.resources[0], open=pytest.fail), tmp_path / "cache") == made


def test_a_changed_picture_with_no_checksum_gets_a_new_thumbnail(tmp_path):
    assert make_thumbnail(reference(jpeg("red")), tmp_path) != make_thumbnail(reference(jpeg("blue")), tmp_path)


@pytest.mark.parametrize(
    "resource",
    [
        replace(reference(jpeg("red")), role="judge_reference_image"),
        replace(reference(jpeg("red")), role="supplement"),
        reference(PHOTO),
        reference(jpeg("red")[:900]),
        reference(jpeg("red"), sha256="0" * 64),
    ],
)
def test_a_withheld_or_damaged_picture_has_no_thumbnail(resource, tmp_path):
    assert make_thumbnail(resource, tmp_path) is None
    assert read_files(tmp_path) == {}


def test_copies_leave_out_withheld_files_and_keep_an_edit(tmp_path):
    task = load_tasks(write_zip(tmp_path / "tasks.zip", bundle_files()))[1]
    home = lay_out_files(task, tmp_path / "copies")
    assert read_files(home) == {"references/tabouret é.png": PHOTO, "attachments/sizes.txt": SIZES}
    (home / "attachments/sizes.txt").write_bytes(b"my notes")
    (home / "references/tabouret é.png").unlink()
    assert lay_out_files(task, tmp_path / "copies") == home
    assert read_files(home) == {"references/tabouret é.png": PHOTO, "attachments/sizes.txt": b"my notes"}


@pytest.mark.parametrize(
    ("name", "opened"),
    [
        ("in/plan.PDF", "in/plan.PDF"),
        ("in/door.mp4", "in/door.mp4"),
        *((f"in/{name}", "in") for name in ("a.py", "a.pdf.exe", "a.desktop", "a.blend", "a.html", "run", "A.app/run")),
    ],
)
def test_a_file_that_might_run_is_shown_in_its_folder(name, opened, tmp_path):
    assert safe_to_open(write_files(tmp_path, {name: b""}) / name) == tmp_path / opened


def test_a_copy_that_is_gone_says_where_to_get_another(tmp_path):
    with pytest.raises(InputError, match="under Tasks"):
        safe_to_open(tmp_path / "plan.pdf")


@pytest.mark.parametrize("task", load_tasks(None), ids=lambda task: task.task_id)
def test_a_starter_task_has_a_small_thumbnail_that_no_builder_gets(task, tmp_path):
    thumbnail = starter_thumbnail(task)
    with Image.open(thumbnail) as picture:
        assert picture.size == (256, 256)
    assert thumbnail.stat().st_size < 25_000
    prepare_inputs(task, tmp_path)
    assert thumbnail.read_bytes() not in read_files(tmp_path).values()
