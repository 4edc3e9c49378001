"""A chat: one user, one agent and one scene at a time, in a headless workshop. It knows of no terminal."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from ...agent import history
from ...agent.briefing import BEFORE_MESSAGE
from ...agent.conversation import Conversation
from ...agent.record import ENDED, Item
from ...agent.strategies import strategy_named
from ...benchmark_data.task import Task
from ...bridge.codec import encode
from ...bridge.launch import worker_command
from ...bridge.requests import Describe
from ...common.errors import CancelledError, InputError, WorldwrightError
from ...llm.choice import ModelChoice
from ...llm.keys import demand_key
from ...llm.storing import Album
from ...mcp_server.attempt import start_attempt
from ...mcp_server.call import Call
from ...mcp_server.folder import WorkFolder
from ...mcp_server.reply import Reply
from ...mcp_server.scoring import Scored, evaluate_attempt
from ...mcp_server.setup import Setup
from ...mcp_server.workshop import Workshop
from ..hearings import Hearings
from ..subjects import KINDS, checked_kind, find_task, kind_of, task_from_words
from .files import Exporter
from .news import Views, views_in

_CLIENT, _STRATEGY = "Worldwright chat", "default"


@dataclass(frozen=True)
class _Said:
    """A message that stands, and what there was before it."""

    text: str
    checkpoint: str
    step: int
    checklist: list[Item]
    deliverables: list[str]


@dataclass(eq=False)
class Piece:
    """One scene, with its conversation."""

    conversation: Conversation
    is_own: bool
    """Whether its task is only the user's first message."""
    said: list[_Said] = field(default_factory=list)
    undone: set[int] = field(default_factory=set)
    """The numbers of steps."""
    scored: Scored | None = None
    scored_revision: int | None = None
    saved_revision: int | None = None
    files: list[Path] = field(default_factory=list)

    @property
    def task(self) -> Task:
        return self.conversation.attempt.task

    @property
    def folder(self) -> WorkFolder:
        return self.conversation.attempt.folder

    @property
    def revision(self) -> int:
        return self.conversation.record.revisions.current

    @property
    def is_world(self) -> bool:
        return kind_of(self.task) == "world"

    @property
    def views(self) -> list[Views]:
        album = Album(self.folder.agent / "pictures")
        return views_in(self.conversation.record, album, without=self.undone, is_world=self.is_world)

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": kind_of(self.task),
            "task_id": None if self.is_own else self.task.task_id,
            "folder": str(self.folder.path),
            "messages": [each.text for each in self.said],
            **encode(self.conversation.record.outcome),
            "files": list(map(str, self.files)),
            "result": self.scored.result.to_json() if self.scored else None,
        }


