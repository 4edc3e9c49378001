"""The `worldwright` command: gathers the commands, and turns errors into a line and an exit status."""

import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence

import click

from .. import __version__
from ..common.errors import WorldwrightError, explain_os_error
from . import commands
from .console import complain, print_json

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
_ALIASES = {"list": "tasks"}


class _Commands(click.Group):
    """Each module of `commands/` holds one `command`, and is imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _ALIASES.get(cmd_name, cmd_name)
        if name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{name.replace('-', '_')}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="worldwright")
def app() -> None:
    """Measure, render and score Blender scenes against a brief and its rubric."""


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Chinese name on a Western code page
    try:
        return app.main(list(arguments), prog_name="worldwright", standalone_mode=False) or 0
    except click.Abort:
        complain("Interrupted.")
        return EXIT_INTERRUPTED
    except click.ClickException as error:
        error.show()
        message = error.format_message()
    except (WorldwrightError, OSError) as error:
        message = explain_os_error(error) if isinstance(error, OSError) else str(error)
        complain(message)
    if "--json" in arguments:
        print_json({"error": message})
    return EXIT_BAD_INPUT
