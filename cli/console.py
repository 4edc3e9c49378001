"""What commands print: text for people, or one JSON document. Progress and errors go to stderr."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as ProgressDisplay
from rich.table import Table
from rich.text import Text

from ..common.progress import OnProgress, Progress

_WIDTH_OFF_TERMINAL = 160
# Names come from strangers' files, and must not drive the terminal.
_CONTROL_CHARACTERS = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160)), "�")

_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document instead of text.")


def silence_blender() -> None:
    """A Blender in this process prints from C. Point that at nothing, and keep the real stdout for ourselves."""
    sys.stdout.flush()
    ours = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdout = os.fdopen(ours, "w", buffering=1, encoding=sys.stdout.encoding, errors="backslashreplace")


def plain(value: object, style: str = "") -> Text:
    """Text that is shown as it is, never read as markup."""
    return value if isinstance(value, Text) else Text(str(value).translate(_CONTROL_CHARACTERS), style)


def say(value: object = "", style: str = "") -> None:
    _console().print(plain(value, style), soft_wrap=True)


def warn(message: str) -> None:
    _console(stderr=True).print(plain("Warning: ", "yellow") + plain(message), soft_wrap=True)


def complain(message: str) -> None:
    _console(stderr=True).print(plain("Error: ", "bold red") + plain(message), soft_wrap=True)


def print_json(document: Any) -> None:
    text = _laid_out(document)
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace") + b"\n")
    sys.stdout.buffer.flush()


def print_table(headers: Sequence[str] | None, rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=box.SIMPLE_HEAD if headers else None, show_header=bool(headers), show_edge=False, pad_edge=False)
    cells = [[plain(cell) for cell in row] for row in rows]
    for header in headers or [""] * max(map(len, cells), default=0):
        table.add_column(header, overflow="fold")
    for row in cells:
        table.add_row(*row)
    _console().print(table)


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """A listener that draws a bar on a terminal, and nothing in a pipe."""
    console = _console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with ProgressDisplay(*columns, console=console, transient=True, disable=not console.is_terminal) as display:
        bar = display.add_task("Starting", total=None)

        def show(progress: Progress) -> None:
            display.update(bar, description=plain(progress.label).plain, completed=progress.done, total=progress.total)

        yield show


def _laid_out(value: Any, indent: str = "") -> str:
    """Two levels are indented, so each of 50,000 parts is one line. Indenting it all is also several times slower."""
    if len(indent) >= 4 or not value or not isinstance(value, dict | list):
        return _to_json(value)
    inner = f"{indent}  "
    if isinstance(value, dict):
        lines = (f"{inner}{_to_json(key)}: {_laid_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if not any(isinstance(item, dict) for item in value):
        return _to_json(value)
    return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"


def _console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    return Console(file=stream, highlight=False, width=None if stream.isatty() else _WIDTH_OFF_TERMINAL)
