"""Evidence on disk, kept for as long as what it was made from stays the same."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from ..bridge.codec import decode, encode
from ..common.files import sha256_of_file, write_text

FORMAT_VERSION = 1

T = TypeVar("T")


def recall(path: Path, key: str, kind: type[T]) -> T | None:
    """What was stored under this key. Anything else at that path is as good as nothing: it can be made again."""
    try:
        stored = json.loads(path.read_bytes())
        return decode(kind, stored["evidence"]) if stored["key"] == key else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def remember(path: Path, key: str, evidence: T) -> T:
    stored = {"format_version": FORMAT_VERSION, "key": key, "evidence": encode(evidence)}
    write_text(path, json.dumps(stored, ensure_ascii=False))
    return evidence


def recall_or_make(path: Path, key: str, kind: type[T], make: Callable[[], T], is_whole: Callable[[T], bool]) -> T:
    if (stored := recall(path, key, kind)) is not None and is_whole(stored):
        return stored
    path.unlink(missing_ok=True)  # or a kill half-way would leave it describing files that are being replaced
    return remember(path, key, make())


@cache
def code_hashes(*packages: str) -> dict[str, str]:
    """The hash of each source file in those of our packages. Better code is a reason to measure again."""
    root = Path(__file__).resolve().parents[1]
    files = sorted(path for package in packages for path in (root / package).rglob("*.py"))
    return {path.relative_to(root).as_posix(): sha256_of_file(path) for path in files}
