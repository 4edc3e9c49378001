"""The driver's side of a mirror: which files a request needs, and where those that come back may go."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...benchmark_data.library.gltf import files_of
from ...bridge.codec import encode
from ...bridge.requests import Request
from ...common.files import staged
from .node import MIRROR, stamp_of

_PATH_FIELDS = ("path", "texture_root", "folder", "targets", "keep_at", "safety_copy", "home", "maps")
_WRITTEN_TO = ("folder", "targets", "keep_at", "safety_copy")
_OF_AN_ATTEMPT = ("inputs", "outputs", "references", "video_frames")


@dataclass
class Mirror:
    attempt: Path | None = None
    """The folder whose paths a builder's scripts know."""
    models: set[Path] = field(default_factory=set)
    """They stay from task to task."""
    _sent: dict[Path, tuple[int, int]] = field(default_factory=dict)
    _writable: set[Path] = field(default_factory=set)

    def outgoing(self, request: Request[Any]) -> tuple[str, dict[str, bytes]]:
        """The message, and the files that the node lacks for it."""
        name, needed = type(request).__name__, list[Path]()

        def translated(value: Any, key: str) -> Any:
            if isinstance(value, dict):
                return {inner: translated(each, key if key == "maps" else inner) for inner, each in value.items()}
            if isinstance(value, list):
                return [translated(each, key) for each in value]
            if key in _PATH_FIELDS and isinstance(value, str) and Path(value).is_absolute():
                needed.extend(self._note(Path(value), key, name))
                return MIRROR + value
            return (
                value.replace(str(self.attempt), f"{MIRROR}{self.attempt}") if key == "code" and self.attempt else value
            )

        message = json.dumps({"request": name, "arguments": translated(encode(request), "")}, ensure_ascii=False)
        needed += [path for each in _OF_AN_ATTEMPT if self.attempt for path in (self.attempt / each).rglob("*")]
        new = {path: stamp for path in needed if path.is_file() and self._sent.get(path) != (stamp := stamp_of(path))}
        self._sent |= new
        return message, {str(path).lstrip("/"): path.read_bytes() for path in new}

    def incoming(self, files: Mapping[str, bytes]) -> None:
        """A node writes only where a request has asked it to."""
        for name, content in files.items():
            path = Path("/", name)
            if ".." not in path.parts and not self._writable.isdisjoint((path, *path.parents)):
                with staged(path) as draft:
                    draft.write_bytes(content)
                self._sent[path] = stamp_of(path)

    def forget(self, *, models_too: bool = False) -> None:
        self._sent = {path: stamp for path, stamp in self._sent.items() if path in self.models and not models_too}

    def end_task(self) -> None:
        self.forget()
        self.attempt, self._writable = None, set()

    def _note(self, path: Path, key: str, request: str) -> Iterator[Path]:
        if key == "keep_at":
            self.attempt = path.parent
            self._writable |= {path, path.parent / "outputs"}
        elif key in _WRITTEN_TO:
            self._writable |= set() if request == "OpenAttempt" else {path}
        elif key == "texture_root":
            yield from path.rglob("*")
        elif request in ("ShowWorld", "ImportModel"):
            self.models.update(files := [path, *files_of(path)])
            yield from files
        elif request == "ExportScene" or (request == "WriteProject" and not path.exists()):  # with files beside it
            self._writable.add(path.parent)
        else:
            self._writable |= set() if path.exists() else {path}
            yield path
