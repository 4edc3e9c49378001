"""MCP over this process's stdin and stdout."""

import io
from typing import IO, Any

import anyio
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server


def serve_stdio(server: Server[Any], incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    """Until the client closes its end. The pipes come from `claim_pipes`, so no stray print reaches them."""

    async def serve() -> None:
        reader = anyio.wrap_file(io.TextIOWrapper(incoming, "utf-8", errors="replace"))
        writer = anyio.wrap_file(io.TextIOWrapper(outgoing, "utf-8", newline="\n"))
        async with stdio_server(reader, writer) as (read, write):
            await server.run(read, write, server.create_initialization_options())

    anyio.run(serve)
