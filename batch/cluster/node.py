"""What runs on a node: Blenders, each with a mirror of the few files of the driver's that it needs."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...bridge.errors import BlenderError
from ...bridge.launch import worker_command
from ...bridge.process import WorkerProcess
from ...common.files import fingerprint, staged
from ...judge.store import code_hashes

MIRROR = "\u2063mirror\u2063"
"""Stands in a request, and in its answer, for the folder that only the node knows."""
_WAIT_SECONDS = 2


def code_key() -> str:
    return fingerprint(code_hashes("bridge", "scene"))


class Node:
    """A Ray actor. A seat has one mirror, and may have several Blenders."""

    def __init__(self, blender_bin: str | None) -> None:
        self._blender_bin = blender_bin
        self._scratch = tempfile.TemporaryDirectory(prefix="worldwright-node-", ignore_cleanup_errors=True)
        self._processes: dict[str, WorkerProcess] = {}
        self._known: dict[Path, tuple[int, int]] = {}
        """The files that the driver has, by their size and time here."""

    def version(self) -> str:
        return code_key()

    def start(self, key: str) -> dict[str, Any]:
        try:
            self._processes[key] = WorkerProcess(worker_command(self._blender_bin))
        except BlenderError as error:
            return _death(error)
        return {}

    def put(self, seat: str, files: Mapping[str, bytes]) -> None:
        for name, content in files.items():
            with staged(path := self._mirror(seat) / name) as draft:
                draft.write_bytes(content)
            self._known[path] = stamp_of(path)

    def send(self, seat: str, key: str, message: str) -> None:
        self._processes[key].send(**json.loads(message.replace(MIRROR, self._quoted(seat))))

    def receive(self, seat: str, key: str) -> dict[str, Any]:
        """A message as JSON text, if one comes soon; and with an answer, the files that have been written."""
        try:
            message = self._processes[key].receive(_WAIT_SECONDS)
        except BlenderError as error:
            return _death(error)
        except KeyError:  # it has been ended meanwhile
            return {}
        text = message and json.dumps(message, ensure_ascii=False).replace(self._quoted(seat), MIRROR)
        return {"message": text, "files": self._written(seat) if message and "progress" not in message else {}}

    def is_bloated(self, key: str) -> bool:
        return self._processes[key].is_bloated()

    def forget(self, seat: str, kept: list[str]) -> None:
        spared = {self._mirror(seat) / name for name in kept}
        for path in [each for each in self._mirror(seat).rglob("*") if each.is_file() and each not in spared]:
            path.unlink()
            self._known.pop(path, None)

    def end(self, key: str) -> None:
        if process := self._processes.pop(key, None):
            process.end()

    def close(self) -> None:
        for key in list(self._processes):
            self.end(key)
        shutil.rmtree(self._scratch.name, ignore_errors=True)

    def _written(self, seat: str) -> dict[str, bytes]:
        files, mirror = {}, self._mirror(seat)
        for path in mirror.rglob("*"):
            if path.is_file() and ".part" not in path.name and self._known.get(path) != (stamp := stamp_of(path)):
                files[path.relative_to(mirror).as_posix()], self._known[path] = path.read_bytes(), stamp
        return files

    def _mirror(self, seat: str) -> Path:
        return Path(self._scratch.name, seat)

    def _quoted(self, seat: str) -> str:
        return json.dumps(str(self._mirror(seat)), ensure_ascii=False)[1:-1]


def stamp_of(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _death(error: BlenderError) -> dict[str, Any]:
    return {"death": (type(error).__name__, str(error))}
