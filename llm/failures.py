"""What a failed request means, whichever SDK raised it."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from time import time
from typing import Any, Literal, Self

Kind = Literal["key", "place", "too long", "rejected", "busy", "stalled", "unreachable"]

_LONGEST_QUOTE = 300
_NO_CREDIT = re.compile(
    r"insufficient_quota|credit balance|insufficient (credit|balance)|api[ _]key (is )?(not valid|invalid)",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context[ _](length|window)|(prompt|input) is too long|too many (tokens|images)|at most \d+ image"
    r"|maximum number of tokens|range of input length",
    re.IGNORECASE,
)


class BrokenStreamError(Exception):
    """The server began to answer, and did not finish."""


class WebPageError(Exception):
    """What answers is no API."""


@dataclass(frozen=True)
class Failure:
    kind: Kind
    cause: str
    """A clause that follows the model's name."""
    words: str = ""
    """All that the server said."""
    retry_after: float | None = None

    @classmethod
    def of(cls, error: Exception, patience: float, secrets: Iterable[str]) -> Self:
        """The SDKs and their HTTP library name their errors alike, so none has to be imported."""
        names = " ".join(kind.__name__ for kind in type(error).__mro__)
        body = getattr(error, "body", None) or error
        words, said = str(body), message_in(body)
        for secret in secrets:
            words, said = words.replace(secret, "…"), said.replace(secret, "…")
        said = " ".join("".join(each if each.isprintable() else " " for each in said).split())
        said = said[:_LONGEST_QUOTE].rstrip(".")
        if (status := getattr(error, "status_code", 200)) != 200:
            cause = f"answered {status}: {said}" if getattr(error, "body", None) else f"answered {status}"
            return cls(_kind_of(status, words), cause, words, _retry_after(error.response.headers))  # type: ignore[attr-defined]
        cause_name = type(error.__cause__).__name__
        if cause_name in ("ConnectError", "ConnectTimeout", "ProxyError"):
            return cls("unreachable", f"cannot be reached ({str(error.__cause__) or 'no connection in time'})")
        if isinstance(error, WebPageError):
            return cls("place", "answered with a web page")
        if _NO_CREDIT.search(words):
            return cls("key", f"answered: {said}")
        if type(error) is TimeoutError:
            return cls("stalled", "kept the line open, and never finished its answer")
        if "Timeout" in names:
            return cls("stalled", f"was silent for {patience:g} s")
        return cls(
            "too long" if _TOO_LONG.search(words) else "busy", f"broke off its answer: {said or 'no cause given'}"
        )


def _kind_of(status: int, words: str) -> Kind:
    if status in (401, 402, 403) or _NO_CREDIT.search(words):
        return "key"
    if status in (404, 405) or status < 400:
        return "place"
    if status in (408, 409, 429) or status >= 500:
        return "busy"
    return "too long" if status == 413 or _TOO_LONG.search(words) else "rejected"


def message_in(body: Any) -> str:
    match body:
        case [inner] | {"message": inner} | {"error": inner} | {"detail": inner}:
            return message_in(inner)
    return str(body)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            if not math.isnan(seconds := float(headers.get(name, "")) * unit):
                return max(seconds, 0)
    with suppress(ValueError):
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time(), 0)
    return None
