import asyncio
import sys

import pytest
from mcp import Client
from mcp.server.lowlevel import Server
from mcp_types import CallToolResult, ListToolsResult, TextContent
from support.cli import worldwright, worldwright_json
from support.windows import blender_program
from worldwright.batch.bench.round_trips import CASES, Contender, Timing, time_case
from worldwright.common.errors import WorldwrightError
from worldwright.common.progress import ignore_progress
from worldwright.mcp_server.table import tools_for


def answering(name, text, heard):
    async def on_list_tools(context, params):
        return ListToolsResult(tools=[])

    async def on_call_tool(context, params):
        heard.append((name, params.arguments["code"]))
        return CallToolResult(content=[TextContent(type="text", text=text)])

    return Client(Server(name, on_list_tools=on_list_tools, on_call_tool=on_call_tool))


@pytest.mark.slow
def test_ours_alone_is_timed_in_a_window_and_leaves_the_home_alone(tmp_path):
    env = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "HOME": str(tmp_path)}
    result = worldwright_json("bench", "mcp", "--blender-bin", blender_program(), "--calls", 3, env=env)
    ours = result["ours"]
    assert (result["calls"], result["baseline"], result["ratios"]) == (3, None, {})
    assert int(result["blender"].split(".")[0]) >= 4
    assert list(ours["round_trips"]) == [case.name for case in CASES]
    assert all(0 < timing["median_ms"] <= timing["p95_ms"] for timing in ours["round_trips"].values())
    tools = tools_for("practice").values()
    assert ours["tool_list"]["tools"] == len(tools)
    assert ours["tool_list"]["characters"] > sum(len(tool.description) for tool in tools)
    assert not list(tmp_path.iterdir())


def test_servers_take_turns_with_the_same_code():
    heard = []

    async def race():
        async with answering("a", "12321", heard) as first, answering("b", "12321", heard) as second:
            return await time_case(CASES[0], [Contender("a", first), Contender("b", second)], 30, ignore_progress)

    assert len(asyncio.run(race())) == 2
    assert "".join(name for name, _ in heard) == "a" * (5 + 20) + "b" * (5 + 20) + "b" * (1 + 10) + "a" * (1 + 10)
    assert {code for _, code in heard} == {CASES[0].code}


def test_our_pump_does_not_listen_during_a_guests_turn():
    heard = []

    async def visit():
        async with answering("a", "12321", heard) as client:
            await time_case(CASES[0], [Contender("a", client, is_guest=True)], 1, ignore_progress)

    asyncio.run(visit())
    assert "Pump.listens = False" in heard[0][1]
    assert "Pump.listens = True" in heard[-1][1]


def test_a_failure_that_comes_as_ordinary_text_is_not_timed():
    async def fail():
        async with answering("a", "Error: no connection", []) as client:
            with pytest.raises(WorldwrightError, match=r"did not run the script.*no connection"):
                await Contender("a", client).time(CASES[0].code)

    asyncio.run(fail())


def test_the_median_and_the_95th_percentile():
    assert Timing.of([n / 1000 for n in range(100, 0, -1)]) == Timing(median_ms=50.5, p95_ms=95)
    assert Timing.of([0.004]) == Timing(median_ms=4, p95_ms=4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "the bpy module has no window"),
        (["--blender-bin", sys.executable], "the bpy module has no window"),
        (["--baseline", "nowhere"], "neither a Python nor a virtual environment"),
        (["--baseline", sys.prefix], "mcp-for-blender is not installed there"),
    ],
)
def test_what_is_missing_is_named(tmp_path, arguments, cause):
    assert cause in worldwright("bench", "mcp", *arguments, status=2, env={"PATH": str(tmp_path)}).stderr


def test_a_blender_that_ends_is_quoted(tmp_path):
    program = tmp_path / "blender"
    program.write_text("#!/bin/sh\necho Unable to open a display\nexit 1\n")
    program.chmod(0o755)
    done = worldwright("bench", "mcp", "--blender-bin", program, status=2, env={"DISPLAY": "unused"})
    assert "ended before it served" in done.stderr
    assert "Unable to open a display" in done.stderr
