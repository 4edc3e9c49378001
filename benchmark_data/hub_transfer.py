"""Fetching one file from a hub, going on from wherever an earlier attempt stopped."""

import hashlib
import re
from pathlib import Path

import requests

from ..common.files import fingerprint, sha256_of_file
from .hub_http import CHUNK_BYTES, HubClient, PassingError
from .hubs import RemoteFile


def is_copy_of(remote: RemoteFile, path: Path) -> bool:
    if not path.is_file() or path.stat().st_size != remote.size:
        return False
    if remote.sha256:
        return sha256_of_file(path) == remote.sha256
    if remote.git_sha1:
        blob = hashlib.sha1(f"blob {remote.size}\0".encode(), usedforsecurity=False)
        with path.open("rb") as file:
            return hashlib.file_digest(file, lambda: blob).hexdigest() == remote.git_sha1
    return True


class Transfer:
    def __init__(self, remote: RemoteFile, partial_folder: Path) -> None:
        self.remote = remote
        # Named by content, so that the bytes of one revision are never continued with those of another.
        self.partial = partial_folder / fingerprint(remote.path, remote.size, remote.sha256, remote.git_sha1)
        self.received = self.partial.stat().st_size if self.partial.is_file() else 0

    def run(self, client: HubClient) -> None:
        """Leave the whole file, checked, at `partial`."""
        client.retrying(self.remote.path, lambda: self._attempt(client), headway=lambda: self.received)

    def _attempt(self, client: HubClient) -> None:
        self.partial.touch()
        if self.received < self.remote.size:
            with client.get(self.remote.url, {"Range": f"bytes={self.received}-"} if self.received else {}) as response:
                self._receive(response, client)
        if self.received < self.remote.size:
            raise PassingError(f"only {self.received:,} of {self.remote.size:,} bytes arrived")
        if not is_copy_of(self.remote, self.partial):
            self._start_over()
            raise PassingError("its size or checksum is not the one that the hub lists")

    def _receive(self, response: requests.Response, client: HubClient) -> None:
        # A server may ignore the range and send the whole file.
        stated = re.match(r"bytes (\d{1,20})-", response.headers.get("Content-Range", ""))
        start = int(stated[1]) if stated else 0
        if not response.ok or start not in (0, self.received):
            self._start_over()
            raise PassingError("the hub would not send the rest of the file")
        self.received = start
        with self.partial.open("ab" if start else "wb") as file:
            for chunk in response.iter_content(CHUNK_BYTES):
                self.received += file.write(chunk)
                if self.received > self.remote.size or client.stopped.is_set():
                    return

    def _start_over(self) -> None:
        self.partial.unlink(missing_ok=True)
        self.received = 0
