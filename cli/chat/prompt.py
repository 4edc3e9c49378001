"""Reading what the user types or pipes in."""

import importlib.util
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from ...common.places import data_folder
from ..console import plain, say
from .commands import COMMANDS

MARK = "› "


def is_interactive() -> bool:
    return sys.stdin.isatty()


def lines() -> Iterator[str]:
    """Until the input ends."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    has_editor = is_interactive() and sys.stdout.isatty() and importlib.util.find_spec("prompt_toolkit")
    read = _editor() if has_editor else (lambda: input(MARK)) if is_interactive() else _piped
    while True:
        try:
            line = read().strip()
        except EOFError:
            return
        except KeyboardInterrupt:
            if not is_interactive():
                raise
            say("To leave, type /quit or press Ctrl+D.", "dim")
        else:
            yield from filter(None, [line])


def echo(line: str) -> None:
    """Show a line that was not typed here as if it had been."""
    say(plain("") + plain(MARK, "bold cyan") + plain(line))


def _piped() -> str:
    if (line := input()).strip():
        echo(line.strip())
    return line


def _editor() -> Callable[[], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.filters import Condition
    from prompt_toolkit.history import FileHistory, History, InMemoryHistory

    history: History = InMemoryHistory()
    with suppress(OSError):  # a home that cannot be written costs only the history
        (file := data_folder() / "chat_history").parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        history = FileHistory(file)
    meanings = {name: meaning for name, (_, meaning) in COMMANDS.items()}
    session: PromptSession[str] = PromptSession(
        [("bold ansicyan", MARK)],
        history=history,
        completer=WordCompleter(list(COMMANDS), meta_dict=meanings, sentence=True),
        complete_while_typing=Condition(lambda: session.default_buffer.text.startswith("/")),
    )
    return session.prompt
