"""A read-only tree of files that is the same whether it lies in a folder or in a ZIP."""

import hashlib
import io
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Protocol
from zipfile import ZipInfo

from ..common.errors import InputError
from ..common.reading import parse_json, read_stream
from .names import clean_path, fold, is_litter
from .zips import member_name, open_zip, reading_zip

Parts = tuple[str, ...]


class _Store(Protocol):
    path: Path
    name: str
    folded: dict[Parts, dict[str, list[str]]]

    def listing(self, folder: Parts) -> Mapping[str, bool]:
        """For each name in `folder`, whether it is a folder. Empty if `folder` is not there."""

    def size(self, file: Parts) -> int: ...

    def open(self, file: Parts) -> IO[bytes]: ...


@dataclass(frozen=True)
class Node:
    """A file or a folder of a tree, which need not exist."""

    store: _Store
    parts: Parts = ()

    def __str__(self) -> str:
        return str(self.store.path.joinpath(*self.parts))

    def __truediv__(self, path: str) -> "Node":
        """The node at a clean relative path, in another letter case or Unicode form if need be."""
        parts = self.parts
        for wanted in filter(None, path.split("/")):
            names = self.store.listing(parts)
            alike = () if wanted in names else _by_fold(self.store, parts).get(fold(wanted), ())
            parts = (*parts, alike[0] if len(alike) == 1 else wanted)
        return Node(self.store, parts)

    @property
    def name(self) -> str:
        return self.parts[-1] if self.parts else self.store.name

    @property
    def parent(self) -> "Node":
        """The top of a ZIP is its own."""
        if self.parts or self.on_disk is None:
            return Node(self.store, self.parts[:-1])
        return Node(_FolderStore(self.on_disk.resolve().parent))

    @property
    def on_disk(self) -> Path | None:
        """None within a ZIP."""
        return self.store.path.joinpath(*self.parts) if isinstance(self.store, _FolderStore) else None

    def is_folder(self) -> bool:
        return not self.parts or self.store.listing(self.parts[:-1]).get(self.name) is True

    def is_file(self) -> bool:
        return bool(self.parts) and self.store.listing(self.parts[:-1]).get(self.name) is False

    def children(self) -> list["Node"]:
        """In order of name, without hidden files and litter."""
        names = sorted(self.store.listing(self.parts))
        return [Node(self.store, (*self.parts, name)) for name in names if name[0] != "." and not is_litter(name)]

    def files(self) -> Iterator["Node"]:
        """Every file below. Links to folders are not followed, since they may loop."""
        for child in self.children():
            if child.is_file():
                yield child
            elif not (child.on_disk and child.on_disk.is_symlink()):
                yield from child.files()

    def path_from(self, folder: "Node") -> str:
        return "/".join(self.parts[len(folder.parts) :])

    def open(self) -> IO[bytes]:
        if not self.is_file():
            raise InputError(f"{self}: the file is missing. Restore it, or download the dataset again.")
        return self.store.open(self.parts)

    def sha256(self) -> str:
        digest = hashlib.sha256()
        with self.open() as file:
            while chunk := file.read(1024**2):
                digest.update(chunk)
        return digest.hexdigest()

    def read_text(self) -> str:
        with self.open() as file:
            return read_stream(file, str(self), self.store.size(self.parts))

    def read_json(self, *, nan_as_null: bool = False) -> Any:
        return parse_json(self.read_text(), str(self), nan_as_null=nan_as_null)


def _by_fold(store: _Store, folder: Parts) -> dict[str, list[str]]:
    """Kept, or looking for one name in each of n folders' parent would cost n² steps."""
    if folder not in store.folded:
        names = defaultdict(list)
        for name in store.listing(folder):
            names[fold(name)].append(name)
        store.folded[folder] = names
    return store.folded[folder]


def open_tree(path: Path) -> Node:
    """The top of a folder or a ZIP."""
    return Node(_FolderStore(path) if path.is_dir() else _ZipStore(path))


class _FolderStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.resolve().name
        self.folded: dict[Parts, dict[str, list[str]]] = {}
        self._listings: dict[Parts, dict[str, bool]] = {}

    def listing(self, folder: Parts) -> Mapping[str, bool]:
        if folder not in self._listings:
            try:
                with os.scandir(self.path.joinpath(*folder)) as entries:
                    # Broken links, pipes and devices count as absent.
                    found = {entry.name: entry.is_dir() for entry in entries if entry.is_dir() or entry.is_file()}
            except (FileNotFoundError, NotADirectoryError):
                found = {}
            self._listings[folder] = found
        return self._listings[folder]

    def size(self, file: Parts) -> int:
        return self.path.joinpath(*file).stat().st_size

    def open(self, file: Parts) -> IO[bytes]:
        return self.path.joinpath(*file).open("rb")


class _ZipStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.stem
        self.folded: dict[Parts, dict[str, list[str]]] = {}
        self._archive = open_zip(path)
        self._files: dict[Parts, ZipInfo] = {}
        self._listings: dict[Parts, dict[str, bool]] = defaultdict(dict)
        for info in self._archive.infolist():
            name = member_name(info)
            if name.endswith(("/", "\\")):
                continue
            try:
                parts = tuple(clean_path(name).split("/"))
            except ValueError as error:
                raise InputError(f"{path}: the name {name[:200]!r} {error}. Make the ZIP again.") from None
            if self._files.setdefault(parts, info) is not info:
                raise InputError(f"{path}: holds {name!r} twice. Make the ZIP again.")
            for depth, part in enumerate(filter(None, parts)):
                self._listings[parts[:depth]][part] = depth < len(parts) - 1

    def listing(self, folder: Parts) -> Mapping[str, bool]:
        return self._listings.get(folder, {})

    def size(self, file: Parts) -> int:
        return self._files[file].file_size

    def open(self, file: Parts) -> IO[bytes]:
        source = str(self.path.joinpath(*file))
        with reading_zip(source):
            return io.BufferedReader(_ZipMember(self._archive.open(self._files[file]), source))


class _ZipMember(io.RawIOBase):
    """Damage shows only while a member is read, far from any code that knows of ZIPs."""

    def __init__(self, member: IO[bytes], source: str) -> None:
        self._member = member
        self._source = source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with reading_zip(self._source):
            data = self._member.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._member.close()
        super().close()
