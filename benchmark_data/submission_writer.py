"""Writing the official submission ZIP. The same files always give the same bytes."""

import hashlib
import stat
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .submission_manifest import FORMAT, MANIFEST, Manifest

_UNIX = 3


def write_submission(path: Path, task_id: str, files: Iterable[tuple[str, int, Iterable[bytes]]]) -> None:
    """`files` gives each one's name, size and content."""
    hashes = {}
    with ZipFile(path, "x") as archive:
        for name, size, chunks in files:
            digest = hashlib.sha256()
            with archive.open(_entry(name, size), "w") as entry:
                for chunk in chunks:
                    digest.update(chunk)
                    entry.write(chunk)
            hashes[name] = digest.hexdigest()
        manifest = Manifest(format=FORMAT, task_id=task_id, files=hashes).model_dump_json(indent=2).encode() + b"\n"
        archive.writestr(_entry(MANIFEST, len(manifest)), manifest)


def _entry(name: str, size: int) -> ZipInfo:
    info = ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
    info.compress_type = ZIP_DEFLATED
    info.create_system = _UNIX
    info.external_attr = (stat.S_IFREG | 0o644) << 16
    info.file_size = size  # decides whether the entry needs ZIP64
    return info
