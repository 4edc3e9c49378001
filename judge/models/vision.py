"""The vision judge: it describes the pictures blind, and only then hears the brief."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...llm.errors import UnusableAnswerError
from ...llm.insisting import insist
from ...llm.messages import Part, Request, Said
from ...llm.model import Ask
from ...llm.structured import read_text_answer
from ..verdicts import Ruling, Scale
from . import prompts
from .ballots import RATINGS_SHAPE, VERDICTS_SHAPE, Ballot
from .docket import Charge, Docket
from .gallery import Plate, names_on, shown

_BLIND_TAKES = 2
_BLIND_TOKENS = 4000
_LONGEST_DESCRIPTION = 6000


@dataclass(frozen=True)
class Blind:
    """Each is empty if there is none."""

    submission: str
    reference: str


@dataclass(frozen=True)
class VisionJudge:
    docket: Docket
    ask: Ask
    vote: str
    attempts: int

    def describe_submission(self) -> str:
        return self._describe(self.docket.gallery.submission, prompts.BLIND_SUBMISSION, "blind description")

    def describe_reference(self) -> str:
        return self._describe(self.docket.gallery.target, prompts.BLIND_REFERENCE, "blind reference description")

    def judge(self, charge: Charge, ballot: Ballot[Ruling], blind: Blind) -> None:
        def question() -> str:
            still_open = replace(charge, own=[each for each in charge.own if each.id in ballot.open])
            return prompts.verdicts_question(still_open, sources)

        sources = [*names_on(self._plates), "findings"]
        request = Request(system=prompts.VISION, messages=(), shape=VERDICTS_SHAPE, purpose="criteria")
        self._fill(ballot, request, question, blind, sources)

    def rate(self, scale: Scale, ballot: Ballot[int | None], blind: Blind) -> None:
        request = Request(system=prompts.VISION, messages=(), shape=RATINGS_SHAPE, purpose="dimensions")
        self._fill(ballot, request, lambda: prompts.ratings_question(scale, ballot.open), blind, ())

    @property
    def _plates(self) -> list[Plate]:
        return [*self.docket.gallery.target, *self.docket.gallery.submission]

    def _describe(self, plates: Sequence[Plate], question: str, purpose: str) -> str:
        """Not tried again on resuming: a late description would change the requests that have been answered."""
        said = Said([*shown(plates), question])
        request = Request(system=prompts.BLIND, messages=[said], max_tokens=_BLIND_TOKENS, purpose=purpose)
        for number in range(_BLIND_TAKES if plates else 0):
            try:
                text = read_text_answer(self.ask(replace(request, take=f"{self.vote}/{number}")))
            except UnusableAnswerError:
                continue
            return text[:_LONGEST_DESCRIPTION]
        return ""

    def _fill(
        self, ballot: Ballot[Any], form: Request, question: Callable[[], str], blind: Blind, sources: Sequence[str]
    ) -> None:
        """Each try stands alone and asks only for what is open. The pictures come first, to be cached."""

        def request(complaint: str) -> Request:
            asked = [question(), *([prompts.once_more(complaint, ballot.open)] if complaint else [])]
            return replace(form, messages=[Said([*evidence, *asked])], take=self.vote)

        evidence = self._evidence(blind)
        insist(self.ask, request, lambda answer: ballot.take(answer, sources), self.attempts)

    def _evidence(self, blind: Blind) -> list[Part]:
        docket = self.docket
        sections = {"brief": docket.brief, "blind_description": blind.submission}
        if docket.gallery.target:
            sections["blind_description_of_references"] = blind.reference
        sections |= {"findings": docket.findings, "file_names": docket.gallery.file_names}
        return [*shown(self._plates), "\n\n".join(prompts.section(tag, text) for tag, text in sections.items())]
