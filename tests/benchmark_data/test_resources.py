import json

import pytest
from support.archives import read_files, write_files, write_zip
from support.cli import worldwright, worldwright_json
from support.datasets import CLIP, PHOTO, SIZES, harbor_files, sha256, task_files
from worldwright.benchmark_data.datasets import load_tasks
from worldwright.benchmark_data.resources import copy_resources, prepare_inputs
from worldwright.common.errors import InputError


def test_prepare_gives_a_builder_its_inputs_and_nothing_withheld(tmp_path):
    dataset, output = write_zip(tmp_path / "set.zip", harbor_files()), tmp_path / "inputs"
    arguments = ("prepare", "--dataset", dataset, "--task-id", "bw_0001", "--output", output)
    names = ["attachments/sizes.txt", "references/tabouret é.png"]
    assert worldwright_json(*arguments) == {"task_id": "bw_0001", "output": str(output), "input_files": names}
    files = read_files(output)
    assert json.loads(files.pop("input.json")) == {"task_id": "bw_0001", "query_file": "query.txt", "files": names}
    assert files == {"query.txt": b"Model the stool in the photo.", names[0]: SIZES, names[1]: PHOTO}
    assert "already exists" in worldwright(*arguments, status=2).stderr


def test_copying_returns_the_hashes(tmp_path):
    [task] = load_tasks(write_files(tmp_path / "task", task_files("bw_0003")))
    assert copy_resources(task.resources, tmp_path / "copy") == {"references/door.mp4": sha256(CLIP)}
    assert read_files(tmp_path / "copy") == {"references/door.mp4": CLIP}


def test_a_changed_file_is_named_and_leaves_nothing_behind(tmp_path):
    [task] = load_tasks(write_files(tmp_path / "task", task_files("bw_0003") | {"references/door.mp4": CLIP[::-1]}))
    with pytest.raises(InputError, match=r"references/door\.mp4: its SHA-256 checksum"):
        prepare_inputs(task, tmp_path / "inputs")
    assert [path.name for path in tmp_path.iterdir()] == ["task"]
