import gzip
import json
import struct

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from support.archives import BLEND, LFS_POINTER
from worldwright.benchmark_data.blend_header import saved_version
from worldwright.common.errors import SubmissionError


def in_frames(data):
    """As Blender compresses: frame after frame, then a table of them."""
    footer = struct.pack("<IBI", 0, 0, 0x8F92EAB1)
    table = struct.pack("<II", 0x184D2A5E, len(footer)) + footer
    return zstandard.compress(data[:8]) + zstandard.compress(data[8:]) + table


COMPRESSIONS = [bytes, gzip.compress, zstandard.compress, in_frames]


@pytest.mark.parametrize("compress", COMPRESSIONS)
@pytest.mark.parametrize(
    ("header", "version"), [(b"BLENDER-v402", (4, 2)), (b"BLENDER_V279", (2, 79)), (b"BLENDER17-01v0510", (5, 10))]
)
def test_versions(tmp_path, compress, header, version):
    (tmp_path / "a.blend").write_bytes(compress(header + BLEND[12:]))
    assert saved_version(tmp_path / "a.blend") == version


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "the file is empty"),
        (b"BLEN", "the file is truncated"),
        (b"<html>Not found</html>", "not a Blender file"),
        (gzip.compress(b"a compressed letter", mtime=0), "not a Blender file"),
        (LFS_POINTER, "this is a Git LFS pointer"),
        (b"PK\3\4", "this is a ZIP"),
    ],
)
def test_faults(tmp_path, content, message):
    if content is not None:
        (tmp_path / "a.blend").write_bytes(content)
    with pytest.raises(SubmissionError, match=f"^the project: {message}"):
        saved_version(tmp_path / "a.blend", "the project")


@given(compress=st.sampled_from(COMPRESSIONS), share=st.floats(0.01, 0.9))
def test_a_file_cut_anywhere_is_refused(tmp_path_factory, compress, share):
    path, whole = tmp_path_factory.getbasetemp() / "cut.blend", compress(BLEND)
    path.write_bytes(whole[: max(4, int(len(whole) * share))])
    with pytest.raises(SubmissionError, match="truncated"):
        saved_version(path)


def test_other_peoples_files_whole_and_cut(samples, tmp_path):
    for name, facts in json.loads((samples / "blends/facts.json").read_bytes()).items():
        assert "{}.{}".format(*saved_version(samples / "blends" / name)) == facts["saved_with"]
        whole = (samples / "blends" / name).read_bytes()
        (tmp_path / name).write_bytes(whole[: len(whole) * 3 // 4])
        with pytest.raises(SubmissionError, match="truncated"):
            saved_version(tmp_path / name)
