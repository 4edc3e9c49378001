"""Chat Completions, as Gemini, DashScope, vLLM, Ollama and OpenAI each speak it."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from ..failures import BrokenStreamError
from ..messages import Answer, Ending, Message, Part, Request, ToolCall, Usage
from ..model import Listener
from ..pictures import Picture
from ..tagged import read_tagged
from .dialect import (
    NOTHING,
    Body,
    Line,
    client_of,
    data_url,
    events_of,
    own_turn,
    read_call,
    signs,
    unless,
    whole_reply,
)

_API = "chat"
_ENDINGS: dict[str, Ending] = {"length": "cut off", "max_tokens": "cut off", "content_filter": "refused"}
_FAULTS = ("error", "abort", "aborted", "insufficient_system_resource")
_NO_TOOLS_WHILE_REASONING = re.compile(r"(^|/)gpt-(5\.[6-9]|[6-9])")
_PIECES_BETWEEN_LOOKS, _PIECES_LOOKED_AT = 50, 2000
_REFRAIN, _MOST_REFRAINS = 300, 5


class ChatCompletions:
    most_pictures, most_bytes = 100, 20_000_000
    concessions = signs(
        reasoning="reasoning_effort",
        usage="stream_options",
        shape="response_format|json_schema|structured output",
        old_length="max_completion_tokens",
        length="max_(completion_)?tokens|in the completion|output tokens",
    )

    def body(self, model: str, request: Request, conceded: Collection[str]) -> Body:
        length = "max_completion_tokens" if "old_length" in conceded else "max_tokens"
        body: Body = {
            "model": model,
            "messages": [{"role": "system", "content": request.system}, *_turns(request.messages)],
            **unless(conceded, "length", **{length: request.max_tokens}),
            **unless(conceded, "usage", stream_options={"include_usage": True}),
        }
        if request.tools:
            body["tools"] = [each.as_function() for each in request.tools]
            if "reasoning" in conceded or _NO_TOOLS_WHILE_REASONING.search(model):
                body["reasoning_effort"] = "none"
        if request.shape:
            form = {"name": "answer", "schema": request.shape, "strict": True}
            body |= unless(conceded, "shape", response_format={"type": "json_schema", "json_schema": form})
        return body

    def connect(self, line: Line) -> Any:
        return client_of("openai", "AsyncOpenAI", line)

    async def exchange(self, client: Any, body: Body, listener: Listener) -> Answer:
        async with await client.chat.completions.create(**body, stream=True) as stream:
            completion = await whole_reply(stream) or await _gather(stream, listener)
        _lift_tagged_calls(completion["choices"][0]["message"], body.get("tools", ()))
        return _answer(completion)


def _turns(messages: Sequence[Message]) -> list[Body]:
    """A tool's message holds only text, so its pictures follow in ours. Some servers want the roles to alternate."""
    turns: list[Body] = []
    for message in messages:
        if isinstance(message, Answer):
            calls = {"tool_calls": [_written(call, {}) for call in message.calls]} if message.calls else {}
            turns.append(own_turn(message, _API) or {"role": "assistant", "content": message.text or NOTHING, **calls})
            continue
        parts: list[Part] = []
        for result in message.results:
            text = "\n".join(part for part in result.parts if isinstance(part, str))
            turns.append({"role": "tool", "tool_call_id": result.call_id, "content": text or NOTHING})
            if pictures := [part for part in result.parts if isinstance(part, Picture)]:
                parts += [f"From the tool call {result.call_id}:", *pictures]
        if content := list(map(_content, (*parts, *message.parts))):
            earlier = turns.pop()["content"] if turns and turns[-1]["role"] == "user" else []
            turns.append({"role": "user", "content": earlier + content})
    return turns


def _content(part: Part) -> Body:
    if isinstance(part, Picture):
        return {"type": "image_url", "image_url": {"url": data_url(part)}}
    return {"type": "text", "text": part or NOTHING}


def _written(call: ToolCall, as_it_came: Body) -> Body:
    """Servers parse the history's arguments again, so broken ones cannot go back. Gemini's signature has to."""
    arguments = as_it_came.get("function", {}).get("arguments")
    if call.fault or not (isinstance(arguments, str) and arguments.strip()):
        arguments = json.dumps(call.arguments)
    extras = {name: value for name, value in as_it_came.items() if name != "index"}
    return extras | {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}}


