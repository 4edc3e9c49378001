"""Upstream's loop: after each turn's calls, the whole map and five views."""

import tempfile
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

from ....benchmark_data.vwe import cases, results
from ....bridge.requests import BlenderInfo
from ....common.files import staged, write_json
from ....judge.vwe.darkroom import Darkroom
from ....mcp_server.call import Call
from ....mcp_server.reply import Reply
from ....mcp_server.showing import open_pictures
from ....mcp_server.table import tools_for_agent
from ....mcp_server.tool import Tool
from ....mcp_server.worlds.calls import result_folder
from ....mcp_server.worlds.craft import pack_world
from ....mcp_server.worlds.scene import read_world, take_views
from ....mcp_server.worlds.wording import SEEN, describe_map
from ...limits import Limits
from ...strategy import Strategy
from . import prompts
from .transcript import transcript_of


@cache
def world_tools(*, is_construction: bool) -> Mapping[str, Tool]:
    tools = tools_for_agent(has_polyhaven=False).items()
    return {name: tool for name, tool in tools if tool.is_for_worlds and (tool.edits or is_construction)}


def reminder(turns_left: int) -> str:
    return f"Turns left: {turns_left}. Call tools to go on, or answer without a call to finish."


class WorldLoop(Strategy):
    name, turns, instructions = "default", 8, prompts.DESIGNER
    runs_code = False
    on_construction, closing_call = prompts.CONSTRUCTION, "terminate"

    @property
    def offered(self) -> Mapping[str, Tool]:
        return world_tools(is_construction=self._is_construction)

    @classmethod
    def prompt_for(cls, *, is_construction: bool, has_artist: bool = False) -> str:
        company = prompts.ATTENDED if has_artist else prompts.UNATTENDED
        return "\n\n".join(filter(None, (cls.instructions, cls.on_construction * is_construction, company)))

    def system_prompt(self, info: BlenderInfo | None = None) -> str:
        return self.prompt_for(is_construction=self._is_construction, has_artist=self.site.has_artist)

    def advice(self, limits: Limits) -> Reply:
        seen, left = self.site.do("Rendering the views", self._observe), limits.turns - self.record.turns
        critique = self.criticise(seen) if seen.pictures and left > 0 else ""
        return Reply("\n\n".join(filter(None, (seen.text, critique, reminder(left)))), seen.pictures)

    def criticise(self, seen: Reply) -> str:
        return ""

    def memory(self) -> str:
        return self.site.do("Reading the map", lambda call: describe_map(read_world(call).stage.world.map))

    def wrap_up(self) -> list[str]:
        def pack(call: Call) -> list[str]:
            attempt = self.site.attempt
            results.write_transcript(
                self._folder, attempt.task, transcript_of(self.record, self.system_prompt(), self._folder)
            )
            views = None if self.site.has_artist else self._latest_views()
            return pack_world(call, attempt, attempt.folder.archive, views).warnings

        return self.site.do("Writing the result", pack)

    @property
    def _is_construction(self) -> bool:
        return cases.route_of(self.site.attempt.task.rubric) == "generate"

    @cached_property
    def _darkroom(self) -> Darkroom:
        return Darkroom()

    @property
    def _folder(self) -> Path:
        return result_folder(self.site.attempt)

    def _observe(self, call: Call) -> Reply:
        """A world that has not changed is not rendered again."""
        stage, turn = read_world(call).stage, self._folder / f"turn_{self.record.turns}"
        write_json(turn / "map.json", stage.world.map)
        if not stage.actors:
            return Reply(describe_map(stage.world.map))
        with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch, staged(turn / "image") as draft:
            same = self._latest_views()
            results.keep_images(
                sorted(same.iterdir()) if same else take_views(call, stage, Path(scratch), self._darkroom), draft
            )
        write_json(turn / "pcg_render.json", [{"actors": [actor.to_json() for actor in stage.actors]}])
        self.record.viewed = self.record.turns, self.record.revisions.current
        pictures = open_pictures(sorted((turn / "image").iterdir()))
        return Reply(f"{describe_map(stage.world.map)}\n{SEEN}", list(pictures.values()))

    def _latest_views(self) -> Path | None:
        """If they still show the world as it is."""
        turn, revision = self.record.viewed
        folder = self._folder / (f"turn_{turn}/image" if turn else results.INITIAL_IMAGES)
        return folder if revision == self.record.revisions.current and folder.is_dir() else None


class PlainWorld(WorldLoop):
    name, instructions, on_construction = "plain", prompts.PLAIN, ""
