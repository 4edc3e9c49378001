"""The lines that connect a coding agent to a running server."""

import re
import shlex

from .access import TOKEN_VARIABLE


def claude_code_line(url: str, token: str | None) -> str:
    """With no token, the line takes it from the environment."""
    header = f"Authorization: Bearer {token or f'${TOKEN_VARIABLE}'}"
    # Double quotes suit every shell, as long as nothing within them is special.
    quoted = shlex.quote(header) if token and re.search(r"[^\w.~+/=-]", token) else f'"{header}"'
    return f"claude mcp add --transport http worldwright {url} --header {quoted}"


def codex_line(url: str) -> str:
    return f"codex mcp add worldwright --url {url} --bearer-token-env-var {TOKEN_VARIABLE}"