async def _gather(stream: Any, listener: Listener) -> Body:
    """The completion, as it would have come in one piece."""
    message: Body = {"tool_calls": []}
    texts: dict[str, list[str]] = defaultdict(list)
    usage = reason = None
    async for chunk in events_of(stream):
        usage = chunk.get("usage") or usage
        for choice in (chunk.get("choices") or ())[:1]:
            reason, delta = choice.get("finish_reason") or reason, choice.get("delta") or {}
            listener.hear(_text_of(delta.get("content")), delta.get("reasoning_content") or delta.get("reasoning"))
            for piece in delta.pop("tool_calls", None) or ():
                _add_to_calls(message["tool_calls"], piece)
            for name, value in delta.items():
                if isinstance(value, str):
                    texts[name].append(value)
                elif value:
                    message[name] = message.get(name, []) + value if isinstance(value, list) else value
        if _goes_in_circles(texts.get("content", [])):
            reason = "length"
            break
    if not (reason or usage):  # a few servers give no reason, but counts come last
        raise BrokenStreamError("the stream ended early")
    message |= {name: "".join(pieces) for name, pieces in texts.items()}
    return {"choices": [{"message": message, "finish_reason": reason}], "usage": usage}


def _text_of(content: Any) -> str:
    """Some servers send a list of parts."""
    return "".join(part.get("text", "") for part in content) if isinstance(content, list) else str(content or "")


def _goes_in_circles(pieces: list[str]) -> bool:
    """A small model may repeat itself until its limit, which on a CPU is half an hour away."""
    if len(pieces) % _PIECES_BETWEEN_LOOKS:
        return False
    recent = "".join(pieces[-_PIECES_LOOKED_AT:])
    return len(recent) > _REFRAIN and recent.count(recent[-_REFRAIN:]) >= _MOST_REFRAINS


def _add_to_calls(calls: list[Body], piece: Body) -> None:
    """Gemini numbers no call, or all alike, so another id starts another call too."""
    call = next((each for each in reversed(calls) if each.get("index") == piece.get("index")), None)
    if call is None or (piece.get("id") and piece["id"] != call.get("id")):
        calls.append(call := {"index": piece.get("index"), "function": {"name": "", "arguments": ""}})
    function = piece.get("function") or {}
    arguments = function.get("arguments") or ""
    call["function"]["name"] = function.get("name") or call["function"]["name"]
    call["function"]["arguments"] += arguments if isinstance(arguments, str) else json.dumps(arguments)
    call.update({name: value for name, value in piece.items() if value and name != "function"})


def _lift_tagged_calls(message: Body, tools: Sequence[Body]) -> None:
    """A server that has no parser for a fine-tuned model leaves its calls in the text."""
    if tools and not message.get("tool_calls"):
        answer, names = read_tagged(_text_of(message.get("content"))), {each["function"]["name"] for each in tools}
        if answer.calls and all(each.name in names and not each.fault for each in answer.calls):
            message |= {"content": answer.text, "tool_calls": [_written(each, {}) for each in answer.calls]}


def _answer(completion: Body) -> Answer:
    choice, usage = completion["choices"][0], completion.get("usage") or {}
    if (reason := str(choice.get("finish_reason") or "stop").lower()) in _FAULTS:
        raise BrokenStreamError(f"it ended with {reason!r}")
    message = {name: value for name, value in choice["message"].items() if value}
    ending = "refused" if "refusal" in message else _ENDINGS.get(reason, "finished")
    written, calls = message.get("tool_calls", []), []
    for each in written:
        call_id, function = each.get("id") or f"call_{secrets.token_hex(6)}", each["function"]
        calls.append(read_call(call_id, function.get("name"), function.get("arguments"), ending))
    if calls:
        message["tool_calls"] = list(map(_written, calls, written))
    cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
    return Answer(
        _text_of(message.get("content") or message.get("refusal")),
        calls,
        "tools" if calls and ending == "finished" else ending,
        str(message.get("reasoning_content") or message.get("reasoning", "")),
        Usage(0, usage.get("prompt_tokens") or 0, cached, usage.get("completion_tokens") or 0),
        {_API: {"content": "" if calls else NOTHING} | message | {"role": "assistant"}},
    )
