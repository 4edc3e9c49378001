"""Telling which Blender saved a file, and whether the file is whole, without opening it in Blender."""

import gzip
import os
import re
import zlib
from pathlib import Path
from typing import IO, cast

import zstandard

from ..common.errors import SubmissionError
from .zips import LFS_POINTER

# Until 4.5: pointer size, byte order, three digits. Since 5.0: header size, format version, four digits.
_HEADER = re.compile(rb"BLENDER(?:[-_][vV](\d{3})|\d\d-\d\d[vV](\d{4}))")
_HEADER_BYTES = 17
_GZIP_MAGIC = b"\x1f\x8b"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_ZSTD_SEEK_TABLE_MAGIC = b"\xb1\xea\x92\x8f"
_LAST_BLOCK = b"ENDB"
_TAIL_BYTES = 4096
_CHUNK_BYTES = 1024**2
_MAX_SCANNED_BYTES = 1024**3


def saved_version(path: Path, shown_as: str | None = None) -> tuple[int, int]:
    """The major and minor version that saved `path`. Errors name the file as `shown_as`."""
    name = shown_as or str(path)
    if not path.is_file():
        raise SubmissionError(f"{name}: {'not a file' if path.exists() else 'no such file'}. Check the path.")
    truncated = SubmissionError(f"{name}: the file is truncated or damaged. Save or copy it again.")
    with path.open("rb") as file:
        try:
            content = _decompressed(file)
            start = content.read(64)
            header = _HEADER.match(start)
            is_whole = header is not None and _is_whole(file, content, start)
        except (EOFError, gzip.BadGzipFile, zlib.error, zstandard.ZstdError):
            raise truncated from None
    if header and is_whole:
        return divmod(int(header[1] or header[2]), 100)
    if not start and content is file:
        raise SubmissionError(f"{name}: the file is empty. Save or copy it again.")
    if header or (len(start) < _HEADER_BYTES and b"BLENDER".startswith(start[:7])):
        raise truncated
    raise SubmissionError(f"{name}: {_what_instead(start)}")


def _decompressed(file: IO[bytes]) -> IO[bytes]:
    magic = file.read(4)
    file.seek(0)
    if magic.startswith(_GZIP_MAGIC):
        return cast(IO[bytes], gzip.GzipFile(fileobj=file))
    if magic == _ZSTD_MAGIC:
        return zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True, closefd=False)
    return file


def _is_whole(file: IO[bytes], content: IO[bytes], start: bytes) -> bool:
    position = file.tell()
    file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
    stored_tail = file.read()
    if content is file:
        return _LAST_BLOCK in stored_tail
    # Blender writes the seek table last, which spares us decompressing its own files.
    if stored_tail.endswith(_ZSTD_SEEK_TABLE_MAGIC):
        return True
    file.seek(position)
    tail, scanned = start, 0
    while chunk := content.read(_CHUNK_BYTES):
        tail = (tail + chunk)[-_TAIL_BYTES:]
        scanned += len(chunk)
        if scanned > _MAX_SCANNED_BYTES:
            return True  # Blender will find out, and it has a time limit
    return _LAST_BLOCK in tail


def _what_instead(start: bytes) -> str:
    if start.startswith(LFS_POINTER):
        return "this is a Git LFS pointer, not the Blender file itself. Run `git lfs pull`."
    if start.startswith(b"PK\x03\x04"):
        return "this is a ZIP, not a Blender file. End its name in .zip."
    return "not a Blender file. Save the scene from Blender as a .blend."
