"""What is past a limit is refused, in little memory; and a full disk costs nothing that was there."""

import json
import resource
import shutil
import subprocess
import zipfile

import pytest
from support.archives import write_files
from support.cli import COMMAND
from support.teaching import write_cases

MEMORY = 1024**3
"""Of address space, which is far less than any of these would take if it were read."""


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    done = subprocess.run([*COMMAND, *map(str, arguments), "--json"], capture_output=True, text=True, preexec_fn=cap)
    assert "Traceback" not in done.stderr, done.stderr
    assert "MemoryError" not in done.stdout
    return done.stdout


def sparse(path, size, head=b""):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.write(head)
        file.truncate(size)
    return path


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    return write_cases(tmp_path_factory.mktemp("limits"), worlds=1, count=1) / "synthetic_001"


@pytest.mark.parametrize("name", ["prompts.jsonl", "task/task.json", "case/query.json"])
def test_a_huge_text_file(tmp_path, name):
    path = sparse(tmp_path / name, 8 * 1024**3)
    assert "256 MiB" in capped("verify", path)


def test_a_huge_file_of_a_case(tmp_path, case):
    sparse(shutil.copytree(case, tmp_path / "case") / "init_map.json", 8 * 1024**3)
    assert "256 MiB" in capped("verify", tmp_path / "case")


ROCK = {"name": "rock", "pos": [0, 0, 0], "Extend": [1, 1, 1]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[" * 10**6, "deeper than 64"),
        (json.dumps({"a": {"b": [ROCK] * 20_001}}), "20,000"),
        ('{"a": 1' + "0" * 10**6 + "}", "digits"),
    ],
    ids=["nesting", "entries", "digits"],
)
def test_a_map(tmp_path, case, text, words):
    (path := tmp_path / "map.json").write_text(text)
    assert words in capped("evaluate", "--dataset", case, "--submission", path, "--output", tmp_path / "r", "--dry-run")


def test_a_zip_that_claims_too_much(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "desk_lamp.zip", "w") as archive:
        archive.writestr("final.blend", b"BLENDER-v402")
        archive.filelist[0].file_size = 21 * 1024**3
    assert "20 GiB" in capped("inspect", path)


def test_a_model_that_claims_too_much(tmp_path):
    sparse(tmp_path / "a.glb", 3 * 1024**3, b"glTF\2\0\0\0\0\0\0\xc0\0\0\0\xb0JSON")
    assert "a.glb" in capped("assets", "search", "a", "--assets", tmp_path)


def test_too_many_prompts(tmp_path):
    assert "100,000" in capped("tasks", write_files(tmp_path, {"prompts.txt": b"Rain.\n" * 100_001}))


@pytest.mark.slow
def test_a_full_disk_leaves_a_run_as_it_was_and_it_is_resumed(tmp_path, case):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("it needs a mount namespace, for a small disk")
    (verdicts := tmp_path / "verdicts.json").write_text('{"rubric_scores": [{"id": "R1", "score": 1}]}')
    (disk := tmp_path / "disk").mkdir()
    script = """
        mount -t tmpfs -o size=4m none "$0"; cd "$0"; verdicts=$1; shift
        "$@" >/dev/null; find run -type f | sort | xargs sha256sum >../before
        cat /dev/zero >ballast 2>/dev/null
        "$@" --verdicts "$verdicts" 2>&1 >/dev/null; echo "status $?"
        find run -type f | sort | xargs sha256sum | cmp - ../before && echo untouched
        rm ballast; "$@" --verdicts "$verdicts" --json | grep '"mean_score"' | head -1
    """
    words = ["evaluate", "--dataset", case, "--submission", shutil.copy(case / "init_map.json", tmp_path / "map.json")]
    words += ["--output", "run", "--no-render", "--resume"]
    done = subprocess.run(
        [*private, "sh", "-c", script, disk, verdicts, *COMMAND, *words], capture_output=True, text=True
    )
    complaint, status, kept, score = done.stdout.splitlines()
    assert ("No space left" in complaint, status, kept, "100" in score) == (True, "status 2", "untouched", True)
