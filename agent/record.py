"""All that an agent has done and knows. It is saved after every step, so a killed one carries on from it."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Self

from ..bridge.codec import decode_stored, encode
from ..common.errors import InputError
from ..common.files import write_text
from ..common.reading import read_text
from ..judge.result import NewerFormatError
from ..llm.messages import Usage

FORMAT_VERSION = 1
FILE = "agent.json"

Status = Literal["running", "finished", "incomplete", "limit", "stuck", "stopped", "paused", "error"]
ENDED: tuple[Status, ...] = ("finished", "incomplete", "limit", "stuck")
"""With these the scene is the model's own result. With the others it is only as far as the work has got."""
Kind = Literal["message", "turn", "spoiled", "note", "handover", "critique", "log"]
"""A user's message; the model's turn, or one that is left out of its history; our words to it, or those that start a
fresh conversation; and what it is not told: a critic's answer, or an entry for whoever watches."""


@dataclass
class Action:
    """A call of a tool."""

    id: str
    name: str
    arguments: dict[str, Any]
    result: str | None = None
    """None while it runs."""
    pictures: list[str] = field(default_factory=list)
    is_error: bool = False


@dataclass
class Step:
    kind: Kind
    text: str
    pictures: list[str] = field(default_factory=list)
    """Hashes, in the album."""
    typed: str = ""
    """Of a message, the user's own words."""
    reasoning: str = ""
    actions: list[Action] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    native: Any = None
    time: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


@dataclass
class Item:
    """A line of the agent's own checklist."""

    text: str
    check: dict[str, Any] | None = None
    verdict: Literal["pass", "fail", "unjudged"] = "unjudged"
    evidence: str = ""


@dataclass
class Version:
    """A state of the scene that was reviewed."""

    checkpoint: str
    revision: int
    blocking: int
    failed: int
    rating: int | None
    problems: list[str]
    picture: str | None


@dataclass
class Revisions:
    """Each state of the scene has a number, which comes back with its checkpoint."""

    current: int = 0
    highest: int = 0
    of_checkpoints: dict[str, int] = field(default_factory=dict)
    of_files: dict[str, tuple[int, int]] = field(default_factory=dict)
    """For each delivered file, when it was written and from which revision."""


@dataclass
class Round:
    """What holds until the user next speaks or edits. No version from before that may be gone back to."""

    revision: int = 0
    versions: list[Version] = field(default_factory=list)
    objections: list[str] = field(default_factory=list)


@dataclass
class Record:
    format_version: int = FORMAT_VERSION
    model: str = ""
    strategy: str = ""
    status: Status = "stopped"
    cause: str = ""
    missing: list[str] = field(default_factory=list)
    seconds: float = 0
    steps: list[Step] = field(default_factory=list)
    checklist: list[Item] = field(default_factory=list)
    deliverables: list[str] = field(default_factory=list)
    reviews: int = 0
    round: Round = field(default_factory=Round)
    revisions: Revisions = field(default_factory=Revisions)
    tolerated: list[str] = field(default_factory=list)
    """The kinds of finding that the artist's scene had before the agent came."""
    artists_changes: list[str] = field(default_factory=list)
    """Those that the model has yet to be told of."""
    answers: list[dict[str, Any]] = field(default_factory=list)
    """A pipeline's, in order."""
    viewed: tuple[int, int] = (0, 0)
    """The turn after which an asset world was last rendered, and its revision then."""
    terms: str = ""
    """A hash of the model, its instructions and its tools. A conversation cannot outlast a change in those."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        """A new one, if the folder holds none."""
        if not (path := folder / FILE).is_file():
            return cls()
        try:
            stored = json.loads(read_text(path))
            if stored["format_version"] > FORMAT_VERSION:
                raise NewerFormatError(f"{path}: written by a newer Worldwright. Upgrade.")
            return decode_stored(cls, stored)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(
                f"{path}: damaged, so this work cannot be carried on. Move it away to start anew."
            ) from None

    def save(self, folder: Path) -> None:
        write_text(folder / FILE, json.dumps(encode(self), ensure_ascii=False))

    @property
    def turns(self) -> int:
        return sum(step.kind in ("turn", "spoiled") for step in self.steps)

    @property
    def usage(self) -> Usage:
        return sum((step.usage for step in self.steps), Usage())

    @property
    def last_words(self) -> str:
        """If its latest turn made no call."""
        return "".join(step.text for step in self.of_kind("turn")[-1:] if not step.actions)

    @property
    def outcome(self) -> dict[str, Any]:
        told = {"status": self.status, "cause": self.cause, "missing": self.missing, "last_words": self.last_words}
        return told | {"turns": self.turns, "seconds": round(self.seconds, 1), "usage": self.usage}

    def of_kind(self, *kinds: Kind) -> list[Step]:
        return [step for step in self.steps if step.kind in kinds]
