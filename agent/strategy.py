"""What a strategy may add to the loop. By itself this one adds nothing."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..bridge.requests import BlenderInfo
from ..llm.model import Ask
from ..mcp_server.reply import Reply
from ..mcp_server.tool import Tool
from . import briefing
from .limits import Limits
from .record import Status
from .site import Site
from .survey import Surveyor


class Strategy:
    """Each hook returns words for the model, or nothing. What must outlast a kill belongs in the record."""

    name: ClassVar[str]
    instructions: ClassVar[str]
    turns: ClassVar[int] = Limits.turns
    """Unless the user says otherwise."""
    runs_code: ClassVar[bool] = True
    """If so, nothing that it leaves in a Blender can be trusted by the next rollout."""
    closing_call: ClassVar[str | None] = None
    """The name of a call that ends the work, although it is no tool."""
    tools: ClassVar[Sequence[Tool]] = ()
    """Beside the workshop's. They are called on the strategy."""

    def __init__(self, site: Site, ask: Ask) -> None:
        """`ask` reaches the same model outside the conversation."""
        self.site, self.record, self.ask, self.surveyor = site, site.record, ask, Surveyor(site)

    @property
    def offered(self) -> Mapping[str, Tool]:
        """Those of the workshop's tools that the model may call."""
        return {name: tool for name, tool in self.site.tools.items() if not tool.is_for_worlds}

    def system_prompt(self, info: BlenderInfo) -> str:
        has_artist, has_window = self.site.has_artist, self.site.workshop.has_window
        return briefing.system_prompt(self.instructions, info, has_artist=has_artist, has_window=has_window)

    def conduct(self, limits: Limits) -> tuple[Status, str] | None:
        """A strategy that is a pipeline does all of its work here, and says how that ends. The loop takes no turn."""
        return None

    def on_message(self, limits: Limits) -> str:
        """After each of the user's."""
        return ""

    def advice(self, limits: Limits) -> str | Reply:
        """After each turn's calls."""
        return ""

    def objection(self) -> str:
        """Why the model may not finish yet."""
        return ""

    def memory(self) -> str:
        """What a fresh conversation should know."""
        return ""

    def wrap_up(self) -> list[str]:
        """The model is asked no more. Returns what is missing, for the user."""
        return [] if self.was_only_talk else self.surveyor.survey().missing

    @property
    def was_only_talk(self) -> bool:
        """An artist may have asked a question, or be asked one."""
        return self.site.has_artist and self.record.revisions.current == self.record.round.revision
