"""The results of the scene judge's tools, kept like any other evidence, so that a replay asks nothing of Blender."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...bridge.errors import BlenderCrashedError, BlenderTimeoutError
from ...common.files import fingerprint
from ...llm.messages import Part, ToolCall, ToolResult, ToolSpec
from ...llm.pictures import Picture
from ...llm.storing import Album
from ..store import recall, remember
from .toolbox import Toolbox

_OUR_FAULT = "Blender crashed or hung on this call. That is our fault: try another way, or else answer null."


@dataclass(frozen=True)
class _Kept:
    text: str
    pictures: list[str]
    is_error: bool


@dataclass(frozen=True)
class Observations:
    toolbox: Toolbox
    folder: Path
    album: Album
    scene_key: str
    """It changes whenever a result could."""
    after_crash: Callable[[], None]

    @property
    def specs(self) -> Sequence[ToolSpec]:
        return self.toolbox.specs

    def result_of(self, call: ToolCall) -> ToolResult:
        is_offered = any(spec.name == call.name for spec in self.specs)
        key = fingerprint(self.scene_key, call.name, call.arguments, is_offered)
        path = self.folder / f"{key[:20]}.json"
        if (kept := recall(path, key, _Kept)) and all(self.album.path_of(each).is_file() for each in kept.pictures):
            pictures = self.album.parts_from([{"picture": each} for each in kept.pictures])
            return ToolResult(call.id, [kept.text, *pictures], kept.is_error)
        try:
            seen = self.toolbox.use(call.name, call.arguments)
        except (BlenderCrashedError, BlenderTimeoutError):
            self.after_crash()
            return ToolResult(call.id, [_OUR_FAULT], is_error=True)
        encoded = [Picture.of(picture) for picture in seen.pictures]
        parts: list[Part] = [seen.text, *encoded]
        self.album.keep(parts)
        remember(path, key, _Kept(seen.text, [picture.sha256 for picture in encoded], seen.is_error))
        return ToolResult(call.id, parts, seen.is_error)
