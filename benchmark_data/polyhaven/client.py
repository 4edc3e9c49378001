"""Asking Poly Haven's public API, and keeping what it sends."""

import hashlib
import json
import os
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import requests

from ... import __version__
from ...common.cancelling import Cancellation
from ...common.errors import WorldwrightError
from ...common.files import fingerprint, staged
from ...common.places import cache_folder
from ...common.progress import OnProgress, Progress, ignore_progress

ADDRESS_VARIABLE = "WORLDWRIGHT_POLYHAVEN_URL"
_ADDRESS = "https://api.polyhaven.com"
_OWN_DOMAINS = (".polyhaven.com", ".polyhaven.org")
_FRESH_SECONDS = 12 * 3600
_TIMEOUT_SECONDS = (10, 30)
_MOST_JSON_BYTES, MOST_FILE_BYTES = 64 * 1024**2, 2 * 1024**3
_CHUNK_BYTES = 64 * 1024


class PolyHavenError(WorldwrightError):
    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


@dataclass(frozen=True)
class Client:
    cancellation: Cancellation
    on_progress: OnProgress = ignore_progress

    @property
    def address(self) -> str:
        return os.environ.get(ADDRESS_VARIABLE, "").strip().rstrip("/") or _ADDRESS

    @property
    def cache(self) -> Path:
        return cache_folder() / "polyhaven"

    def json(self, route: str, query: Mapping[str, str] | None = None) -> dict[str, Any]:
        """An old answer serves while no new one can be had."""
        url = f"{self.address}/{route}{'?' * bool(query)}{urlencode(query or {})}"
        path = self.cache / "answers" / f"{fingerprint(url)[:24]}.json"
        kept = _object_in(path.read_bytes()) if path.is_file() else None
        if kept is not None and time.time() - path.stat().st_mtime < _FRESH_SECONDS:
            return kept
        try:
            if (answer := _object_in(content := b"".join(self._chunks(url, _MOST_JSON_BYTES)))) is None:
                raise PolyHavenError("Poly Haven's answer is not the JSON that was expected. Check any proxy.")
        except PolyHavenError:
            if kept is None:
                raise
            return kept
        with staged(path) as draft:
            draft.write_bytes(content)
        return answer

    def fetch(self, url: str, target: Path, md5: str | None = None) -> Path:
        """Unless it is there already. No part of a file is ever left at `target`."""
        if target.is_file() and md5 in (None, _md5_of(target)):
            return target
        host = urlsplit(url).hostname or ""
        if not (url.startswith(f"{self.address}/") or (url.startswith("https://") and host.endswith(_OWN_DOMAINS))):
            raise PolyHavenError(f"{target.name} is listed at {host[:80] or 'no host'}, which is not Poly Haven's.")
        with staged(target) as draft:
            with draft.open("wb") as file:
                for chunk in self._chunks(url, MOST_FILE_BYTES):
                    file.write(chunk)
                    self.on_progress(Progress(f"Downloading {target.name}, {file.tell() / 1e6:.0f} MB"))
            if md5 not in (None, _md5_of(draft)):
                raise PolyHavenError(f"{target.name} arrived damaged: its checksum is wrong. Try again.")
        return target

    def _chunks(self, url: str, most: int) -> Iterator[bytes]:
        self.cancellation.check()
        headers, received = {"User-Agent": f"worldwright/{__version__}"}, 0  # its terms ask for one of our own
        try:
            with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
                if not response.ok:
                    raise PolyHavenError(
                        f"Poly Haven answered {response.status_code}. Try later.", response.status_code
                    )
                for chunk in response.iter_content(_CHUNK_BYTES):
                    self.cancellation.check()
                    if (received := received + len(chunk)) > most:
                        raise PolyHavenError(f"Poly Haven sent more than {most >> 20} MiB. Choose a lower resolution.")
                    yield chunk
        except requests.RequestException:
            raise PolyHavenError("Poly Haven cannot be reached. Model it, or use procedural materials.") from None


def _object_in(content: bytes) -> dict[str, Any] | None:
    try:
        return found if isinstance(found := json.loads(content), dict) else None
    except (ValueError, RecursionError):
        return None


def _md5_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
