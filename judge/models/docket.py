"""What model judges are asked about one submission, and which of them is asked what."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..inspection import Inspection
from ..verdicts import ModelRole, Scale, Verdict
from .gallery import Gallery

Basis = Literal["data", "pictures", "either"]


@dataclass(frozen=True)
class Question:
    """A criterion, without its weight."""

    id: str
    wording: Mapping[str, str]
    """Its text as `criterion`, and whatever else the rubric says of how to judge it."""
    basis: Basis
    measured: Verdict
    """What checks made of it."""
    is_given: bool

    @property
    def is_open(self) -> bool:
        return self.measured.verdict == "unjudged"


@dataclass(frozen=True)
class Charge:
    """One judge's share of the questions."""

    own: Sequence[Question]
    others: Sequence[Question]
    """It may speak of these too, which is how a contradiction comes to light."""


@dataclass(frozen=True)
class Docket:
    brief: str
    questions: Sequence[Question]
    scale: Scale | None
    """None if every rating has been given."""
    inspection: Inspection
    findings: str
    gallery: Gallery
    has_vision: bool
    """Whether there is a vision judge, and it has views to look at."""
    is_invisible: bool
    """Whether views were wanted, but the scene holds nothing to take one of."""

    def charge_of(self, role: ModelRole) -> Charge:
        """A given verdict stays among the questions, or giving one would change every request and undo its replay."""
        own = [each for each in self.questions if each.is_open and self._judge_of(each) == role]
        if all(each.is_given for each in own):
            return Charge((), ())
        return Charge(own, [each for each in self.questions if each not in own])

    def _judge_of(self, question: Question) -> ModelRole | None:
        if question.basis != "data" and self.has_vision:
            return "vision"
        return "scene" if question.basis != "pictures" or self.is_invisible else None