class Chat:
    """Its methods that take a call run one at a time, through `begin`, and return words for the user."""

    def __init__(self, setup: Setup, kind: str, model: ModelChoice | None, max_turns: int | None) -> None:
        worker_command(setup.blender_bin)
        if model:
            demand_key(model)
        self.kind, self.model, self._max_turns = checked_kind(kind), model, max_turns
        self.workshop, self.exporter = Workshop(setup, Hearings()), Exporter(setup)
        self.piece: Piece | None = None
        self._pieces: list[Piece] = []

    def __enter__(self) -> Self:
        try:
            self.workshop.check_setup()
        except BaseException:
            self.__exit__()
            raise
        self.workshop.blender.submit(Describe())  # so that it starts while the user is typing
        return self

    def __exit__(self, *exception: object) -> None:
        self.workshop.close()
        self.exporter.close()

    def begin(self, label: str, work: Callable[[Call], str]) -> Call:
        """On a thread of its own. Whatever goes wrong is its reply."""
        return self.workshop.begin(label, _CLIENT, lambda call: Reply(work(call)))

    def say(self, call: Call, text: str) -> str:
        piece = self.piece or self._start_from(call, text)
        conversation, record = piece.conversation, piece.conversation.record
        if [each.text for each in conversation.inbox[-1:]] != [text]:  # typed again, after it could not be sent
            number = sum(name.startswith(BEFORE_MESSAGE) for name in record.revisions.of_checkpoints) + 1
            plan = deepcopy(record.checklist), list(record.deliverables)
            piece.said.append(_Said(text, f"{BEFORE_MESSAGE} {number}", len(record.steps), *plan))
            conversation.post(text, ())
        return self._work(call, piece)

    def go(self, call: Call) -> str:
        """Start on the loaded task, or carry on."""
        if self.piece is None or (self.piece.is_own and not self.piece.said):
            raise InputError("There is nothing to go on with. Say what to build, or load a task with /refine.")
        return self._work(call, self.piece) if self.piece.said else self.say(call, "Do the task.")

    def choose_model(self, name: str, base_url: str | None = None) -> str:
        choice = ModelChoice.parse(name, base_url)
        if base_url is None and self.model and self.model.api == choice.api:  # another API's key is not for it to see
            choice = replace(choice, endpoint=self.model.endpoint)
        demand_key(choice)
        self.model = choice
        is_waiting = self.piece is not None and bool(self.piece.conversation.inbox)
        return f"The model is now {choice.name}." + " /go sends your message." * is_waiting

    def load(self, call: Call, name: str) -> str:
        task, dataset = find_task(name, self.workshop.setup.dataset)
        kept = self.put_away(call)
        attempt = self._start(call, task, dataset, None).conversation.attempt
        way = "/go has the agent do that. Or type a message, which is added to it."
        return _lines([kept, f"Loaded {task.task_id}, {KINDS[self.kind]}:", task.brief.strip(), *attempt.notes, way])

    def clear(self, call: Call, kind: str) -> str:
        kind = checked_kind(kind or self.kind)
        kept = self.put_away(call)
        self.kind, self.piece = kind, None
        return _lines([kept, f"Starting anew, on {KINDS[kind]}."])

    def undo(self, call: Call) -> str:
        if (piece := self.piece) is None or not piece.said:
            raise InputError("There is no message to undo.")
        conversation, record, said = piece.conversation, piece.conversation.record, piece.said[-1]
        if conversation.inbox:  # the agent never heard it
            conversation.inbox.pop()
        else:
            conversation.take_back(call, said.text, said.checkpoint)
            record.checklist, record.deliverables = said.checklist, said.deliverables
            piece.undone.update(range(said.step, len(record.steps)))
        piece.said.pop()
        if piece.is_own and not (piece.said or record.steps):  # or its task would still be those words
            self._pieces.remove(piece)
            self.piece = None
        return f"Undone: {said.text}"

    def compact(self, call: Call) -> str:
        if self.piece is None or self.model is None or not self.piece.conversation.record.turns:
            raise InputError("There is no conversation to compact yet.")
        record = self.piece.conversation.record
        before = history.tokens_in(history.current_steps(record))
        self.piece.conversation.compact(call, self.model, _STRATEGY)
        after = history.tokens_in(history.current_steps(record))
        return f"The conversation, of about {before:,} tokens, goes on from a summary of about {after:,}."

    def score(self, call: Call, words: str) -> str:
        """Against those words; or else the loaded task; or else the messages that stand. The piece keeps the result."""
        piece = self._built("score")
        attempt, revision = piece.conversation.attempt, piece.revision
        if piece.is_own and not (words := words or "\n".join(each.text for each in piece.said)):
            raise InputError("Every message was undone. Say what to score it against: /score WORDS.")
        if words:
            dataset = piece.folder.path / "scored_task"
            task = task_from_words(kind_of(piece.task), words, dataset, piece.task)
            attempt = replace(attempt, task=task, dataset=dataset)
        scored = evaluate_attempt(call, attempt, self.workshop.setup.render)
        call.cancellation.check()
        piece.scored, piece.scored_revision = scored, revision
        return f"Scored against {'your words' if words else piece.task.task_id}."

    def save(self, call: Call, folder: Path | None = None) -> str:
        piece = self._built("save")
        target = (folder or piece.folder.path).absolute()
        views = next((each.pictures for each in reversed(piece.views)), {})
        files = self.exporter.save(call, target, views, is_world=piece.is_world)
        if folder is None:
            piece.files, piece.saved_revision = files, piece.revision
        names = dict.fromkeys(path.relative_to(target).parts[0] + "/" * (path.parent != target) for path in files)
        return f"Saved {', '.join(names)} in {target}"

    def put_away(self, call: Call) -> str:
        """Save the scene, unless that is done or nothing was ever built in it."""
        piece = self.piece
        is_due = piece and piece.conversation.record.revisions.highest and piece.saved_revision != piece.revision
        return self.save(call) if is_due else ""

    def to_json(self) -> dict[str, Any]:
        scenes = [piece.to_json() for piece in self._pieces]
        output = str(self.workshop.setup.output.absolute())
        return {"output": output, "model": self.model and self.model.name, "scenes": scenes}

    def _built(self, verb: str) -> Piece:
        if self.piece is None:
            raise InputError(f"There is nothing to {verb} yet. Say what to build, or load a task with /refine.")
        return self.piece

    def _start_from(self, call: Call, text: str) -> Piece:
        folder = WorkFolder.new(self.workshop.setup.output, self.kind)
        dataset = folder.path / "task"
        return self._start(call, task_from_words(self.kind, text, dataset), dataset, folder)

    def _start(self, call: Call, task: Task, dataset: Path | None, own_folder: WorkFolder | None) -> Piece:
        self.piece = None  # its scene is about to go, also if this is stopped half-way
        attempt, _ = start_attempt(call, task, own_folder)
        attempt.dataset = dataset
        self.kind, self.piece = kind_of(task), Piece(Conversation.about(attempt), is_own=own_folder is not None)
        self._pieces.append(self.piece)
        return self.piece

    def _work(self, call: Call, piece: Piece) -> str:
        if self.model is None:
            raise InputError("No model is named, so your message waits. Name one with /model, then type /go.")
        turns = self._max_turns or strategy_named(_STRATEGY, piece.task.benchmark).turns
        piece.conversation.work(call, self.model, _STRATEGY, turns)
        record = piece.conversation.record
        if record.status == "stopped":
            if any(each.is_error for step in record.steps[-1:] for each in step.actions):  # it may have got through
                record.revisions.current = record.revisions.highest = record.revisions.highest + 1
            raise CancelledError
        if record.status not in ENDED:
            raise WorldwrightError(f"{record.cause} Nothing is lost: /go tries again, and /model changes the model.")
        return _lines([record.cause and f"{record.cause} /go carries on.", *(f"Missing: {m}" for m in record.missing)])


def _lines(lines: Sequence[str]) -> str:
    return "\n".join(filter(None, lines))
