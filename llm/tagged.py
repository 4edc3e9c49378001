"""A model's turn as plain text, with its reasoning and its calls in tags, as open models are trained to write it."""

import json
import re
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from .dialects.dialect import read_call
from .messages import Answer, ToolCall

_OPEN, _CLOSE = "<tool_call>", "</tool_call>"
_THOUGHT = re.compile(r"\s*(?:<think>(.*?)(?:</think>|\Z)|(.*?)</think>)", re.DOTALL)
"""A thought may be cut off, and a chat template may have opened it."""
_TAG, _ESCAPED = re.compile(r"<(/?(?:tool_call|think)>)"), r"\\u003c\1"


def write_tagged(reasoning: str, text: str, calls: Iterable[Mapping[str, Any]]) -> str:
    written = (
        json.dumps({"name": each.get("name"), "arguments": each.get("arguments")}, ensure_ascii=False) for each in calls
    )
    blocks = [f"{_OPEN}\n{_TAG.sub(_ESCAPED, each)}\n{_CLOSE}" for each in written]
    return f"<think>\n{reasoning}\n</think>\n" * bool(reasoning) + "\n".join(filter(None, [text, *blocks]))


def read_tagged(written: str) -> Answer:
    thought = _THOUGHT.match(written)
    said, *blocks = written[thought.end() if thought else 0 :].split(_OPEN)
    parts = [block.partition(_CLOSE) for block in blocks]
    text = said + "".join(after for _, _, after in parts)
    calls = [_call(inside) for inside, _, _ in parts]
    return Answer(
        text.strip(),
        calls,
        "tools" if calls else "finished",
        (thought[1] or thought[2] or "").strip() if thought else "",
    )


def call_of(given: Any) -> ToolCall:
    """From `{name, arguments}`, which may stand under `function`, and whose arguments may be JSON text."""
    call_id = f"call_{secrets.token_hex(6)}"
    if isinstance(given, Mapping):
        given = given.get("function", given)
    if not (isinstance(given, Mapping) and isinstance(given.get("name"), str)):
        return ToolCall(call_id, "A call", {}, 'it should be a JSON object with a "name" and "arguments".')
    return read_call(call_id, given["name"], given.get("arguments"), "finished")


def _call(inside: str) -> ToolCall:
    try:
        return call_of(json.loads(inside, strict=False))
    except (ValueError, RecursionError):
        return call_of(None)
