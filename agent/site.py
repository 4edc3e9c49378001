"""The scene that an agent builds in: calling the workshop's tools on it, and knowing who has changed it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image

from ..bridge.attempts import NoteChanges
from ..bridge.views import RenderSettings
from ..common.cancelling import Cancellation
from ..llm.pictures import Picture
from ..llm.storing import Album
from ..mcp_server.attempt import Attempt
from ..mcp_server.call import Call, Work
from ..mcp_server.checkpoints import BEFORE_RESTORE
from ..mcp_server.reply import Reply, ToolError
from ..mcp_server.table import tools_for_agent
from ..mcp_server.tool import Tool
from ..mcp_server.workshop import Workshop
from .record import Record, Revisions

CLIENT = "Worldwright agent"
T = TypeVar("T")


@dataclass
class Site:
    workshop: Workshop
    attempt: Attempt
    record: Record
    views: RenderSettings
    """For reviews."""
    cancellation: Cancellation = field(default_factory=Cancellation)
    is_attended: bool = False
    """Whether somebody is there to talk to, even with no window."""
    call: Call | None = None
    """The one under way."""
    edits: int = 0
    """Calls that may have changed something, however slight."""

    @property
    def folder(self) -> Path:
        return self.attempt.folder.agent

    @cached_property
    def album(self) -> Album:
        return Album(self.folder / "pictures")

    @cached_property
    def tools(self) -> dict[str, Tool]:
        return tools_for_agent(has_polyhaven=self.workshop.setup.has_polyhaven)

    @property
    def has_artist(self) -> bool:
        return self.is_attended or self.workshop.has_window

    def keep(self, images: Sequence[Image.Image]) -> list[str]:
        pictures = [Picture.of(image) for image in images]
        self.album.keep(pictures)
        return [picture.sha256 for picture in pictures]

    def use(self, name: str, arguments: Mapping[str, Any]) -> Reply:
        tool, revisions = self.tools[name], self._revisions
        if tool.edits or name == "checkpoint":
            self.notice_the_artist()
        if name == "restore" and self.record.artists_changes:
            return Reply("Not run: the artist has just changed the scene, and that would be lost.", is_error=True)
        self.edits += tool.edits
        reply = self._run(name, lambda call: tool.run(call, arguments))
        if name == "checkpoint" and not reply.is_error:
            revisions.of_checkpoints[arguments["name"]] = revisions.current
        elif name == "restore" and not reply.is_error:
            known = revisions.of_checkpoints.get(arguments["name"])
            revisions.of_checkpoints[BEFORE_RESTORE] = revisions.current
            self._changes()
            revisions.current = self._next_revision() if known is None else known
        elif tool.edits and self._changes() != [] and not reply.is_error:
            revisions.current = self._next_revision()
        self._note_files()
        return reply

    def checkpoint(self, name: str) -> None:
        if (reply := self.use("checkpoint", {"name": name})).is_error:
            raise ToolError(reply.text)

    def unused_name(self, stem: str) -> str:
        return next(name for number in count(1) if (name := f"{stem} {number}") not in self._revisions.of_checkpoints)

    def do(self, label: str, work: Callable[[Call], T]) -> T:
        """Work of our own in the workshop. Whatever goes wrong is raised as a ToolError."""
        answers: list[T] = []

        def keep_answer(call: Call) -> Reply:
            answers.append(work(call))
            return Reply("")

        if (reply := self._run(label, keep_answer)).is_error:
            raise ToolError(reply.text)
        return answers[0]

    def notice_the_artist(self) -> None:
        """With no window, this only gives a restarted Blender something to compare with."""
        changes = self._changes()
        if self.workshop.has_window and self.record.steps and changes != []:
            self.record.artists_changes += changes or ["The file was opened again, so anything may have changed."]
            self._revisions.current = self._next_revision()

    def files(self) -> dict[str, bool]:
        """What has been delivered, and whether it was made from the scene as it is now."""
        self._note_files()
        return {name: made_from == self._revisions.current for name, (_, made_from) in self._revisions.of_files.items()}

    @property
    def _revisions(self) -> Revisions:
        return self.record.revisions

    def _next_revision(self) -> int:
        self._revisions.highest += 1
        return self._revisions.highest

    def _changes(self) -> list[str] | None:
        return self.do("Comparing the scene", lambda call: call.ask(NoteChanges()))

    def _note_files(self) -> None:
        outputs, known = self.attempt.folder.outputs, self._revisions.of_files
        paths = (path for path in sorted(outputs.rglob("*")) if path.is_file() and not path.name.startswith("."))
        written = {path.relative_to(outputs).as_posix(): path.stat().st_mtime_ns for path in paths}
        self._revisions.of_files = {
            name: known[name] if name in known and known[name][0] == time else (time, self._revisions.current)
            for name, time in written.items()
        }

    def _run(self, label: str, work: Work) -> Reply:
        def on_our_scene(call: Call) -> Reply:
            call.attempt = self.attempt if self.workshop.has_window else None  # a headless one has no other
            return work(call)

        self.cancellation.check()
        call = self.call = self.workshop.begin(label, CLIENT, on_our_scene)
        try:
            with self.cancellation.calling(call.cancel):
                reply = call.outcome.result()
        finally:
            self.call = None
        if reply.is_error:
            self.cancellation.check()
        return reply
