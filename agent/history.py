"""The conversation that a record's steps come to. It only grows, as providers tie reasoning to what came before."""

import json
from collections.abc import Sequence

from ..llm.messages import Answer, Message, Part, Said, ToolCall, ToolResult
from ..llm.storing import Album
from .record import Record, Step

_CHARACTERS_A_TOKEN = 3
_TOKENS_A_PICTURE = 1500


def current_steps(record: Record) -> list[Step]:
    """Those that the model is sent."""
    heard = record.of_kind("message", "turn", "note", "handover")
    return heard[max((index for index, step in enumerate(heard) if step.kind == "handover"), default=0) :]


def conversation(steps: Sequence[Step], album: Album) -> list[Message]:
    def parts(text: str, pictures: Sequence[str]) -> list[Part]:
        return [text, *album.parts_from([{"picture": each} for each in pictures])]

    messages: list[Message] = []
    for step in steps:
        if step.kind != "turn":
            messages.append(Said(parts(step.text, step.pictures), ends_prefix=not messages))
            continue
        calls = [ToolCall(each.id, each.name, each.arguments) for each in step.actions]
        results = [ToolResult(each.id, parts(each.result or "", each.pictures), each.is_error) for each in step.actions]
        messages += [Answer(step.text, calls, native=step.native), *([Said(results=results)] if results else [])]
    return messages


def pictures_in(steps: Sequence[Step]) -> list[str]:
    return [
        picture
        for step in steps
        for some in (step.pictures, *(each.pictures for each in step.actions))
        for picture in some
    ]


def tokens_in(steps: Sequence[Step]) -> int:
    """As the provider last counted them, and a guess at what has come since."""
    tokens = 0
    for step in steps:
        results = sum(len(action.result or "") for action in step.actions)
        said = len(step.text) + sum(len(json.dumps(action.arguments)) for action in step.actions)
        tokens = max(step.usage.tokens, tokens + said // _CHARACTERS_A_TOKEN)
        tokens += results // _CHARACTERS_A_TOKEN + _TOKENS_A_PICTURE * len(pictures_in([step]))
    return tokens


def repeats(record: Record) -> int:
    """How often the latest turn's calls have been made since anything new was tried or said."""
    seen: set[str] = set()
    stale: list[str] = []
    for step in record.of_kind("message", "turn"):
        calls = json.dumps([[action.name, action.arguments] for action in step.actions], sort_keys=True)
        stale = [*stale, calls] if step.actions and calls in seen else [calls]
        seen.add(calls)
    return stale.count(stale[-1]) if stale else 0
