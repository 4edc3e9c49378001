import random
import socket
import subprocess
import time
import zipfile

import pytest
from filelock import FileLock
from support.archives import read_files, wrapped, write_files, write_zip
from support.cli import COMMAND, worldwright, worldwright_json
from support.datasets import bundle_files, harbor_files
from support.hubs import serving
from worldwright.benchmark_data import hub_http
from worldwright.benchmark_data.download import download_dataset
from worldwright.common.errors import InputError, WorldwrightError

CLIP_PATH = "tasks/bw_0003/references/door.mp4"
LARGE = random.Random(0).randbytes(1024**2)


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    """Both hubs' variables always name the local server."""
    with serving(bundle_files()) as hub:
        monkeypatch.setenv("HF_ENDPOINT", f"{hub.address}/")
        monkeypatch.setenv("MODELSCOPE_DOMAIN", hub.address)
        monkeypatch.setattr(hub_http, "FIRST_PAUSE_SECONDS", 0)
        yield hub


def downloaded(folder):
    return {name: data for name, data in read_files(folder).items() if not name.startswith(".cache/")}


def ranges(hub, path):
    return [asked for name, asked in hub.served if name == path]


def test_the_command_downloads_and_verifies_and_then_has_nothing_to_do(hub, tmp_path):
    report = worldwright_json("download", cwd=tmp_path)
    assert (report["tasks"], report["checksums_verified"], report["files_downloaded"]) == (3, 17, 18)
    assert downloaded(tmp_path / "data/BlenderWorld") == hub.files
    assert "0 downloaded, 18 present" in worldwright("download", cwd=tmp_path).stdout
    assert len(hub.served) == 18


@pytest.mark.parametrize("zipped", [False, True])
def test_modelscope_serves_the_harbor_package(hub, tmp_path, zipped):
    archive = write_zip(tmp_path / "a.zip", wrapped(harbor_files(), "BlenderWorld-harbor"), zipfile.ZIP_STORED)
    hub.files = {"README.md": b"", "harbor.zip": archive.read_bytes()} if zipped else harbor_files()
    progress = []
    report = download_dataset(tmp_path / "out", hub="modelscope", on_progress=progress.append)
    assert (report["tasks"], report["revision"], downloaded(tmp_path / "out")) == (3, "master", hub.files)
    assert max(step.done for step in progress) == sum(map(len, hub.files.values()))


def test_a_poor_line_gets_there_by_resuming(hub, tmp_path):
    hub.files["large.zip"] = LARGE
    hub.faults["large.zip"] = [503, *["cut"] * 4, 429]
    download_dataset(tmp_path)
    offsets = [len(LARGE) - len(LARGE) // 2**cuts for cuts in (1, 2, 3, 4, 4)]
    assert ranges(hub, "large.zip") == [None, None, *(f"bytes={offset}-" for offset in offsets)]
    assert downloaded(tmp_path) == hub.files


@pytest.mark.parametrize("faults", [["cut", "ignore range"], ["cut", 416], ["garble"], ["cut", "garble"]])
@pytest.mark.parametrize("path", [CLIP_PATH, "rubrics.json"], ids=["by SHA-256", "by Git's hash"])
def test_a_wrong_answer_is_fetched_again(hub, tmp_path, path, faults):
    hub.faults[path] = list(faults)
    download_dataset(tmp_path)
    assert downloaded(tmp_path) == hub.files


def test_a_killed_download_goes_on_within_the_file(hub, tmp_path):
    hub.files["large.zip"] = LARGE
    hub.faults["large.zip"] = ["stall"]
    with subprocess.Popen([*COMMAND, "download", "--output", tmp_path]) as process:
        deadline = time.monotonic() + 30
        while not _has_large_partial(tmp_path) and time.monotonic() < deadline:
            time.sleep(0.02)
        process.kill()
    assert not (tmp_path / "large.zip").exists()
    download_dataset(tmp_path)
    assert int(ranges(hub, "large.zip")[1].removeprefix("bytes=").rstrip("-")) > 100_000
    assert downloaded(tmp_path) == hub.files


def _has_large_partial(folder):
    try:
        return any(path.stat().st_size > 100_000 for path in folder.glob(".cache/worldwright/partial/*"))
    except FileNotFoundError:  # a small one was finished meanwhile
        return False


@pytest.mark.parametrize(("fault", "message"), [(500, "HTTP 500"), ("garble", "checksum")])
def test_retries_are_bounded(hub, tmp_path, fault, message):
    hub.faults[CLIP_PATH] = [fault] * 50
    with pytest.raises(WorldwrightError, match=rf"door\.mp4 in 5 attempts: .*{message}.*again to resume"):
        download_dataset(tmp_path)
    assert len(ranges(hub, CLIP_PATH)) == 5
    assert not (tmp_path / CLIP_PATH).exists()


def test_a_users_files_are_never_lost(hub, tmp_path):
    mine = {"notes.txt": b"mine", "rubrics.json": b"mine too"}
    with pytest.raises(InputError, match=r"already holds rubrics\.json"):
        download_dataset(write_files(tmp_path, mine))
    assert read_files(tmp_path) == mine

    (tmp_path / "rubrics.json").unlink()
    download_dataset(tmp_path)
    report = download_dataset(write_files(tmp_path, {"rubrics.json": b"edited"}))
    assert (report["files_downloaded"], downloaded(tmp_path)) == (1, hub.files | {"notes.txt": b"mine"})
    assert "Replaced rubrics.json" in report["warnings"][0]
    assert (tmp_path / ".cache/worldwright/replaced/1/rubrics.json").read_bytes() == b"edited"


@pytest.mark.parametrize("path", ["../beside", "a\\..\\..\\beside", ".git/config", "."])
def test_an_unsafe_path_is_refused_before_anything_is_written(hub, tmp_path, path):
    hub.files[path] = b"x"
    with pytest.raises(InputError, match="unsafe path"):
        download_dataset(tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"repo_id": "Qwen/Other"}, r"HTTP 404\)\. Check --repo-id"),
        ({"repo_id": "BlenderWorld"}, "owner/name"),
        ({"hub": "modelscope", "revision": "main"}, "no such revision"),
        ({"hub": "hugging-face"}, "Did you mean 'huggingface'"),
    ],
)
def test_bad_arguments(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        download_dataset(tmp_path, **options)


def test_a_hub_that_is_not_there(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"{hub.address}/portal")
    with pytest.raises(InputError, match="the answer is not JSON"):
        download_dataset(tmp_path)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(WorldwrightError, match=r"the connection to 127\.0\.0\.1:\d+ failed"):
            download_dataset(tmp_path)


def test_one_download_at_a_time(tmp_path):
    with FileLock(tmp_path / ".cache/worldwright/download.lock"), pytest.raises(InputError, match="another download"):
        download_dataset(tmp_path)
