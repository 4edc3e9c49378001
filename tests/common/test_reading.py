import codecs
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from worldwright.common.errors import InputError
from worldwright.common.reading import MAX_TEXT_BYTES, decode_text, parse_json, read_json, read_text

ENCODINGS = {
    "utf-8": b"",
    "utf-8-sig": b"",
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
}
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=8,
)


@given(json_values, st.sampled_from(list(ENCODINGS)), st.sampled_from(["\n", "\r\n", "\r"]))
def test_json_reads_the_same_however_it_was_saved(value, encoding, line_end):
    saved = ENCODINGS[encoding] + json.dumps(value, indent=1, ensure_ascii=False).replace("\n", line_end).encode(
        encoding
    )
    assert parse_json(decode_text(saved, "a.json"), "a.json") == value


@given(st.binary(max_size=30) | st.text('{}[]",:0-1e.\\uNa \n', max_size=30).map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    with suppress(InputError):
        json.dumps(parse_json(decode_text(data, "a.json"), "a.json"), allow_nan=False)


def test_line_ends_are_made_alike():
    assert decode_text(b"a\r\nb\rc\n", "a.txt") == "a\nb\nc\n"


def test_a_key_may_be_repeated_with_the_same_value():
    assert parse_json('{"a": 1, "a": 1}', "a.json") == {"a": 1}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "the file is empty"),
        (b'{\n"a": 1,\n}', "not valid JSON at line"),
        ('[\n"木箱"]'.encode("gbk"), "line 2 is not valid UTF-8"),
        ("[1]".encode("utf-16-le"), "NUL bytes"),
        (b'{"a": 1, "a": 2}', "'a' appears twice"),
        (b"[NaN]", "NaN is not a finite number"),
        (b"[1e999]", "1e999 is not a finite number"),
        (b"[" * 65 + b"]" * 65, "deeper than 64"),
        (b"[" * 100_000, "deeper than 64"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_bad_json_names_the_file_and_the_cause(tmp_path, data, message):
    (tmp_path / "a.json").write_bytes(data)
    with pytest.raises(InputError, match=rf"a\.json: .*{message}"):
        read_json(tmp_path / "a.json")


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt: No such file"):
        read_text(tmp_path / "a.txt")
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(MAX_TEXT_BYTES + 1)
    with pytest.raises(InputError, match="larger than 256 MiB"):
        read_text(tmp_path / "a.txt")
