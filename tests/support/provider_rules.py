"""The providers' documented rules for a request."""

import json
import re


def violation(seen, size, issued):
    """`issued` holds, under its signature, each piece of reasoning that was sent and all that came before it."""
    rules = {"anthropic": _messages, "openai": _responses, "chat": _chat}[seen.api]
    return next(rules(seen, size), None) or next(_reasoning(seen, issued), None)


def history(seen, turns):
    return json.dumps([seen.system, seen.body.get("tools"), seen.turns[:turns]], sort_keys=True)


def _messages(seen, size):
    body, sides = seen.body, [max(picture.size) for picture in seen.pictures]
    if len(sides) > 100 or size > 32e6 or max(sides, default=0) > (2000 if len(sides) > 20 else 8000):
        yield "too many or too large images"
    if body.get("tool_choice", {}).get("type") in ("any", "tool") or {"temperature", "top_p", "top_k"} & body.keys():
        yield "a forced tool choice, or a sampling parameter"
    if json.dumps(body).count('"cache_control"') > 4:
        yield "more than four cache marks"
    yield from _strict(body.get("output_config", {}).get("format", {}).get("schema"))
    called = []
    for number, turn in enumerate(seen.turns):
        blocks = turn["content"]
        if turn["role"] != ("user", "assistant")[number % 2] or not blocks:
            yield "the roles do not alternate, or a turn is empty"
        if any(block["type"] == "text" and not block["text"].strip() for block in blocks):
            yield "empty text"
        if any(block["type"] == "tool_use" and not isinstance(block["input"], dict) for block in blocks):
            yield "a tool's input is no object"
        answered = [block.get("tool_use_id") for block in blocks[: len(called)]]
        if answered != called or any(block["type"] == "tool_result" for block in blocks[len(called) :]):
            yield "each tool_use needs its tool_result at the start of the next turn"
        called = [block["id"] for block in blocks if block["type"] == "tool_use"]
    if seen.turns[-1]["role"] != "user":
        yield "the last turn is the model's"


def _responses(seen, size):
    body = seen.body
    if body.get("store") is not False or "reasoning.encrypted_content" not in body.get("include", ()):
        yield "the response would be stored, or its reasoning lost"
    if body.get("tool_choice", "auto") != "auto":
        yield "a forced tool choice"
    yield from _strict(body.get("text", {}).get("format", {}).get("schema"))
    kinds = ("function_call", "function_call_output")
    calls, outputs = ([item["call_id"] for item in seen.turns if item.get("type") == kind] for kind in kinds)
    if calls != outputs:
        yield "each function_call needs its output"


def _chat(seen, size):
    body, turns = seen.body, seen.turns
    reasons = body.get("reasoning_effort", "medium" if re.match(r"gpt-(5\.6|6)", body["model"]) else "none") != "none"
    if body.get("tools") and reasons:
        yield "Function tools with reasoning_effort are not supported"
    if body.get("tool_choice", "auto") != "auto":
        yield "a forced tool choice"
    yield from _strict(body.get("response_format", {}).get("json_schema", {}).get("schema"))
    for number, turn in enumerate(turns):
        if turn["role"] == "tool" and not isinstance(turn["content"], str):
            yield "a tool's message holds more than text"
        for place, call in enumerate(turn.get("tool_calls", ()), number + 1):
            json.loads(call["function"]["arguments"])
            if place >= len(turns) or turns[place].get("tool_call_id") != call["id"]:
                yield "each tool call needs its message next"


def _strict(schema):
    if isinstance(schema, dict):
        is_closed = schema.get("additionalProperties") is False and schema["required"] == list(schema["properties"])
        if (schema.get("type") == "object" and not is_closed) or {"minimum", "maximum"} & schema.keys():
            yield "the schema is not strict"
        for inner in schema.values():
            yield from _strict(inner)


def _reasoning(seen, issued):
    """A turn with calls has to bring its reasoning back untouched, and on Messages all before it too."""
    for number, turn in enumerate(seen.turns):
        blocks = turn["content"] if seen.api == "anthropic" else turn.get("tool_calls") or [turn]
        for block in blocks:
            if (sent := issued.get(block.get("call_id") or block.get("id"))) is None or "output" in block:
                continue
            reasoning, before = sent
            back = {"anthropic": blocks[:1], "openai": seen.turns[:number], "chat": [turn.get("reasoning_content", "")]}
            if reasoning not in back[seen.api]:
                yield "reasoning did not come back untouched"
            if seen.api == "anthropic" and before != history(seen, number):
                yield "what came before a block of reasoning has changed"
