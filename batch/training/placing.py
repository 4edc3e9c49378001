"""An episode in an asset world. Its state is a map, so it takes a Blender only to be seen or judged by a model."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...agent.strategies.worlds.loop import WorldLoop, reminder, world_tools
from ...benchmark_data.library.opening import open_library
from ...benchmark_data.task import Task
from ...benchmark_data.vwe import cases, results
from ...benchmark_data.vwe.editing import Editor
from ...benchmark_data.vwe.maps import Map
from ...benchmark_data.vwe.transcripts import Transcript
from ...benchmark_data.vwe.world import World
from ...common.errors import InputError
from ...judge.vwe.rules import Verification, verify
from ...judge.vwe.staging import Stage
from ...mcp_server.reply import Reply
from ...mcp_server.setup import Setup
from ...mcp_server.tool import Tool
from ...mcp_server.worlds.wording import SEEN, describe_case, describe_map, describe_search, shortfalls
from .play import Outcome, Referee
from .studio import Sitting, Studio


@dataclass(frozen=True)
class Start:
    """What all episodes of a case share. Edits make new maps, and leave these alone."""

    task: Task
    world: World
    initial: Map
    notes: list[str]
    rules: list[Any] | None
    """None if it takes a judge."""

    @classmethod
    def of(cls, task: Task, setup: Setup) -> "Start":
        if task.rubric.get(cases.WITHHELD):
            raise InputError(f"{task.source}: lacks the answer key, so it can give no reward. Name the cases.")
        is_verified = cases.route_of(task.rubric) == "verified"
        rules = list(task.rubric.get("verification_criteria") or []) if is_verified else None
        world = cases.starting_world(task, is_exact=setup.is_exact)
        notes = [*world.notes, *world.unplaced(open_library(setup.assets))]
        return cls(task, world, cases.initial_map(task), notes, rules)


class PlacingPlay:
    turns, closing_call = WorldLoop.turns, WorldLoop.closing_call

    def __init__(
        self, start: Start, strategy: type[WorldLoop], setup: Setup, studio: Studio | None, referee: Referee
    ) -> None:
        self._start, self._setup, self._studio, self._referee = start, setup, studio, referee
        self._world, self._library = start.world, open_library(setup.assets)
        self._sitting: Sitting | None = None
        self._verified: tuple[World, Verification] | None = None
        self.system = strategy.prompt_for(is_construction=start.world.is_construction)
        self.tools = world_tools(is_construction=start.world.is_construction)

    def open(self) -> Reply:
        views, start = self._views(), self._start
        return Reply(describe_case(start.task, start.world, start.notes, has_views=bool(views)), views)

    def use(self, tool: Tool, arguments: Mapping[str, Any]) -> str:
        given, before = tool.checked(arguments), self._world
        if not tool.edits:
            return describe_search(self._library, self._setup.retrieve_server, before, **given)
        self._world, news = Editor(before, self._library).edit(tool.name, given)
        return news if before.is_exact else "\n".join([news, *shortfalls(before, self._world, self._library)])

    def observe(self, turns_left: int) -> Reply:
        views = self._views()
        return Reply(describe_map(self._world.map) + f"\n{SEEN}" * bool(views) + f"\n\n{reminder(turns_left)}", views)

    def progress(self) -> tuple[int, int] | None:
        found = self._verification()
        return (found.pass_count, len(found.results)) if found else None

    def conclude(self, transcript: Transcript) -> Outcome:
        if found := self._verification():
            passed = {f"R{number}": each.passed for number, each in enumerate(found.results, 1)}
            passed[cases.SCOPE] = found.is_in_scope
            return Outcome(found.reward, {key: "pass" if each else "fail" for key, each in passed.items()})
        task = self._start.task
        with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch:
            results.write_transcript(folder := Path(scratch, "result"), task, transcript)
            results.write_result(folder, task, self._world, self._library, with_key=False)
            return self._referee.judge(task, folder, Path(scratch, "evidence"))

    def close(self) -> None:
        self._sitting = None

    def _verification(self) -> Verification | None:
        start = self._start
        if start.rules is not None and (self._verified is None or self._verified[0] is not self._world):
            self._verified = self._world, verify(start.rules, start.initial, self._world.map, start.task.source)
        return self._verified and self._verified[1]

    def _views(self) -> list[Any]:
        if self._studio is None or not (stage := Stage(self._world, self._library)).actors:
            return []
        self._sitting = self._studio.views_of(stage, self._sitting)
        return [each.copy() for each in self._sitting.pictures]
