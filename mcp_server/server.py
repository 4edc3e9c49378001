"""A workshop as an MCP server, whatever the transport."""

import asyncio
import base64
from typing import Any

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from .. import __version__
from ..judge.result import Mode
from .call import Call
from .instructions import instructions_for
from .reply import Reply
from .table import tools_for
from .workshop import Workshop

NAME = "worldwright"
_PROGRESS_SECONDS = 0.5
_Context = ServerRequestContext[Any]


def make_server(workshop: Workshop) -> Server[Any]:
    """Blender has to be answering by now, as the instructions say what it can do."""
    schemas = {name: tool.schema for name, tool in tools_for(workshop.setup.mode, has_polyhaven=True).items()}

    async def on_list_tools(context: _Context, _: Any) -> types.ListToolsResult:
        workshop.greet(client_name(context))
        return list_tools(workshop.setup.mode, has_polyhaven=workshop.setup.has_polyhaven)

    async def on_call_tool(context: _Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        call = workshop.start(params.name, params.arguments or {}, client_name(context))
        try:
            reply = await _reply_in_time(call, context)
        except asyncio.CancelledError:
            call.cancel()
            raise
        return await asyncio.to_thread(as_result, reply) if reply.pictures else as_result(reply)

    server: Server[Any] = Server(
        NAME,
        version=__version__,
        instructions=instructions_for(workshop),
        get_tool_input_schema=schemas.get,
        on_list_tools=on_list_tools,
        on_call_tool=on_call_tool,
    )
    server.middleware.clear()  # its only entry is telemetry
    return server


def list_tools(mode: Mode, *, has_polyhaven: bool = False) -> types.ListToolsResult:
    tools = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.schema,
            annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
        )
        for tool in tools_for(mode, has_polyhaven=has_polyhaven).values()
    ]
    return types.ListToolsResult(tools=tools)


def as_result(reply: Reply) -> types.CallToolResult:
    """Never with `structuredContent`, beside which Codex drops everything else."""
    content: list[types.ContentBlock] = [types.TextContent(type="text", text=reply.fitted_text)]
    for media_type, data in reply.fitted_pictures:
        content.append(types.ImageContent(type="image", mime_type=media_type, data=base64.b64encode(data).decode()))
    return types.CallToolResult(content=content, is_error=reply.is_error)


def client_name(context: _Context) -> str:
    params = context.session.client_params
    return " ".join(params.client_info.name.split())[:60] if params else "a client"


async def _reply_in_time(call: Call, context: _Context) -> Reply:
    """The reply; or the id of a job, before the client gives up or as soon as it is clear that it would."""
    patience, outcome, reported = call.workshop.setup.patience, asyncio.wrap_future(call.outcome), None
    while not (await asyncio.wait([outcome], timeout=_PROGRESS_SECONDS))[0]:
        if call.tool != "job" and max(call.seconds, call.expected_seconds) >= patience:
            return call.workshop.hand_back(call)
        if call.progress not in (None, reported):
            reported = call.progress
            # The steps of a call each count from zero, but the protocol wants a figure that only rises.
            await context.session.report_progress(round(call.seconds, 1), None, call.step)
    return outcome.result()
