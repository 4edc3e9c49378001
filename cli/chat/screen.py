"""The terminal while work is under way: finished lines scroll by, above the unfinished one and a status."""

import shutil
import signal
import sys
import textwrap
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from ...batch.chat.news import News, Voice
from ..console import plain

_LOOKS: dict[Voice, tuple[str, str]] = {
    "reasoning": ("", "dim italic"),
    "text": ("", ""),
    "call": ("  ✓ ", "green"),
    "failure": ("  ✗ ", "red"),
    "log": ("  │ ", "dim"),
}


class Screen:
    def __init__(self, live: Live) -> None:
        self._live, self._spinner = live, Spinner("dots", style="cyan")
        self._unfinished = News("text", "")

    def write(self, news: News) -> None:
        *finished, rest = (self._unfinished.text + news.text.replace("\r", "")).split("\n")
        self._unfinished, console = News(news.voice, rest), self._live.console
        self._live.update(self._spinner)  # or each print would draw the line again beneath itself
        for line in finished:
            console.print(_styled(News(news.voice, line)), soft_wrap=not console.is_terminal)

    def show(self, status: str) -> None:
        self._spinner.update(text=plain(status, "dim"))
        unfinished = [_styled(self._unfinished)] if self._unfinished.text else []
        self._live.update(Group(*unfinished, self._spinner), refresh=True)


@contextmanager
def screen() -> Iterator[Screen]:
    console = Console(file=sys.stdout, highlight=False)
    live = Live(console=console, transient=True, auto_refresh=False, redirect_stdout=False, redirect_stderr=False)
    if not console.is_interactive:  # a pipe gets the finished lines alone
        yield Screen(live)
        return
    with _without_echo(), live:
        yield Screen(live)


@contextmanager
def catching_ctrl_c() -> Iterator[threading.Event]:
    """An exception could land anywhere, and leave the work running with nobody to wait for it."""
    pressed = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


def wrapped(text: str) -> str:
    """Between words, so that a brief reads well and a long path stays whole."""
    if not sys.stdout.isatty():
        return text
    wrapper = textwrap.TextWrapper(shutil.get_terminal_size().columns, break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.split("\n")))


def _styled(news: News) -> Text:
    mark, style = _LOOKS[news.voice]
    return Text.assemble((mark, style), plain(news.text, "dim" if mark else style))


@contextmanager
def _without_echo() -> Iterator[None]:
    """What is typed ahead waits for the next prompt, and does not tear the status."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
        return
    import termios

    before = termios.tcgetattr(sys.stdin)
    termios.tcsetattr(sys.stdin, termios.TCSANOW, [*before[:3], before[3] & ~termios.ECHO, *before[4:]])
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
