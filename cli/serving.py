"""The ways in which `serve` puts a workshop and a transport together."""

import os
from contextlib import suppress
from typing import IO

from ..batch.hearings import Hearings
from ..bridge.blender import Blender
from ..bridge.local import LocalBlender
from ..common.errors import InputError
from ..mcp_server.access import TOKEN_VARIABLE, find_token
from ..mcp_server.connecting import claude_code_line, codex_line
from ..mcp_server.http_server import HttpServer
from ..mcp_server.relay import make_relay
from ..mcp_server.server import make_server
from ..mcp_server.setup import Setup
from ..mcp_server.stdio import serve_stdio
from ..mcp_server.workshop import Workshop
from .console import print_json, say


def serve_http(setup: Setup, port: int | None, *, as_json: bool) -> None:
    with _open(setup) as workshop:
        server = _listen(workshop, port, as_json=as_json)
        with suppress(KeyboardInterrupt):
            server.wait()
        server.stop()


def serve_pipes(setup: Setup, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    with _open(setup) as workshop:
        serve_stdio(make_server(workshop), incoming, outgoing)


def relay(port: int | None, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    serve_stdio(make_relay(port), incoming, outgoing)


def serve_this_window(setup: Setup, port: int | None, *, as_json: bool) -> None:
    """Returns at once, and serves for as long as the window is open."""
    from ..scene.handlers import HANDLERS
    from ..scene.pump import Pump

    if setup.file:
        raise InputError(f"{setup.file}: in a window, name the file to Blender itself, before --python.")
    blender = LocalBlender(HANDLERS)
    _listen(_open(setup, blender), port, as_json=as_json)
    Pump(blender).start()


def _open(setup: Setup, window: Blender | None = None) -> Workshop:
    workshop = Workshop(setup, Hearings(), window)
    try:
        workshop.check_setup()
    except BaseException:
        workshop.close()
        raise
    return workshop


def _listen(workshop: Workshop, port: int | None, *, as_json: bool) -> HttpServer:
    token = find_token()
    server = HttpServer(workshop, token, port)
    setup = workshop.setup
    if as_json:
        print_json({"url": server.url, "mode": setup.mode, "output": str(setup.output.absolute())})
        return server
    is_given = bool(os.environ.get(TOKEN_VARIABLE))
    say(f"Serving {server.url} in {setup.mode} mode. Work is kept in {setup.output.absolute()}.")
    if setup.judges:
        say(f"The judge is {setup.judges.name}.")
    say(f"\nClaude Code:\n  {claude_code_line(server.url, None if is_given else token)}")
    say(f"\nCodex:\n  {codex_line(server.url)}")
    say("" if is_given else f"  with {TOKEN_VARIABLE}={token} in its environment\n")
    return server
