"""What the dialects have in common."""

import base64
import importlib
import json
import re
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Protocol

from ..addresses import Address
from ..failures import BrokenStreamError, WebPageError, message_in
from ..messages import Answer, Ending, Request, ToolCall
from ..model import Listener
from ..pictures import MEDIA_TYPE, Picture

Body = dict[str, Any]
NOTHING = "(nothing)"
"""Servers refuse empty text."""
_SECONDS_TO_CONNECT = 15.0
_MOST_EVENTS = 500_000
_DEEPEST_ARGUMENTS = 32


@dataclass(frozen=True)
class Line:
    address: Address
    key: str | None = field(repr=False)
    patience: float


class Dialect(Protocol):
    most_pictures: int
    most_bytes: int
    concessions: dict[str, re.Pattern[str]]
    """What a request can do without, each with how a server's refusal of it reads."""

    def body(self, model: str, request: Request, conceded: Collection[str]) -> Body: ...

    def connect(self, line: Line) -> Any:
        """The SDK's client."""

    async def exchange(self, client: Any, body: Body, listener: Listener) -> Answer: ...


@lru_cache(maxsize=32)
def client_of(sdk_name: str, class_name: str, line: Line) -> Any:
    """The retries are ours, as an SDK's may sleep for hours. A redirect would hand the key to another server."""
    sdk = importlib.import_module(sdk_name)  # only now, as each takes a second
    return getattr(sdk, class_name)(
        api_key=line.key or "none",
        base_url=str(line.address),
        default_query=dict(line.address.query),
        timeout=sdk.Timeout(line.patience, connect=min(line.patience, _SECONDS_TO_CONNECT)),
        max_retries=0,
        http_client=sdk.DefaultAsyncHttpxClient(follow_redirects=False, trust_env=not line.address.is_here),
    )


async def events_of(stream: Any) -> AsyncIterator[dict[str, Any]]:
    """As the server wrote them, with whatever the SDK has no name for."""
    count = 0
    async for event in stream:
        if (count := count + 1) > _MOST_EVENTS:
            raise BrokenStreamError("it would not end")
        yield event.to_dict(mode="json", warnings=False)


async def whole_reply(stream: Any) -> Any:
    """None unless the server has ignored the wish for a stream."""
    kind = stream.response.headers.get("content-type", "")
    if "text/html" in kind:
        raise WebPageError
    reply = json.loads(await stream.response.aread()) if "application/json" in kind else None
    if reply and reply.get("error"):
        raise BrokenStreamError(message_in(reply["error"]))
    return reply


def signs(**patterns: str) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}


def unless(conceded: Collection[str], name: str, **fields: Any) -> Body:
    return {} if name in conceded else fields


def own_turn(answer: Answer, api: str) -> Any:
    """None if another API gave the answer, as when a run is resumed with another model."""
    return answer.native.get(api) if isinstance(answer.native, dict) else None


def base64_of(picture: Picture) -> str:
    return base64.b64encode(picture.content).decode()


def data_url(picture: Picture) -> str:
    return f"data:{MEDIA_TYPE};base64,{base64_of(picture)}"


def read_call(call_id: str, name: Any, written: Any, ending: Ending) -> ToolCall:
    """Arguments are never mended: half of a script must not run."""
    try:
        text = written if isinstance(written, str) else json.dumps(written or {})
        arguments = json.loads(text.strip() or "{}", strict=False, parse_constant=str)
        is_sound = isinstance(arguments, dict) and not _is_deeper(arguments, _DEEPEST_ARGUMENTS)
        fault = "" if is_sound else "the arguments are not a plain JSON object."
    except (ValueError, RecursionError) as error:
        fault = f"the arguments are not valid JSON ({error})."
    if ending == "cut off" and (fault or not arguments):
        fault = "the answer reached its length limit before the arguments ended. Send less at once."
    return ToolCall(call_id, str(name), {} if fault else arguments, fault)


def _is_deeper(value: Any, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(levels <= 0 or _is_deeper(each, levels - 1) for each in inner)
