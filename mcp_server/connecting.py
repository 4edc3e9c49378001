"""The lines that connect a coding agent to a running server."""

import os
import re
import shlex
from collections.abc import Sequence

from .access import TOKEN_VARIABLE


def claude_code_line(url: str, token: str | None) -> str:
    """With no token, the line takes it from the environment."""
    header = _quoted(f"Authorization: Bearer {token}") if token else f'"Authorization: Bearer ${TOKEN_VARIABLE}"'
    return f"claude mcp add --transport http worldwright {url} --header {header}"


def codex_line(url: str) -> str:
    """It takes the token from the environment, as Codex has no flag that would store it."""
    return f"codex mcp add worldwright --url {url} --bearer-token-env-var {TOKEN_VARIABLE}"


def codex_relay_line(program: Sequence[str], port: int, token: str) -> str:
    """Needs nothing in the environment. `program` is how Worldwright's commands are run."""
    words = ("--env", f"{TOKEN_VARIABLE}={token}", "--", *program, "serve", "--stdio", "--port", str(port))
    return f"codex mcp add worldwright {' '.join(map(_quoted, words))}"


def _quoted(word: str) -> str:
    """Double quotes suit every shell, as long as nothing within them is special."""
    if re.fullmatch(r"[\w.~+/=:-]+", word):
        return word
    return f'"{word}"' if os.name == "nt" or re.fullmatch(r"[\w.~+/=: -]+", word) else shlex.quote(word)
