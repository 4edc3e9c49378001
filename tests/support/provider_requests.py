"""A request as a model would see it, whichever API carried it."""

import base64
import io
from dataclasses import dataclass
from functools import cached_property

from PIL import Image

ROUTES = {"/v1/messages": "anthropic", "/v1/responses": "openai", "/v1/chat/completions": "chat"}


@dataclass
class Seen:
    api: str
    body: dict

    @property
    def turns(self):
        return [each for each in self.body.get("messages") or self.body["input"] if each.get("role") != "system"]

    @property
    def system(self):
        if self.api == "chat":
            return self.body["messages"][0]["content"]
        return self.body["instructions"] if self.api == "openai" else self.body["system"][0]["text"]

    @property
    def is_check(self):
        return "test of the connection" in self.system

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", ())]

    @cached_property
    def text(self):
        return _text(self.turns)

    @property
    def news(self):
        """What has been said to the model since its last turn."""
        own = [n for n, each in enumerate(self.turns) if each.get("role") == "assistant" or "arguments" in each]
        return _text(self.turns[max(own, default=-1) + 1 :])

    @property
    def results(self):
        """The text of every tool's result so far."""
        blocks = [part for turn in self.turns for part in (turn, *_parts(turn))]
        kinds = ("tool_result", "function_call_output", "tool")
        return [_text([block]) for block in blocks if block.get("type", block.get("role")) in kinds]

    @cached_property
    def pictures(self):
        return [Image.open(io.BytesIO(each)) for each in _leaves(self.turns) if isinstance(each, bytes)]


def _parts(item):
    inner = item.get("content") or item.get("output")
    return inner if isinstance(inner, list) else []


def _text(items):
    return "\n".join(each for each in _leaves(items) if isinstance(each, str))


def _leaves(items):
    for item in items:
        if url := item.get("image_url"):
            yield base64.b64decode((url["url"] if isinstance(url, dict) else url).partition(",")[2])
        elif source := item.get("source"):
            yield base64.b64decode(source["data"])
        yield from (item[key] for key in ("text", "content", "output") if isinstance(item.get(key), str))
        yield from _leaves(_parts(item))
