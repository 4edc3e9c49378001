"""Anthropic's Messages API."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from ..failures import BrokenStreamError
from ..messages import Answer, Ending, Message, Part, Request, Said, Usage
from ..model import Listener
from ..pictures import MEDIA_TYPE, Picture
from .dialect import (
    NOTHING,
    Body,
    Line,
    base64_of,
    client_of,
    events_of,
    own_turn,
    read_call,
    signs,
    unless,
    whole_reply,
)

_API = "anthropic"
_CACHED = {"type": "ephemeral"}
_MODEST_ANSWER = 4096
_ENDINGS: dict[str, Ending] = {
    "max_tokens": "cut off",
    "model_context_window_exceeded": "cut off",
    "schema_enforcement_failed": "cut off",
    "pause_turn": "cut off",
    "refusal": "refused",
}


class Messages:
    most_pictures, most_bytes = 100, 32_000_000
    concessions = signs(
        thinking="thinking|adaptive",
        shape="output_config|structured output|output format",
        caching="cache_control",
        length="max_tokens",
    )

    def body(self, model: str, request: Request, conceded: Collection[str]) -> Body:
        mark = unless(conceded, "caching", cache_control=_CACHED)
        body: Body = {
            "model": model,
            "max_tokens": min(request.max_tokens, _MODEST_ANSWER) if "length" in conceded else request.max_tokens,
            "system": [{"type": "text", "text": request.system, **mark}],
            "messages": _turns(request.messages, mark),
            **unless(conceded, "thinking", thinking={"type": "adaptive"}),
        }
        if request.tools:
            tools = [{"name": t.name, "description": t.description, "input_schema": t.schema} for t in request.tools]
            body |= {"tools": tools, **mark}  # up here the mark follows a conversation, and leaves its history alone
        if request.shape:
            body |= unless(
                conceded, "shape", output_config={"format": {"type": "json_schema", "schema": request.shape}}
            )
        return body

    def connect(self, line: Line) -> Any:
        return client_of("anthropic", "AsyncAnthropic", line)

    async def exchange(self, client: Any, body: Body, listener: Listener) -> Answer:
        async with await client.messages.create(**body, stream=True) as stream:
            return _answer(await whole_reply(stream) or await _gather(stream, listener))


def _turns(messages: Sequence[Message], mark: Body) -> list[Body]:
    turns: list[Body] = []
    for message in messages:
        role, blocks = ("user", _said(message, mark)) if isinstance(message, Said) else ("assistant", _own(message))
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += blocks
        else:
            turns.append({"role": role, "content": blocks})
    return turns


def _said(said: Said, mark: Body) -> list[Body]:
    blocks: list[Body] = [
        {"type": "tool_result", "tool_use_id": each.call_id, "content": _blocks(each.parts), "is_error": each.is_error}
        for each in said.results
    ]
    blocks += _blocks(said.parts) if said.parts or not blocks else []
    blocks[-1] |= mark if said.ends_prefix else {}
    return blocks


def _blocks(parts: Sequence[Part]) -> list[Body]:
    return [
        {"type": "image", "source": {"type": "base64", "media_type": MEDIA_TYPE, "data": base64_of(part)}}
        if isinstance(part, Picture)
        else {"type": "text", "text": part if part.strip() else NOTHING}
        for part in parts or [NOTHING]
    ]


def _own(answer: Answer) -> list[Body]:
    calls = [{"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments} for call in answer.calls]
    return list(own_turn(answer, _API) or [*_blocks([answer.text]), *calls])


async def _gather(stream: Any, listener: Listener) -> Body:
    """The message, as it would have come in one piece, except that a call's input is still text."""
    message: Body = {"usage": {}}
    blocks: dict[int, Body] = {}
    pieces: dict[tuple[int, str], list[str]] = defaultdict(list)
    async for event in events_of(stream):
        match event:
            case {"type": "message_start", "message": {"usage": usage}} | {"type": "message_delta", "usage": usage}:
                message["usage"] |= {name: count for name, count in usage.items() if count}
        match event:
            case {"type": "content_block_start", "index": index, "content_block": block}:
                blocks[index] = block
            case {"type": "content_block_delta", "index": index, "delta": delta}:
                for name in delta.keys() & {"text", "thinking", "signature", "partial_json"}:
                    pieces[index, name].append(delta[name])
                listener.hear(delta.get("text"), delta.get("thinking"))
            case {"type": "message_delta", "delta": {"stop_reason": reason}}:
                message["stop_reason"] = reason
    for (index, name), texts in pieces.items():
        if name != "partial_json":
            blocks[index][name] = (blocks[index].get(name) or "") + "".join(texts)
        elif any(texts):
            blocks[index]["input"] = "".join(texts)
    return message | {"content": list(blocks.values())}


def _answer(message: Body) -> Answer:
    if not message.get("stop_reason"):
        raise BrokenStreamError("the stream ended early")
    ending, calls = _ENDINGS.get(message["stop_reason"], "finished"), []
    blocks = [block for block in message["content"] if block["type"] != "text" or block["text"].strip()]
    for block in blocks:
        if block["type"] == "tool_use":
            calls.append(read_call(block["id"], block["name"], block.get("input"), ending))
            block["input"] = calls[-1].arguments
    counts = defaultdict(int, {name: count for name, count in message.get("usage", {}).items() if count})
    read = counts["cache_read_input_tokens"]
    return Answer(
        "".join(block["text"] for block in blocks if block["type"] == "text"),
        calls,
        "tools" if calls and ending == "finished" else ending,
        "".join(block.get("thinking", "") for block in blocks),
        Usage(0, counts["input_tokens"] + counts["cache_creation_input_tokens"] + read, read, counts["output_tokens"]),
        {_API: blocks},
    )
