"""OpenAI's Responses API. Nothing is stored with the provider, so reasoning comes back encrypted and is sent again."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from ..failures import BrokenStreamError
from ..messages import Answer, Ending, Message, Part, Request, Usage
from ..model import Listener
from ..pictures import Picture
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

_API = "openai"


class Responses:
    most_pictures, most_bytes = 500, 50_000_000
    concessions = signs(
        summaries="reasoning|summar",
        encrypted="encrypted|include",
        shape=r"text\.format|json_schema|response_format",
        length="max_output_tokens",
    )

    def body(self, model: str, request: Request, conceded: Collection[str]) -> Body:
        body: Body = {
            "model": model,
            "instructions": request.system,
            "input": [item for message in request.messages for item in _items(message)],
            "store": False,
            **unless(conceded, "summaries", reasoning={"summary": "auto"}),
            **unless(conceded, "encrypted", include=["reasoning.encrypted_content"]),
            **unless(conceded, "length", max_output_tokens=request.max_tokens),
        }
        if request.tools:
            body["tools"] = [
                {
                    "type": "function",
                    "name": t.name,
                    "description": t.description,
                    "parameters": t.schema,
                    "strict": False,
                }
                for t in request.tools
            ]
        if request.shape:
            form = {"type": "json_schema", "name": "answer", "schema": request.shape, "strict": True}
            body |= unless(conceded, "shape", text={"format": form})
        return body

    def connect(self, line: Line) -> Any:
        return client_of("openai", "AsyncOpenAI", line)

    async def exchange(self, client: Any, body: Body, listener: Listener) -> Answer:
        async with await client.responses.create(**body, stream=True) as stream:
            return _answer(await whole_reply(stream) or await _gather(stream, listener))


def _items(message: Message) -> list[Body]:
    if isinstance(message, Answer):
        calls = [
            {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": json.dumps(call.arguments)}
            for call in message.calls
        ]
        return own_turn(message, _API) or [{"role": "assistant", "content": message.text or NOTHING}, *calls]
    items: list[Body] = []
    for result in message.results:
        texts = [part for part in result.parts if isinstance(part, str)]
        output = "\n".join(texts) if len(texts) == len(result.parts) else _content(result.parts)
        items.append({"type": "function_call_output", "call_id": result.call_id, "output": output})
    return [*items, {"role": "user", "content": _content(message.parts)}] if message.parts else items


def _content(parts: Sequence[Part]) -> list[Body]:
    return [
        {"type": "input_image", "image_url": data_url(part), "detail": "auto"}
        if isinstance(part, Picture)
        else {"type": "input_text", "text": part}
        for part in parts
    ]


async def _gather(stream: Any, listener: Listener) -> Body:
    response: Body = {}
    items = []
    async for event in events_of(stream):
        match event:
            case {"type": "response.output_text.delta", "delta": text}:
                listener.hear(text, None)
            case {"type": "response.reasoning_summary_text.delta" | "response.reasoning_text.delta", "delta": text}:
                listener.hear(None, text)
            case {"type": "response.output_item.done", "item": item}:
                items.append(item)
            case {"type": "response.completed" | "response.incomplete" | "response.failed", "response": final}:
                response = {"status": event["type"].removeprefix("response.")} | final
            case {"type": "error", "message": message}:
                raise BrokenStreamError(message)
    return response | {"output": response.get("output") or items}


def _answer(response: Body) -> Answer:
    if response.get("status") not in ("completed", "incomplete"):
        raise BrokenStreamError((response.get("error") or {}).get("message", "the stream ended early"))
    items, usage = response["output"], response.get("usage") or {}
    parts = [part for item in items for part in (*(item.get("content") or ()), *(item.get("summary") or ()))]
    reason = (response.get("incomplete_details") or {}).get("reason")
    ending: Ending = "cut off" if response["status"] == "incomplete" else "finished"
    if reason == "content_filter" or any(part["type"] == "refusal" for part in parts):
        ending = "refused"
    calls = [
        read_call(item["call_id"], item["name"], item.get("arguments"), ending)
        for item in items
        if item["type"] == "function_call"
    ]
    cached = (usage.get("input_tokens_details") or {}).get("cached_tokens") or 0
    return Answer(
        "".join(
            part.get("text") or part.get("refusal", "") for part in parts if part["type"] in ("output_text", "refusal")
        ),
        calls,
        "tools" if calls and ending == "finished" else ending,
        "\n".join(part["text"] for part in parts if part["type"] in ("summary_text", "reasoning_text")),
        Usage(0, usage.get("input_tokens") or 0, cached, usage.get("output_tokens") or 0),
        {_API: items},
    )
