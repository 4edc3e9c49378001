import json
import os
import zipfile

import pytest
from support.archives import BLEND, unmarked, wrapped, write_files, write_zip
from support.cli import worldwright, worldwright_json
from support.datasets import as_json, sha256
from worldwright.benchmark_data.submission import open_submission, pack_submission
from worldwright.common.errors import InputError

FILES = {"final.blend": BLEND, "textures/木纹.png": b"wood"}


def packed_files(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_command_writes_the_official_format_and_never_overwrites(tmp_path):
    source, output = write_files(tmp_path / "work", FILES), tmp_path / "out/bw_0001.zip"
    arguments = ("pack-submission", "--source", source, "--task-id", "bw_0001", "--output", output)
    assert worldwright_json(*arguments) == {
        "task_id": "bw_0001",
        "output": str(output),
        "format": "blenderworld-submission-v1",
        "project": "final.blend",
        "files": 2,
        "sha256": sha256(output.read_bytes()),
        "warnings": [],
    }
    files = packed_files(output)
    assert list(files) == [*FILES, "submission.json"]
    assert json.loads(files.pop("submission.json")) == {
        "format": "blenderworld-submission-v1",
        "task_id": "bw_0001",
        "files": {name: sha256(data) for name, data in FILES.items()},
    }
    assert files == FILES
    assert "already exists" in worldwright(*arguments, status=2).stderr


def test_the_same_files_give_the_same_bytes_however_they_came(tmp_path):
    folder = write_files(tmp_path / "work", FILES | {"submission.json": b"stale", ".DS_Store": b"x"})
    os.utime(folder / "final.blend", (0, 0))
    untidy = [
        (unmarked("work\\textures\\木纹.png".encode("gbk")), b"wood"),
        ("work\\Lamp.blend", BLEND),
        ("__MACOSX/work/._Lamp.blend", b"x"),
    ]
    sources = [folder, write_zip(tmp_path / "untidy.zip", untidy), tmp_path / "0.zip"]
    hashes = {pack_submission(source, "t", tmp_path / f"{n}.zip")["sha256"] for n, source in enumerate(sources)}
    assert len(hashes) == 1
    assert open_submission(tmp_path / "1.zip", "t").warnings == ()


def test_a_project_in_a_subfolder_moves_up_with_its_textures(tmp_path):
    source = write_files(tmp_path / "work", wrapped(FILES, "exports") | {"notes.txt": b""})
    [warning] = pack_submission(source, "t", tmp_path / "t.zip")["warnings"]
    assert "//../" in warning
    assert list(packed_files(tmp_path / "t.zip")) == [
        "final.blend",
        "notes.txt",
        "textures/木纹.png",
        "submission.json",
    ]


def test_a_bare_blend(tmp_path):
    source = write_files(tmp_path, {"lamp.blend": BLEND}) / "lamp.blend"
    done = worldwright("pack-submission", "--source", source, "--task-id", "t", "--output", tmp_path / "lamp.zip")
    assert "Only the .blend was packed" in done.stderr
    assert "under the name t.zip" in done.stderr
    assert packed_files(tmp_path / "lamp.zip")["final.blend"] == BLEND


@pytest.mark.parametrize(
    ("task_id", "output", "message"),
    [("t", "work/t.zip", "inside the source"), ("t", "t.tar", r"should end in \.zip"), ("a/b", "t.zip", "task id")],
)
def test_bad_arguments(tmp_path, task_id, output, message):
    with pytest.raises(InputError, match=message):
        pack_submission(write_files(tmp_path / "work", FILES), task_id, tmp_path / output)


def test_packing_does_not_hide_a_bad_checksum(tmp_path):
    manifest = {"format": "blenderworld-submission-v1", "task_id": "t", "files": {"final.blend": "0" * 64}}
    source = write_zip(tmp_path / "a.zip", {"final.blend": BLEND, "submission.json": as_json(manifest)})
    with pytest.raises(InputError, match=r"checksum of final\.blend"):
        pack_submission(source, "t", tmp_path / "t.zip")
    assert list(tmp_path.iterdir()) == [source]
