"""A server that passes everything on to a Blender that is already serving, for clients that have no HTTP.

Each request makes its own connection, so the Blender may start later, or restart.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import anyio
import httpx2
import mcp_types as types
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from .. import __version__
from ..common.errors import WorldwrightError
from .access import TOKEN_VARIABLE, find_token, registered_ports, url_of
from .instructions import LOOP
from .reply import Reply
from .server import NAME, as_result, client_name, list_tools

_START_ONE = "Start the server in Blender's Worldwright panel, or run `worldwright serve`."
_TIMEOUT = httpx2.Timeout(10, read=120)
_GREETING_SECONDS = 5
T = TypeVar("T")


def make_relay(port: int | None) -> Server[Any]:
    async def on_list_tools(context: ServerRequestContext[Any], _: Any) -> types.ListToolsResult:
        try:
            listing = await _upstream(port, client_name(context), lambda client: client.list_tools())
        except WorldwrightError:
            return list_tools("practice")  # a call will then say what is wrong, where the model can read it
        return types.ListToolsResult(tools=listing.tools)

    async def on_call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        def call(client: Client) -> Awaitable[types.CallToolResult]:
            return client.call_tool(params.name, params.arguments, progress_callback=context.session.report_progress)

        try:
            result = await _upstream(port, client_name(context), call)
        except WorldwrightError as error:
            return as_result(Reply(str(error), is_error=True))
        return types.CallToolResult(content=result.content, is_error=result.is_error)

    instructions = anyio.run(_instructions, port)
    return Server(
        NAME, version=__version__, instructions=instructions, on_list_tools=on_list_tools, on_call_tool=on_call_tool
    )


async def _instructions(port: int | None) -> str:
    async def read(client: Client) -> str:
        return client.instructions or LOOP

    with suppress(WorldwrightError), anyio.move_on_after(_GREETING_SECONDS):
        return await _upstream(port, "relay", read)
    return LOOP


async def _upstream(port: int | None, name: str, ask: Callable[[Client], Awaitable[T]]) -> T:
    url, statuses = url_of(port or _only_port()), []

    async def note_status(response: httpx2.Response) -> None:
        statuses.append(response.status_code)

    headers, hooks = {"Authorization": f"Bearer {find_token()}"}, {"response": [note_status]}
    try:
        async with (
            # No proxy may see the token. Plain HTTP needs no certificates, and loading them is slow.
            httpx2.AsyncClient(
                headers=headers, timeout=_TIMEOUT, trust_env=False, verify=False, event_hooks=hooks
            ) as http,
            Client(
                streamable_http_client(url, http_client=http),
                client_info=types.Implementation(name=name, version=__version__),
                validate_tool_results=False,
            ) as client,
        ):
            return await ask(client)
    except Exception as error:
        if 401 in statuses:
            raise WorldwrightError(
                f"{url} refused the token. Set {TOKEN_VARIABLE} to the one that it shows."
            ) from error
        raise WorldwrightError(f"No Blender answers at {url}, or it closed during the call. {_START_ONE}") from error


def _only_port() -> int:
    match registered_ports():
        case [port]:
            return port
        case []:
            raise WorldwrightError(f"No Blender is serving. {_START_ONE}")
        case ports:
            listed = ", ".join(map(str, ports))
            raise WorldwrightError(f"Several Blenders are serving, on ports {listed}. Give the relay one with --port.")
