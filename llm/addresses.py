"""Where a model is served."""

import os
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import parse_qsl, urlsplit

from .choice import Api, ModelChoice
from .errors import AccessError

_OWN: dict[Api, tuple[str, str]] = {
    "anthropic": ("ANTHROPIC", "https://api.anthropic.com"),
    "openai": ("OPENAI", "https://api.openai.com/v1"),
    "chat": ("OPENAI", "https://api.openai.com/v1"),
}
"""How its variables start, and where it is."""
_ROUTES = ("/chat/completions", "/responses", "/messages")


def key_variable(choice: ModelChoice) -> str:
    return f"{_OWN[choice.api][0]}_API_KEY"


@dataclass(frozen=True)
class Address:
    origin: str
    path: str
    query: tuple[tuple[str, str], ...]
    """It may hold a secret, so it is never shown."""

    @classmethod
    def of(cls, choice: ModelChoice) -> Self:
        """From a base URL, or from the full one that the official evaluator wants."""
        prefix, own = _OWN[choice.api]
        variable = f"{prefix}_BASE_URL"
        written = choice.endpoint or os.environ.get(variable, "").strip() or own
        source = f"The endpoint of {choice.name}" if choice.endpoint else f"${variable}"
        try:
            url = urlsplit(written)
            is_sound = url.scheme in ("http", "https") and url.hostname and url.port != 0 and written.isprintable()
        except ValueError:
            is_sound = False
        if not is_sound or " " in written:
            raise AccessError(f"{source} is not a URL. Write it in full, such as http://localhost:11434/v1.")
        if "@" in url.netloc:
            raise AccessError(f"{source} holds a user's name or password. Leave that out, and give a key.")
        path = url.path.rstrip("/")
        if route := next((route for route in _ROUTES if path.endswith(route)), None):
            path = path.removesuffix(route)
        if choice.api == "anthropic":  # its SDK adds the version
            path = path.removesuffix("/v1")
        elif not (path or route):
            path = "/v1"
        return cls(f"{url.scheme}://{url.netloc.lower()}", path, tuple(parse_qsl(url.query)))

    def __str__(self) -> str:
        return self.origin + self.path

    @property
    def is_a_providers_own(self) -> bool:
        return any(str(self) == own for _, own in _OWN.values())

    @property
    def is_here(self) -> bool:
        host = urlsplit(self.origin).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"
