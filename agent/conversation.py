"""An artist's conversation with the agent about one scene. It outlasts each spell of work, and Blender too."""

import re
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..benchmark_data.reference_images import read_reference
from ..benchmark_data.task import Task
from ..bridge.attempts import FORMAT_VERSION, AttemptRecord
from ..common.cancelling import Cancellation
from ..common.errors import InputError
from ..common.files import staged
from ..judge.profiles import render_settings
from ..llm.choice import ModelChoice
from ..llm.keys import demand_key
from ..mcp_server.attempt import Attempt
from ..mcp_server.call import Call
from ..mcp_server.checkpoints import BEFORE_RESTORE
from ..mcp_server.connections import reach
from ..mcp_server.folder import WorkFolder
from ..mcp_server.reply import ToolError
from . import briefing
from .limits import Limits
from .loop import Agent, Message
from .record import Record
from .site import Site

_NO_TASK = Task("scene", "", "text", "", (), (), {}, {}, "")
_ID = re.compile(r"scene-[0-9a-f-]{1,40}")


def new_record(output: Path) -> AttemptRecord:
    """For a scene that answers no task. With it the scene is kept apart from the file's others, as an attempt is."""
    folder = WorkFolder.new(output, _NO_TASK.task_id).path
    return AttemptRecord(folder.name, _NO_TASK.task_id, str(folder))


def attempt_without_task(record: AttemptRecord, output: Path) -> Attempt:
    folder = WorkFolder.of(record, output)
    if (
        record.format_version > FORMAT_VERSION
        or not _ID.fullmatch(record.attempt_id)
        or folder.path.name != record.attempt_id
    ):
        raise InputError("This scene's conversation is damaged, or from a newer Worldwright. Start a new one.")
    return Attempt(record.attempt_id, _NO_TASK, None, folder)


@dataclass
class Approval:
    script: str
    is_granted: bool = False
    decided: threading.Event = field(default_factory=threading.Event)

    def decide(self, *, is_granted: bool) -> None:
        self.is_granted = is_granted
        self.decided.set()


@dataclass
class Conversation:
    """One thread at a time works on it. Any other may read it, post to it and decide its approval."""

    attempt: Attempt
    record: Record
    agent: Agent | None = None
    approval: Approval | None = None
    asks_first: bool = False
    """Whether each script waits to be approved."""
    inbox: list[Message] = field(default_factory=list)

    @classmethod
    def about(cls, attempt: Attempt) -> "Conversation":
        record = Record.load(attempt.folder.agent)
        record.status = "stopped" if record.status == "running" else record.status
        return cls(attempt, record)

    def post(self, text: str, references: Sequence[tuple[bytes, str]]) -> None:
        """`references` are as `read_references` gives them."""
        folder, paths = self.attempt.folder.path / "references", []
        for content, suffix in references:
            paths.append(folder / f"{len(list(folder.glob('*.*'))) + 1:03}{suffix}")
            with staged(paths[-1]) as draft:
                draft.write_bytes(content)
        self.inbox.append(Message(text, paths))

    def work(self, call: Call, model: ModelChoice, strategy: str, turns: int) -> None:
        served = reach(model, is_online=call.workshop.setup.is_online)
        demand_key(model)
        limits = Limits(turns=turns).on_top_of(self.record)
        self.agent = Agent(self._site(call), served, strategy, limits, self._approve, self.inbox)
        try:
            self.agent.work(call.cancellation)
        finally:
            self.agent = None

    def restore(self, call: Call, name: str) -> None:
        """To the agent, this is one more edit of the artist's."""
        site, record = self._site(call), self.record
        site.notice_the_artist()
        unheard, record.artists_changes = record.artists_changes, []
        reply = site.use("restore", {"name": name})
        record.artists_changes = unheard if reply.is_error else [f"They restored the checkpoint {name!r}."]
        record.save(site.folder)
        if reply.is_error:
            raise ToolError(reply.text)

    def take_back(self, call: Call, text: str, checkpoint: str) -> None:
        """Undo a message, which came right after that checkpoint."""
        self.restore(call, checkpoint)
        self.record.steps.append(briefing.taking_back(text))
        self.record.save(self.attempt.folder.agent)

    def compact(self, call: Call, model: ModelChoice, strategy: str) -> None:
        """The model is not asked: the summary is made from the record and the scene."""
        served = reach(model, is_online=call.workshop.setup.is_online)
        Agent(self._site(call), served, strategy, Limits()).hand_over()
        self.record.save(self.attempt.folder.agent)

    def start_anew(self) -> None:
        """The old one stays on disk, and so do its checkpoints."""
        if (folder := self.attempt.folder.agent).is_dir():
            aside = folder.replace(folder.with_name(f"{folder.name}-{secrets.token_hex(3)}"))
            if (references := self.attempt.folder.path / "references").is_dir():
                references.replace(aside / references.name)
        self.inbox.clear()
        self.record = Record(revisions=self.record.revisions, reviews=self.record.reviews)

    @property
    def checkpoints(self) -> list[str]:
        """The newest first, and last the way back from a restore."""
        names = list(self.record.revisions.of_checkpoints)[::-1]
        return sorted(names, key=lambda name: name == BEFORE_RESTORE)

    def _site(self, call: Call) -> Site:
        self.attempt.folder.outputs.mkdir(parents=True, exist_ok=True)
        workshop = call.workshop
        views = render_settings("draft", device=call.device) if workshop.has_window else workshop.setup.render
        return Site(workshop, self.attempt, self.record, views, call.cancellation, is_attended=True)

    def _approve(self, script: str, cancellation: Cancellation) -> bool:
        if not self.asks_first:
            return True
        approval = self.approval = Approval(script)
        try:
            with cancellation.calling(approval.decided.set):
                approval.decided.wait()
        finally:
            self.approval = None
        cancellation.check()
        return approval.is_granted


def read_references(paths: Sequence[Path]) -> list[tuple[bytes, str]]:
    """At once, so that a picture that cannot be read is refused before the message is gone from its field."""
    return list(map(read_reference, paths))
