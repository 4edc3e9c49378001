"""The token that a client has to show, and the register in which running servers can be found."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from ..common.errors import InputError
from ..common.files import staged
from ..common.places import settings_folder
from ..common.reading import read_text

TOKEN_VARIABLE = "WORLDWRIGHT_TOKEN"


def find_token() -> str:
    """From the environment; or else the user's own, which is made once and which all their Blenders share."""
    if token := os.environ.get(TOKEN_VARIABLE, "").strip():
        return _checked(token, f"${TOKEN_VARIABLE}")
    path = settings_folder() / "token"
    with FileLock(path.with_suffix(".lock")):
        if not (path.is_file() and read_text(path).strip()):
            with staged(path) as draft:
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(24))
        return _checked(read_text(path).strip(), str(path))


def url_of(port: int) -> str:
    return f"http://127.0.0.1:{port}/mcp"


@contextmanager
def registered(port: int) -> Iterator[None]:
    """The entry is a lock, so that it lapses however this process ends."""
    lock = FileLock(settings_folder() / "servers" / f"{port}.lock", thread_local=False)
    with suppress(OSError):  # without it, a relay only has to be told the port
        lock.acquire(timeout=1)
    try:
        yield
    finally:
        lock.release()


def registered_ports() -> list[int]:
    ports = []
    for path in (settings_folder() / "servers").glob("*.lock"):
        try:
            with FileLock(path).acquire(blocking=False):
                pass
        except Timeout:
            ports.append(int(path.stem))
    return sorted(ports)


def _checked(token: str, source: str) -> str:
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise InputError(
            f"{source}: a token goes in an HTTP header. Use ASCII letters, digits and signs, with no space."
        )
    return token
