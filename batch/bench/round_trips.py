"""Timing the same calls on several MCP servers, which take turns so that a busy spell falls on all alike."""

import asyncio
import json
import math
import random
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from mcp import Client
from mcp_types import TextContent

from ...common.errors import WorldwrightError
from ...common.progress import OnProgress, Progress

# One server reports a failure as ordinary text, so only a figure that the script works out shows that it ran.
_TRIVIAL, _PRINTED = "print(111 * 111)", "12321"
_EDIT = f"bpy.data.objects['Cube'].location.x += 0.001\n{_TRIVIAL}"
_SET_LISTENING = f"from worldwright.scene.pump import Pump\nPump.listens = {{}}\n{_TRIVIAL}"
_PAUSE_SECONDS = (0.05, 0.15)
"""Two periods of a 50 ms timer, so that a call is as likely at any phase of it."""
_SEED = 0
_WARM_UP_CALLS = 5
_CALLS_IN_A_TURN = 20
_CALL_SECONDS = 60


@dataclass(frozen=True)
class Case:
    name: str
    code: str
    pauses: bool


CASES = (
    Case("trivial call, back to back", _TRIVIAL, pauses=False),
    Case("trivial call, at random moments", _TRIVIAL, pauses=True),
    Case("moving an object, back to back", _EDIT, pauses=False),
    Case("moving an object, at random moments", _EDIT, pauses=True),
)


@dataclass(frozen=True)
class Timing:
    median_ms: float
    p95_ms: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Timing":
        p95 = sorted(seconds)[math.ceil(0.95 * len(seconds)) - 1]
        return cls(round(statistics.median(seconds) * 1000, 2), round(p95 * 1000, 2))


@dataclass(frozen=True)
class ToolList:
    tools: int
    characters: int
    """Of the list as compact JSON."""


@dataclass(frozen=True)
class Contender:
    name: str
    client: Client
    is_guest: bool = False
    """Whether it is another's server in our Blender."""

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Our pump's listening would make a guest's timer late, and so flatter us."""
        if self.is_guest:
            await self.time(_SET_LISTENING.format(False))
        yield
        if self.is_guest:
            await self.time(_SET_LISTENING.format(True))

    async def run(self, code: str) -> str:
        result = await self.client.call_tool("execute_blender_code", {"code": code}, _CALL_SECONDS)
        return "".join(block.text for block in result.content if isinstance(block, TextContent))

    async def time(self, code: str, pause: float = 0) -> float:
        if pause:
            await asyncio.sleep(pause)
        started = time.perf_counter()
        text = await self.run(code)
        seconds = time.perf_counter() - started
        if _PRINTED not in text:
            raise WorldwrightError(f"{self.name} did not run the script. It answered: {text[:300]}")
        return seconds

    async def tool_list(self) -> ToolList:
        listing = await self.client.list_tools()
        tools = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in listing.tools]
        return ToolList(len(tools), len(json.dumps(tools, ensure_ascii=False, separators=(",", ":"))))


async def time_case(case: Case, contenders: Sequence[Contender], calls: int, on_progress: OnProgress) -> list[Timing]:
    """A timing for each contender. All get the same pauses, and the one that goes first changes every round."""
    chance = random.Random(_SEED)
    pauses = [chance.uniform(*_PAUSE_SECONDS) if case.pauses else 0 for _ in range(calls)]
    turns: list[tuple[Contender, list[float]]] = [(contender, []) for contender in contenders]
    for round_number, done in enumerate(range(0, calls, _CALLS_IN_A_TURN)):
        on_progress(Progress(case.name.capitalize(), done, calls))
        for contender, seconds in turns[:: -1 if round_number % 2 else 1]:
            async with contender.turn():
                # A turn's first call follows another server's, so it is not counted.
                for _ in range(1 if round_number else _WARM_UP_CALLS):
                    await contender.time(case.code)
                for pause in pauses[done : done + _CALLS_IN_A_TURN]:
                    seconds.append(await contender.time(case.code, pause))
    return [Timing.of(seconds) for _, seconds in turns]
