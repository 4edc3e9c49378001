"""Reading ZIPs as real tools write them, and saying what is wrong with those that cannot be read."""

import errno
import lzma
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from ..common.errors import InputError

LFS_POINTER = b"version https://git-lfs"

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_UNICODE_PATH_FIELD = 0x7075
_DAMAGE = (BadZipFile, EOFError, OverflowError, ValueError, lzma.LZMAError, struct.error, zlib.error)
_OTHER_ARCHIVES = {b"Rar!": "a RAR archive", b"7z\xbc\xaf": "a 7z archive", b"\x1f\x8b": "a gzip file"}


def open_zip(path: Path, fault: type[InputError] = InputError) -> ZipFile:
    """`fault` is raised when the file is to blame, and an OSError when the disk is."""
    try:
        with reading_zip(str(path), fault):
            archive = ZipFile(path)
    except fault:
        raise fault(f"{path}: {_why_not_a_zip(path)}") from None
    if any(info.flag_bits & _ENCRYPTED_FLAG for info in archive.infolist()):
        archive.close()
        raise fault(f"{path}: the ZIP is encrypted. Make it again without a password.")
    return archive


@contextmanager
def reading_zip(source: str, fault: type[InputError] = InputError) -> Iterator[None]:
    """Turn the many ways in which `zipfile` meets damage into one `fault`."""
    try:
        yield
    except NotImplementedError:
        raise fault(f"{source}: compressed in a way that Python cannot read. Make the ZIP with Deflate.") from None
    except (*_DAMAGE, OSError) as error:
        # bz2 reports bad data as an OSError with no number, and a bad offset ends in an invalid seek.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise fault(f"{source}: damaged ({str(error) or 'it ends early'}). Make or copy the ZIP again.") from None


def member_name(info: ZipInfo) -> str:
    """The name that the author saw. Many tools store theirs in UTF-8 or GBK without saying so."""
    if info.flag_bits & _UTF8_FLAG or info.orig_filename.isascii():
        return info.orig_filename
    stored = info.orig_filename.encode("cp437")
    with suppress(UnicodeDecodeError):
        return (_unicode_path(info.extra, stored) or stored).decode("utf-8")
    with suppress(UnicodeDecodeError):
        name = stored.decode("gbk")
        # A Western name such as "grün" is valid GBK too, but gives only rare characters.
        if not name.encode("gb2312", "ignore").isascii():
            return name
    return info.orig_filename


def _unicode_path(extra: bytes, stored: bytes) -> bytes | None:
    """The UTF-8 copy of the name that WinRAR, 7-Zip and Info-ZIP add."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH_FIELD and field[1:5] == struct.pack("<I", zlib.crc32(stored)):
            return field[5:]
    return None


def _why_not_a_zip(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(64)
    if not start:
        return "the file is empty. Make or copy it again."
    if start.startswith(b"PK"):
        return "the ZIP is truncated or damaged. Make or copy it again."
    if start.startswith(LFS_POINTER):
        return "this is a Git LFS pointer, not the ZIP itself. Run `git lfs pull`."
    if start.startswith(b"BLENDER"):
        return "this is a Blender file, not a ZIP. End its name in .blend."
    for magic, kind in _OTHER_ARCHIVES.items():
        if start.startswith(magic):
            return f"this is {kind}, not a ZIP. Unpack it and name the folder."
    return "not a ZIP file. Name a ZIP or a folder."
