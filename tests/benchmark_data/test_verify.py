import shutil

import pytest
from support.archives import LFS_POINTER, write_files
from support.cli import worldwright, worldwright_json
from support.datasets import CLIP, TASKS, bundle_files, edit_json, harbor_files, task_files
from worldwright.benchmark_data.datasets import verify_dataset
from worldwright.common.errors import InputError


def test_a_sound_bundle(tmp_path):
    write_files(tmp_path, bundle_files())
    assert worldwright_json("verify", tmp_path) == {
        "tasks": 3,
        "modalities": {"text": 1, "image": 1, "video": 1},
        "criteria": 6,
        "resources": 5,
        "checksums_verified": 17,
        "benchmark": "blenderworld",
        "complete": False,
        "warnings": [],
    }


def test_a_subset_passes_and_says_what_is_left_out(tmp_path):
    write_files(tmp_path, bundle_files() | {"tasks/mine/notes.txt": b"", ".cache/x": b"", ".DS_Store": b""})
    shutil.rmtree(tmp_path / "tasks/bw_0001")
    done = worldwright("verify", tmp_path)
    assert "2 (1 text, 1 video)" in done.stdout
    assert "their folders are not here: bw_0001." in done.stderr
    assert "does not list them: mine." in done.stderr
    assert "so not checked: tasks/mine/notes.txt." in done.stderr


def test_every_problem_is_reported_in_one_run(tmp_path):
    write_files(tmp_path, bundle_files() | {"tasks/bw_0003/references/door.mp4": CLIP.upper()})
    (tmp_path / "tasks/bw_0001/attachments/sizes.txt").unlink()
    (tmp_path / "tasks/bw_0002/rubric.json").write_text("{")
    message = worldwright("verify", tmp_path, status=2).stderr
    assert "Task bw_0003: references/door.mp4: its SHA-256 checksum is not the one" in message
    assert message.count("sizes.txt: the file is missing") == 1
    assert "bw_0002/rubric.json: not valid JSON" in message


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"tasks/bw_0002/query.txt": b"Another brief."}, r"query\.txt: differs from the query"),
        ({"tasks/bw_0002/task.json": b"{}"}, r"task\.json: differs from its line"),
        ({"rubrics.json": b'{"results": []}'}, r"rubric\.json: has no entry in rubrics\.json"),
        ({"tasks/bw_0003/references/door.mp4": b"short"}, "has 5 bytes, but its task states 25"),
        ({"tasks/bw_0003/references/door.mp4": LFS_POINTER}, "git lfs pull"),
        ({"SHA256SUMS": b"0" * 64 + b" *rubrics.json\r\n"}, r"rubrics\.json: its checksum is not the one in SHA256"),
        ({"SHA256SUMS": b"0" * 64 + b"  ../other"}, "line 1: .*leaves its folder"),
        ({"SHA256SUMS": b""}, "lists no files"),
        ({"SHA256SUMS": b"hello"}, "line 1: should be a SHA-256"),
        ({"manifest.json": b'{"files": [{"path": "README.md"}]}'}, r"README\.md: the file is missing"),
    ],
)
def test_faults_of_a_bundle(tmp_path, changed, message):
    with pytest.raises(InputError, match=message):
        verify_dataset(write_files(tmp_path, bundle_files(checksums=False) | changed))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rubric: rubric["rubrics"].pop(), "rubric_count is 2, but the rubric has 1"),
        (lambda rubric: rubric.update(prompt="Another brief."), "its prompt differs"),
        (lambda rubric: rubric.update(image_file="gone.png"), r"names gone\.png, which is missing"),
        (lambda rubric: rubric["rubrics"][1].update(importance_weight=5), r"rubrics\[1\]\.importance_weight"),
        (lambda rubric: rubric["rubrics"][0].update(evidence_type="smell"), r"rubrics\[0\]\.evidence_type"),
        (lambda rubric: rubric["rubrics"][0].update(score_values=[0, 5]), r"rubrics\[0\]\.score_values"),
    ],
)
def test_faults_of_a_rubric(tmp_path, change, message):
    edit_json(write_files(tmp_path, task_files("bw_0002")) / "rubric.json", change)
    with pytest.raises(InputError, match=message):
        verify_dataset(tmp_path)


@pytest.mark.parametrize(("data", "message"), [("AAAA", "does not match its size"), ("A!", "not valid Base64")])
def test_base64_images_are_checked(tmp_path, data, message):
    table = write_files(tmp_path, harbor_files(checksums=False)) / "bw_0001/tests/rubric_reference_images.base64.json"
    edit_json(table, lambda value: value["images"][0].update(data_uri=f"data:image/png;base64,{data}"))
    with pytest.raises(InputError, match=message):
        verify_dataset(tmp_path)


def test_a_long_list_of_problems_is_cut_short(tmp_path):
    files = bundle_files({f"bw_{n:04}": task_files(f"bw_{n:04}", TASKS["bw_0003"]) for n in range(25)})
    with pytest.raises(InputError, match=r"(?s)25 problems\..*… and 5 more"):
        verify_dataset(write_files(tmp_path, {name: data for name, data in files.items() if data != CLIP}))
