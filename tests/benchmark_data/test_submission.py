import stat
import struct
import zipfile
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.archives import BLEND, LFS_POINTER, read_files, unmarked, wrapped, write_files, write_zip
from support.datasets import as_json, sha256
from worldwright.benchmark_data.submission import find_submission, open_submission
from worldwright.common.errors import InputError, SubmissionError, WorldwrightError

FILES = {"final.blend": BLEND, "libraries/props.blend": BLEND[::-1], "outputs/shot.png": b"a picture"}
# Offsets within an entry of a ZIP's central directory.
FLAGS, METHOD, SIZE = 8, 10, 24


def manifest(listed=FILES, **changes):
    hashes = {name: sha256(data) for name, data in listed.items()}
    stored = {"format": "blenderworld-submission-v1", "task_id": "bw_0001", "files": hashes}
    return {"submission.json": as_json(stored | changes)}


def link_entry(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def patch_entries(path, offset, value):
    """Overwrite one field of every entry."""
    head, *entries = path.read_bytes().split(b"PK\1\2")
    start = offset - 4
    path.write_bytes(b"PK\1\2".join([head, *(it[:start] + value + it[start + len(value) :] for it in entries)]))
    return path


def test_an_official_zip(tmp_path):
    path = write_zip(tmp_path / "bw_0001.zip", {"outputs/": b""} | FILES | manifest())
    submission = open_submission(path, "bw_0001")
    assert (submission.project, submission.root, submission.task_id) == ("final.blend", None, "bw_0001")
    assert (submission.files, submission.warnings) == (tuple(FILES), ())
    progress = []
    assert submission.extract(tmp_path / "out", progress.append) == {
        "format": "blenderworld-submission-v1",
        "project": "final.blend",
        "manifest_present": True,
        "files": 3,
        "bytes": 2 * len(BLEND) + 9,
        "blend_files": ["final.blend", "libraries/props.blend"],
        "archive_sha256": sha256(path.read_bytes()),
        "file_sha256": {name: sha256(data) for name, data in FILES.items()},
    }
    assert read_files(tmp_path / "out") == FILES
    assert progress[-1].done == progress[-1].total == 2 * len(BLEND) + 9


def test_a_folder_opens_in_place_and_its_key_follows_names_and_content(tmp_path):
    def key(name, files):
        return open_submission(write_files(tmp_path / name, files)).sha256()

    submission = open_submission(write_files(tmp_path / "a", wrapped(FILES, "exports")))
    assert (submission.root, submission.files) == (tmp_path / "a/exports", tuple(FILES))
    assert submission.sha256() == key("same", FILES | {".DS_Store": b"x"})
    assert submission.sha256() != key("edited", FILES | {"outputs/shot.png": b"another"})
    assert submission.sha256() != key("renamed", {name.replace("shot", "b"): data for name, data in FILES.items()})
    submission.extract(tmp_path / "out")
    assert read_files(tmp_path / "out") == FILES


def test_a_bare_blend_takes_nothing_that_lies_beside_it(tmp_path):
    submission = open_submission(write_files(tmp_path, FILES | {"场景.BLEND": BLEND}) / "场景.BLEND", "bw_0001")
    assert (submission.root, submission.files, submission.sha256()) == (tmp_path, ("场景.BLEND",), sha256(BLEND))
    submission.extract(tmp_path / "out")
    assert read_files(tmp_path / "out") == {"场景.BLEND": BLEND}


@pytest.mark.parametrize(
    ("files", "project", "warning"),
    [
        (wrapped(FILES | manifest(), "work/bw_0001"), "final.blend", "wrapping folder work/bw_0001/"),
        (FILES | {"__MACOSX/._final.blend": b"x", "outputs/._shot.png": b"x"}, "final.blend", "__MACOSX"),
        (FILES | manifest() | {".DS_Store": b"x"}, "final.blend", ".DS_Store"),
        ({"Final.blend": BLEND, "old.blend": BLEND}, "Final.blend", "Final.blend rather than final.blend"),
        ({"lamp.blend": BLEND, "lamp.blend1": BLEND, "lib/a.blend": BLEND}, "lamp.blend", "lamp.blend rather"),
        ({"exports/final.blend": BLEND, "notes.txt": b""}, "exports/final.blend", "exports/final.blend rather"),
        ({name.replace("/", "\\"): data for name, data in FILES.items()}, "final.blend", "backslashes"),
    ],
)
def test_slips_are_accepted_with_a_warning(tmp_path, files, project, warning):
    submission = open_submission(write_zip(tmp_path / "a.zip", files), "bw_0001")
    [text] = submission.warnings
    assert all(words in text for words in (warning, "official evaluator would refuse", "pack-submission"))
    submission.extract(tmp_path / "out")
    extracted = read_files(tmp_path / "out")
    assert (submission.project, extracted[project]) == (project, BLEND)
    assert not [name for name in extracted if "._" in name or "\\" in name or ".DS" in name]


def test_a_linked_zip_is_accepted_with_a_warning(tmp_path):
    (tmp_path / "b.zip").symlink_to(write_zip(tmp_path / "a.zip", FILES))
    assert "symbolic link" in open_submission(tmp_path / "b.zip").warnings[0]


@pytest.mark.parametrize("name_and_encoding", ["木纹.png utf-8", "木纹.png gbk", "grün.png cp437", "дуб.png cp866"])
def test_names_without_the_utf8_flag_come_out_right(tmp_path, name_and_encoding):
    name, encoding = name_and_encoding.split()
    stored = name.encode(encoding)
    field = b"\1" + struct.pack("<I", zlib.crc32(stored)) + name.encode()
    extra = struct.pack("<HH", 0x7075, len(field)) + field if encoding == "cp866" else b""
    path = write_zip(tmp_path / "a.zip", [("final.blend", BLEND), (unmarked(stored, extra), b"wood")])
    open_submission(path).extract(tmp_path / "out")
    assert read_files(tmp_path / "out") == {"final.blend": BLEND, name: b"wood"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "holds no files"),
        ({"shot.png": b"x"}, "holds no final.blend or other .blend, only shot.png"),
        ({"inner.zip": b"x"}, "Name the ZIP within it"),
        ({"final.blend": b""}, "final.blend is empty"),
        ({"a.blend": BLEND, "b.blend": BLEND}, "any of a.blend, b.blend could be the project"),
        ({"a.blend": BLEND, "old/final.blend": BLEND}, "could be the project"),
        (FILES | {"../a": b""}, "unsafe name '../a'"),
        (FILES | {"..\\a": b""}, "unsafe name"),
        (FILES | {"/a": b""}, "is absolute"),
        (FILES | {"C:a": b""}, "names a drive"),
        (FILES | {"a" * 256: b""}, "is too long"),
        (FILES | {unmarked(b"a\0b"): b""}, "unsafe name"),
        (FILES | {link_entry("a"): b"final.blend"}, "'a' is a link"),
        (FILES | {"./final.blend": BLEND}, "'final.blend' twice"),
        (FILES | {"outputs": b""}, "both a file and a folder"),
        (FILES | {"submission.json": b"{"}, "not valid JSON"),
        (FILES | {"submission.json": b" " * (16 * 1024**2 + 1)}, "larger than 16 MiB"),
        (FILES | manifest(format="v2"), "format"),
        (FILES | manifest(task_id="bw_0002"), "is for task 'bw_0002', not 'bw_0001'"),
        (FILES | manifest() | {"new.txt": b""}, "does not list new.txt"),
        (FILES | manifest(FILES | {"gone.txt": b""}), "lists gone.txt, which the submission lacks"),
    ],
)
def test_bad_contents_are_refused(tmp_path, files, message):
    with pytest.raises(SubmissionError, match=rf"a\.zip.*{message}"):
        open_submission(write_zip(tmp_path / "a.zip", files), "bw_0001")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_bytes(b""), "the file is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:-30]), "truncated"),
        (lambda path: path.write_bytes(b"<html>"), "not a ZIP"),
        (lambda path: path.write_bytes(b"Rar!\x1a\7"), "a RAR archive"),
        (lambda path: path.write_bytes(LFS_POINTER), "Git LFS"),
        (lambda path: patch_entries(path, FLAGS, b"\1"), "encrypted"),
        (lambda path: patch_entries(path, SIZE, struct.pack("<I", 3 * 1024**3)), "27.0 GiB unpacked; the limit is 20"),
    ],
)
def test_bad_archives_are_refused(tmp_path, spoil, message):
    spoil(path := write_zip(tmp_path / "a.zip", FILES | {f"{n}.png": b"" for n in range(6)}))
    with pytest.raises(SubmissionError, match=message):
        open_submission(path)


