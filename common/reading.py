"""Reading text and JSON as people really save them. Every reader goes through here."""

import codecs
import json
import math
from pathlib import Path
from typing import IO, Any

from .errors import InputError, explain_os_error

MAX_TEXT_BYTES = 256 * 1024**2
MAX_JSON_DEPTH = 64

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes | bytearray, source: str) -> str:
    """UTF-8, or whatever a byte order mark announces, with line ends made `\\n`. `source` names the file in errors."""
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}: line {line} is not valid {encoding.upper()}. Save the file as UTF-8.") from None
    if "\0" in text:
        raise InputError(f"{source}: this is not UTF-8 text (it holds NUL bytes). Save the file as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str, source: str, *, nan_as_null: bool = False) -> Any:
    if not text.strip():
        raise InputError(f"{source}: the file is empty. It should hold JSON.")
    too_deep = InputError(f"{source}: JSON is nested deeper than {MAX_JSON_DEPTH} levels. Flatten it.")
    try:
        value = json.loads(
            text,
            object_pairs_hook=_unique_keys,
            parse_constant=(lambda _: None) if nan_as_null else _finite,
            parse_float=_finite,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{source}: not valid JSON at {place} ({error.msg}). Correct it there.") from None
    except ValueError as error:
        raise InputError(f"{source}: {error}") from None
    except RecursionError:
        raise too_deep from None
    if _depth(value) > MAX_JSON_DEPTH:
        raise too_deep
    return value


def read_stream(file: IO[bytes], source: str, size: int = 0) -> str:
    """`size`, where it is known, spares reading what is too large."""
    data = bytearray()
    while max(size, len(data)) <= MAX_TEXT_BYTES:
        if not (chunk := file.read(1024**2)):
            return decode_text(data, source)
        data += chunk
    raise InputError(f"{source}: larger than {MAX_TEXT_BYTES >> 20} MiB, the limit for a text file.")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), path.stat().st_size)
    except OSError as error:
        raise InputError(f"{explain_os_error(error)} Check the path.") from None


def read_json(path: Path, *, nan_as_null: bool = False) -> Any:
    return parse_json(read_text(path), str(path), nan_as_null=nan_as_null)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if record.setdefault(key, value) != value:
            raise ValueError(f"the key {key!r} appears twice with different values. Keep one.")
    return record


def _finite(literal: str) -> float:
    if not math.isfinite(number := float(literal)):
        raise ValueError(f"{literal} is not a finite number. Write a number or null.")
    return number


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while containers := [item for item in level if isinstance(item, dict | list)]:
        depth += 1
        level = [child for item in containers for child in (item.values() if isinstance(item, dict) else item)]
    return depth
