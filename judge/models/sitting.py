"""The model judges at work on one submission. A provider's failure costs only what was still unanswered."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from ...llm.errors import AccessError, ModelError, UnusableAnswerError
from ...llm.model import Ask
from ...llm.recording import Tally
from ..result import ModelRecord
from ..verdicts import Mark, ModelRole, Opinion, Ruling
from .ballots import Ballot, rating_ballot, verdict_ballot
from .docket import Charge, Docket
from .jury import Jury
from .observations import Observations
from .scene import SceneJudge
from .together import started, together
from .vision import Blind, VisionJudge
from .votes import mark_from, opinion_from


@dataclass
class Sitting:
    jury: Jury
    folder: Path
    opinions: dict[str, list[Opinion]] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    """A provider's. With any, the task is an error."""
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._tally = Tally(self.jury.choice.usage_log)
        self._blind = Blind("", "")

    @property
    def record(self) -> ModelRecord:
        choice, tally = self.jury.choice, self._tally
        names = choice.vision.name if choice.vision else None, choice.scene.name
        calls = dict(sorted(tally.calls.items()))
        return ModelRecord(*names, choice.votes, tally.usage, tally.spent, calls, *vars(self._blind).values())

    @property
    def ask_scene_model(self) -> Ask:
        return self.jury.recorder(self.jury.choice.scene, self.folder, self._tally, self.jury.cancellation)

    def hear(self, docket: Docket, tools: Observations) -> None:
        """The scene judge works on this thread, which a local Blender needs, and the vision judge on others."""
        choice = self.jury.choice
        votes = [f"vote {number + 1}" for number in range(choice.votes)]
        with self.jury.cancellation.branch() as cancellation:
            seeing = []
            if choice.vision and docket.has_vision and (docket.scale or docket.charge_of("vision").own):
                ask = self.jury.recorder(choice.vision, self.folder, self._tally, cancellation)
                _ = docket.gallery.target, docket.gallery.submission  # once, not once a vote
                judges = [VisionJudge(docket, ask, vote, choice.attempts) for vote in votes]
                seeing = [started(partial(self._see, judge)) for judge in judges]
            if (charge := docket.charge_of("scene")).own:
                ballots = [verdict_ballot(charge) for _ in votes]
                for vote, ballot in zip(votes, ballots, strict=True):
                    with self._filling(ballot):
                        judge = SceneJudge(docket, self.ask_scene_model, tools, vote, choice.scene_turns)
                        judge.judge(charge, ballot, choice.attempts)
                self._count(ballots, "scene", choice.scene.name)
            if seeing and choice.vision:
                self._count_sights([each.result() for each in seeing], choice.vision.name)

    def _see(self, judge: VisionJudge) -> "_Sight":
        docket, charges = judge.docket, _batches(judge.docket.charge_of("vision"), self.jury.choice.batch_size)
        sight = _Sight(
            [verdict_ballot(each) for each in charges], rating_ballot(docket.scale) if docket.scale else None
        )
        with self._filling(*sight.verdicts, *filter(None, [sight.ratings])):
            sight.blind = Blind(*together([judge.describe_submission, judge.describe_reference]))
            passes = [
                partial(self._fill, ballot, partial(judge.judge, charge, ballot, sight.blind))
                for charge, ballot in zip(charges, sight.verdicts, strict=True)
            ]
            if docket.scale and sight.ratings:
                passes.append(
                    partial(self._fill, sight.ratings, partial(judge.rate, docket.scale, sight.ratings, sight.blind))
                )
            together(passes)
        return sight

    def _fill(self, ballot: Ballot[Any], work: Callable[[], None]) -> None:
        with self._filling(ballot):
            work()

    @contextmanager
    def _filling(self, *ballots: Ballot[Any]) -> Iterator[None]:
        try:
            yield
        except UnusableAnswerError as error:
            trouble = f"The judge gave no usable answer: {error}."
        except ModelError as error:
            self.failures.append(trouble := str(error))
            self.jury.refusals.extend([error] if isinstance(error, AccessError) else [])
            for ballot in ballots:
                ballot.faults.clear()
        else:
            return
        for ballot in ballots:
            ballot.trouble = trouble

    def _count(self, ballots: Sequence[Ballot[Ruling]], role: ModelRole, judge: str) -> None:
        for name in (*ballots[0].required, *ballots[0].optional):
            if opinion := opinion_from(name, ballots, role, judge):
                self.opinions.setdefault(name, []).append(opinion)

    def _count_sights(self, sights: Sequence["_Sight"], judge: str) -> None:
        for ballots in zip(*(sight.verdicts for sight in sights), strict=True):
            self._count(ballots, "vision", judge)
        if ratings := [sight.ratings for sight in sights if sight.ratings]:
            self.marks = {name: mark_from(name, ratings, judge) for name in ratings[0].required}
        self._blind = sights[0].blind or self._blind
        if any(sight.blind and not sight.blind.submission for sight in sights):
            self.notes.append("The vision judge gave no blind description, and judged without one.")


@dataclass
class _Sight:
    """One vote of the vision judge."""

    verdicts: list[Ballot[Ruling]]
    ratings: Ballot[int | None] | None
    blind: Blind | None = None


def _batches(charge: Charge, size: int) -> list[Charge]:
    size = size or max(1, len(charge.own))
    starts = range(0, len(charge.own), size)
    return [replace(charge, own=charge.own[at : at + size], others=() if at else charge.others) for at in starts]
