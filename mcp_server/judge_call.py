"""One call of a tool by the scene judge."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..bridge.codec import decode, encode
from ..bridge.errors import RequestError
from ..bridge.previews import RenderPreviews
from ..bridge.queries import DescribeAnimation, DescribeObject, ListObjects, MeasureObjects, PlaySimulations
from ..bridge.requests import Answer, Request
from ..judge.models.digest_words import defused
from ..judge.models.toolbox import Exhibit
from .reply import ToolError
from .tool import Audience


@dataclass(frozen=True)
class JudgeCall:
    exhibit: Exhibit
    audience: Audience = "judge"
    references: list[Path] = field(default_factory=list)

    @property
    def device(self) -> str | None:
        return self.exhibit.device

    def ask(self, request: Request[Answer]) -> Answer:
        """Every string in the answer is a stranger's, so each is made one line that opens no tag."""
        blender, timeout = self.exhibit.opened(), self.exhibit.timeout
        try:
            if (frames := self._frames_read(request)) is not None:
                blender.ask(PlaySimulations(max(frames, default=None)), timeout=timeout)
            answer = blender.ask(request, timeout=timeout)
        except RequestError as error:
            raise ToolError(defused(str(error))) from None
        defused_answer: Answer = decode(request.answer_type(), _defused_throughout(encode(answer)))
        return defused_answer

    def _frames_read(self, request: Request[Any]) -> Sequence[int] | None:
        """Beside the current one. None if the answer is the same at every frame."""
        match request:
            case MeasureObjects(frame=int(frame)):
                return [frame]
            case RenderPreviews(tiles=tiles):
                return [tile.frame for tile in tiles if tile.frame is not None]
            case DescribeAnimation(frames=frames):
                return frames or self.exhibit.inspection.facts.frame_range
            case MeasureObjects() | DescribeObject() | ListObjects():
                return []
        return None


def _defused_throughout(value: Any) -> Any:
    if isinstance(value, dict):
        return {defused(key): _defused_throughout(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_defused_throughout, value))
    return defused(value) if isinstance(value, str) else value
