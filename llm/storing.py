"""Messages as JSON that people can read, with each picture in a file of its own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..common.files import staged
from .messages import Answer, Message, Part, Said, ToolCall, Usage
from .pictures import Picture

_HASH = re.compile("[0-9a-f]{64}")


@dataclass(frozen=True)
class Album:
    """A folder of pictures, each named by its hash. Reading what is not ours raises OSError or ValueError."""

    folder: Path

    def path_of(self, sha256: str) -> Path:
        if not _HASH.fullmatch(sha256):
            raise ValueError(f"{sha256!r} is not the hash of a picture")
        return self.folder / f"{sha256}.jpg"

    def keep(self, parts: Sequence[Part]) -> None:
        for picture in parts:
            if isinstance(picture, Picture) and not (path := self.path_of(picture.sha256)).is_file():
                with staged(path) as draft:
                    draft.write_bytes(picture.content)

    def parts_from(self, stored: Sequence[Any]) -> list[Part]:
        return [
            each if isinstance(each, str) else Picture(self.path_of(each["picture"]).read_bytes()) for each in stored
        ]


def parts_of(message: Message) -> list[Part]:
    if isinstance(message, Answer):
        return [message.text]
    return [*(part for result in message.results for part in result.parts), *message.parts]


def parts_to_json(parts: Sequence[Part]) -> list[Any]:
    return [part if isinstance(part, str) else {"picture": part.sha256} for part in parts]


def message_to_json(message: Message) -> dict[str, Any]:
    if isinstance(message, Said):
        results = [vars(result) | {"parts": parts_to_json(result.parts)} for result in message.results]
        return {"results": results, "said": parts_to_json(message.parts), "ends_prefix": message.ends_prefix}
    return {
        "text": message.text,
        "calls": [vars(call) for call in message.calls],
        "ending": message.ending,
        "reasoning": message.reasoning,
        "usage": vars(message.usage),
        "native": message.native,
    }


def answer_from(stored: Mapping[str, Any]) -> Answer:
    calls = [ToolCall(**call) for call in stored["calls"]]
    usage = Usage(**stored["usage"])
    return Answer(stored["text"], calls, stored["ending"], stored["reasoning"], usage, stored["native"])
