"""Our MCP server and mcp-for-blender's, measured in one Blender through one client."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from ... import __version__
from ...common.errors import WorldwrightError
from ...common.progress import OnProgress, ignore_progress
from ...mcp_server.access import url_of
from .baseline import NAME, OFFLINE, find_baseline
from .round_trips import CASES, Contender, Timing, ToolList, time_case
from .window import Window, find_program, free_port, last_words, serving_window

_SETTLE_SECONDS = 3
"""For the window to draw its first frames, which in software takes seconds."""


@dataclass(frozen=True)
class Measured:
    server: str
    protocol: str
    tool_list: ToolList
    round_trips: dict[str, Timing]


@dataclass(frozen=True)
class Comparison:
    blender: str
    calls: int
    ours: Measured
    baseline: Measured | None

    @property
    def ratios(self) -> dict[str, float]:
        """For each case, how many times ours the baseline's median is."""
        theirs = self.baseline.round_trips if self.baseline else {}
        return {case: round(theirs[case].median_ms / self.ours.round_trips[case].median_ms, 2) for case in theirs}


def compare_servers(
    blender_bin: str | None, baseline_place: Path | None, calls: int, on_progress: OnProgress = ignore_progress
) -> Comparison:
    baseline = find_baseline(baseline_place) if baseline_place else None
    program, their_port = find_program(blender_bin), free_port()
    with tempfile.TemporaryDirectory(prefix="worldwright-", ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        flags = baseline.install_addon(home, their_port) if baseline else []
        with serving_window(program, home, flags, OFFLINE) as window:
            openings = [_over_http(f"Worldwright {__version__}", window)]
            if baseline:
                window.wait_for(their_port)
                server = baseline.server(home, their_port)
                openings.append(_over_stdio(f"{NAME} {baseline.version}", server, home / "baseline.log"))
            try:
                return asyncio.run(_measure(openings, calls, on_progress))
            except Exception as error:
                raise _explained(error, window) from error


async def _measure(
    openings: Sequence[AbstractAsyncContextManager[Contender]], calls: int, on_progress: OnProgress
) -> Comparison:
    async with AsyncExitStack() as stack:
        contenders = [await stack.enter_async_context(opening) for opening in openings]
        blender = await contenders[0].run("print(bpy.app.version_string)")
        tool_lists = [await contender.tool_list() for contender in contenders]
        await asyncio.sleep(_SETTLE_SECONDS)
        timings = {case.name: await time_case(case, contenders, calls, on_progress) for case in CASES}
        ours, *others = (
            Measured(
                each.name, each.client.protocol_version, tool_lists[n], {case: timings[case][n] for case in timings}
            )
            for n, each in enumerate(contenders)
        )
    return Comparison(blender, calls, ours, others[0] if others else None)


@asynccontextmanager
async def _over_http(name: str, window: Window) -> AsyncIterator[Contender]:
    headers = {"Authorization": f"Bearer {window.token}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(url_of(window.port), http_client=http)) as client,
    ):
        yield Contender(name, client)


@asynccontextmanager
async def _over_stdio(name: str, server: StdioServerParameters, log: Path) -> AsyncIterator[Contender]:
    async with AsyncExitStack() as stack:
        errors = stack.enter_context(log.open("w", encoding="utf-8"))
        try:
            client = await stack.enter_async_context(Client(stdio_client(server, errors)))
        except Exception as error:
            raise WorldwrightError(f"The server of {name} did not start. {last_words(log)}") from error
        yield Contender(name, client, is_guest=True)


def _explained(error: BaseException, window: Window) -> WorldwrightError:
    while isinstance(error, BaseExceptionGroup):  # each client wraps whatever passes through it
        error = error.exceptions[0]
    if isinstance(error, WorldwrightError):
        return WorldwrightError(str(error))
    return WorldwrightError(f"Blender stopped answering ({error!r}). {last_words(window.log)}")
