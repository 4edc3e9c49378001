"""Following an agent from another thread: its words as they come, its calls, and the pictures that it was shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...agent.conversation import Conversation
from ...agent.history import pictures_in
from ...agent.record import Action, Record, Step
from ...benchmark_data.vwe.cameras import VIEWS
from ...llm.storing import Album

Voice = Literal["reasoning", "text", "call", "failure", "log"]
_LONGEST_GIST = 90


@dataclass(frozen=True)
class News:
    """Text to go on with. It ends its own lines."""

    voice: Voice
    text: str


@dataclass(frozen=True)
class Views:
    title: str
    pictures: dict[str, Path]
    """By name."""


class Follower:
    """Tells each thing once, from now on, however seldom it is asked."""

    def __init__(self, conversation: Conversation | None) -> None:
        self._step = len(conversation.record.steps) if conversation else 0
        self._action = 0
        self._told: dict[Voice, str] = {"reasoning": "", "text": ""}
        self._open: Voice | None = None

    def news(self, conversation: Conversation) -> Iterator[News]:
        steps = conversation.record.steps
        while self._step < len(steps):
            step = steps[self._step]
            # A turn is in the record a moment before its calls are.
            may_get_calls = step.kind == "turn" and step is steps[-1] and conversation.agent and not step.actions
            if step.kind in ("turn", "spoiled"):
                yield from self._words(step.reasoning, step.text)
                yield from self.end_line()
            elif step.kind == "log":
                yield News("log", f"{step.text.strip()}\n")
            for action in step.actions[self._action :]:
                if action.result is None:
                    return
                self._action += 1
                yield News("failure" if action.is_error else "call", f"{gist_of(action)}\n")
            if may_get_calls:
                return
            self._step, self._action, self._told = self._step + 1, 0, dict.fromkeys(self._told, "")
        if agent := conversation.agent:
            reasoning, text = agent.line.reasoning, agent.line.text
            if self._step == len(steps):  # or those words are a later turn's
                yield from self._words(reasoning, text)

    def end_line(self) -> Iterator[News]:
        if self._open:
            yield News(self._open, "\n")
        self._open = None

    def _words(self, reasoning: str, text: str) -> Iterator[News]:
        heard: dict[Voice, str] = {"reasoning": reasoning.strip(), "text": text.strip()}
        for voice, words in heard.items():
            if (told := self._told[voice]).startswith(words):
                continue
            goes_on = words.startswith(told)  # after a retry it need not
            if not goes_on or self._open != voice:
                yield from self.end_line()
            self._told[voice], self._open = words, voice
            yield News(voice, words[len(told) :] if goes_on else words)


def gist_of(action: Action) -> str:
    name = "script" if action.name == "execute_blender_code" else action.name[:80]
    result = (action.result or "").strip()
    if action.is_error:
        gist = " ".join(result.partition("\nTraceback")[0].split())
    else:  # the hits of a search are in upstream's form, which says little to a person
        gist = str(action.arguments.get("entity_name") or result.partition("\n")[0])
    return f"{name}: {gist[:_LONGEST_GIST]}{'…' * (len(gist) > _LONGEST_GIST)}"


def views_in(record: Record, album: Album, *, without: set[int], is_world: bool) -> list[Views]:
    """Those of each turn that has any, oldest first. `without` are the numbers of steps that were undone."""
    found: dict[int, list[str]] = {}
    turn = 0
    for number, step in enumerate(list(record.steps)):
        turn += step.kind in ("turn", "spoiled")
        if (pictures := _shown_in(step)) and (number not in without or not turn):
            found[turn] = pictures
    return [Views(f"Turn {turn}" if turn else "Start", _named(some, album, is_world)) for turn, some in found.items()]


def _shown_in(step: Step) -> list[str]:
    return [] if step.kind == "handover" else pictures_in([step])


def _named(pictures: list[str], album: Album, is_world: bool) -> dict[str, Path]:
    names = VIEWS if is_world else [f"view_{number + 1}" for number in range(len(pictures))]
    return dict(zip(names, map(album.path_of, pictures), strict=False))