def test_too_many_members_are_refused(tmp_path):
    whole = write_zip(tmp_path / "a.zip", {"final.blend": BLEND}).read_bytes()
    start, end = whole.index(b"PK\1\2"), whole.index(b"PK\5\6")
    directory = whole[start:end] * 100_001
    last_record = struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 0xFFFF, 0xFFFF, len(directory), start, 0)
    (tmp_path / "a.zip").write_bytes(whole[:start] + directory + last_record)
    with pytest.raises(SubmissionError, match="more than 100,000 files"):
        open_submission(tmp_path / "a.zip")


def test_a_link_in_a_folder_is_refused(tmp_path):
    (write_files(tmp_path, FILES) / "again").symlink_to("outputs")
    with pytest.raises(SubmissionError, match="'again' is a link"):
        open_submission(tmp_path)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: write_zip(path, FILES | manifest(FILES | {"final.blend": b""})), "checksum of final.blend"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"a picture", b"a pitcher")), "shot.png: damaged"),
        (lambda path: patch_entries(path, SIZE, struct.pack("<I", 5)), "damaged"),
        (lambda path: patch_entries(path, SIZE, struct.pack("<I", 50_000)), "not of its stated size"),
        (lambda path: patch_entries(path, METHOD, b"\x09"), "Make the ZIP with Deflate"),
    ],
)
def test_extracting_finds_damage_and_leaves_nothing(tmp_path, spoil, message):
    spoil(path := write_zip(tmp_path / "a.zip", FILES, zipfile.ZIP_STORED))
    submission = open_submission(path)
    with pytest.raises(SubmissionError, match=message):
        submission.extract(tmp_path / "out")
    assert list(tmp_path.iterdir()) == [path]


