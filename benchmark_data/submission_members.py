"""The files that a ZIP or a folder holds: listed safely and within limits, and read with their sizes enforced."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO
from zipfile import ZipInfo

from ..common.errors import SubmissionError
from .names import clean_path, folders_above
from .zips import member_name, open_zip, reading_zip

MAX_MEMBERS = 100_000
MAX_BYTES = 20 * 1024**3

_CHUNK_BYTES = 1024**2
_SHRINK = "Leave out caches and frame sequences."


@dataclass(frozen=True)
class Member:
    name: str
    """A safe relative posix path."""
    size: int
    origin: ZipInfo | Path


ReadMember = Callable[[Member], Iterator[bytes]]


def list_zip(path: Path) -> list[Member]:
    with open_zip(path, SubmissionError) as archive:
        entries = archive.infolist()
    _check_count(len(entries), path)
    members = []
    for info in entries:
        stated = member_name(info)
        name = _safe_name(stated, path) if stated != "/" else ""
        if stat.S_IFMT(info.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise _not_a_plain_file(name, path)
        if name and not stated.endswith(("/", "\\")):
            members.append(Member(name, info.file_size, info))
    return check_members(members, path)


def list_folder(path: Path) -> list[Member]:
    members = []
    folders, count = [path], 0
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                _check_count(count := count + 1, path)
                file = Path(entry.path)
                name = _safe_name(file.relative_to(path).as_posix(), path)
                if entry.is_dir(follow_symlinks=False):
                    folders.append(file)
                elif entry.is_file(follow_symlinks=False):
                    members.append(Member(name, entry.stat().st_size, file))
                else:
                    raise _not_a_plain_file(name, path)
    return check_members(members, path)


def check_members(members: Iterable[Member], path: Path) -> list[Member]:
    """`members` in order of name, if they can all be written to one folder."""
    by_name: dict[str, Member] = {}
    for member in members:
        if by_name.setdefault(member.name, member) is not member:
            raise SubmissionError(f"{path}: holds {member.name!r} twice. Keep one.")
    if both := {folder for name in by_name for folder in folders_above(name) if folder in by_name}:
        raise SubmissionError(f"{path}: {min(both)!r} is both a file and a folder. Rename one.")
    if (size := sum(member.size for member in by_name.values())) > MAX_BYTES:
        raise SubmissionError(
            f"{path}: too large, at {size / 1024**3:,.1f} GiB unpacked; the limit is {MAX_BYTES >> 30} GiB. {_SHRINK}"
        )
    return [by_name[name] for name in sorted(by_name)]


@contextmanager
def member_reader(path: Path) -> Iterator[ReadMember]:
    """Yield a function that gives a member's content in chunks. A fault in writing them is never taken for damage."""
    with ExitStack() as stack:
        archive = cache(lambda: stack.enter_context(open_zip(path, SubmissionError)))

        def read(member: Member) -> Iterator[bytes]:
            source = f"{path}: {member.name}"
            if isinstance(member.origin, Path):
                with member.origin.open("rb") as file:
                    yield from _chunks(file, member.size, source)
            else:
                with reading_zip(source, SubmissionError), archive().open(member.origin) as file:
                    yield from _chunks(file, member.size, source)

        yield read


def _chunks(file: IO[bytes], size: int, source: str) -> Iterator[bytes]:
    left = size
    while (chunk := file.read(_CHUNK_BYTES)) and (left := left - len(chunk)) >= 0:
        yield chunk
    if left:
        raise SubmissionError(f"{source}: is not of its stated size, {size:,} bytes. Make or copy it again.")


def _safe_name(stated: str, path: Path) -> str:
    try:
        return clean_path(stated)
    except ValueError as error:
        raise SubmissionError(f"{path}: the unsafe name {stated[:200]!r} {error}. Use plain relative names.") from None


def _not_a_plain_file(name: str, path: Path) -> SubmissionError:
    return SubmissionError(f"{path}: {name!r} is a link or a special file. Put the file itself there.")


def _check_count(count: int, path: Path) -> None:
    if count > MAX_MEMBERS:
        raise SubmissionError(f"{path}: holds more than {MAX_MEMBERS:,} files and folders, the limit. {_SHRINK}")