def test_a_disk_that_takes_no_more_is_not_the_submissions_fault(tmp_path):
    resource = pytest.importorskip("resource")
    submission = open_submission(write_zip(tmp_path / "a.zip", {"final.blend": bytes(50 * 1024**2)}))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (32 * 1024**2, limits[1]))
    try:
        with pytest.raises(WorldwrightError, match="Could not unpack") as caught:
            submission.extract(tmp_path / "out")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not isinstance(caught.value, InputError)
    assert list(tmp_path.iterdir()) == [submission.path]


@given(
    compression=st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]),
    changes=st.dictionaries(st.integers(1, 900), st.integers(0, 255), min_size=1, max_size=3),
)
def test_a_zip_damaged_anywhere_gives_the_true_files_or_is_refused(tmp_path_factory, compression, changes):
    folder = tmp_path_factory.mktemp("damaged")
    data = bytearray(write_zip(folder / "a.zip", manifest() | FILES, compression).read_bytes())
    for from_end, value in changes.items():
        data[-from_end] = value
    (folder / "a.zip").write_bytes(data)
    try:
        open_submission(folder / "a.zip").extract(folder / "out")
    except SubmissionError:
        assert not (folder / "out").exists()
    else:
        assert read_files(folder / "out") == FILES


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (["bw_0002.zip", "bw_0001", "._bw_0001.zip"], None),
        (["BW_0001.ZIP"], "BW_0001.ZIP"),
        (["bw_0001/final.blend"], "bw_0001"),
        (["bw_0001.blend", "bw_0001.blend1"], "bw_0001.blend"),
        (["bw_0001.zip", "bw_0001.blend", "bw_0001/final.blend"], "bw_0001.zip"),
    ],
)
def test_finding(tmp_path, names, found):
    assert find_submission(write_files(tmp_path, dict.fromkeys(names, b"")), "bw_0001") == (found and tmp_path / found)


def test_finding_does_not_guess(tmp_path):
    write_files(tmp_path, {"bw_0001.blend": b"", "bw_0001/final.blend": b""})
    with pytest.raises(InputError, match=r"bw_0001, bw_0001\.blend could each be"):
        find_submission(tmp_path, "bw_0001")


def test_the_sample_submissions(samples):
    for folder in filter(lambda path: path.is_dir(), (samples / "submissions").iterdir()):
        submission = open_submission(find_submission(folder, "bw_0103"), "bw_0103")
        assert (submission.files, submission.warnings) == (("final.blend", "outputs/turntable.mp4"), ())
