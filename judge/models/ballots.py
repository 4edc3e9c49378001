"""Collecting a judge's verdicts or ratings over as many answers as it takes. What is sound in one is kept."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ...benchmark_data.names import fold
from ...llm.errors import UnusableAnswerError
from ...llm.messages import Answer
from ...llm.structured import object_of, read_json_answer
from ..verdicts import Ruling, Scale, read_ruling
from .digest import quoted
from .docket import Charge
from .prompts import PLACEHOLDERS

_BARE_VERDICTS = ("yes", "pass", "passes", "fail", "fails", "true", "false", "none", "null")
_A_PICTURE_OR_TOOL = re.compile(r"\b((image|clip|reference) \d+|look|measure|get_\w+|read_delivered_file)\b")
_LONGEST_EVIDENCE = 1500
_MOST_COMPLAINTS = 6
_TEXT = {"type": "string"}
_SCORE = {"anyOf": [{"type": "integer"}, {"type": "null"}]}
VERDICTS_SHAPE = object_of(
    rubric_scores={
        "type": "array",
        "items": object_of(id=_TEXT, evidence=_TEXT, sources={"type": "array", "items": _TEXT}, score=_SCORE),
    }
)
RATINGS_SHAPE = object_of(dimensions={"type": "array", "items": object_of(id=_TEXT, reasons=_TEXT, score=_SCORE)})

S = TypeVar("S")


@dataclass(frozen=True)
class Entry(Generic[S]):
    score: S
    evidence: str
    sources: list[str] = field(default_factory=list)


@dataclass
class Ballot(Generic[S]):
    """One vote on several things."""

    key: str
    """The list in an answer that holds the entries."""
    read_score: Callable[[Any], S]
    required: Sequence[str]
    optional: Sequence[str] = ()
    restatements: Mapping[str, str] = field(default_factory=dict)
    entries: dict[str, Entry[S]] = field(default_factory=dict)
    trouble: str = ""
    """Why it was left unfinished."""
    faults: dict[str, str] = field(default_factory=dict)
    """What was wrong with each in the latest answer."""

    def cause(self, name: str) -> str:
        """Why there is no entry for it."""
        return self.faults.get(name, self.trouble)

    @property
    def open(self) -> list[str]:
        return [name for name in self.required if name not in self.entries]

    def take(self, answer: Answer, sources: Collection[str] = ()) -> None:
        """Raises UnusableAnswerError while anything is open. `sources` is all that the judge was shown."""
        self.faults = {}
        listed = _listed(read_json_answer(answer), self.key)
        complaints = []
        for name in (*self.open, *(name for name in self.optional if name not in self.entries)):
            try:
                self.entries[name] = self._entry(name, listed, sources)
            except ValueError as error:
                complaints += [f"{name} {error}"] * (name in self.required)
                self.faults[name] = f"The judge gave no usable answer: {name} {error}."
        if complaints:
            raise UnusableAnswerError("; ".join(complaints[:_MOST_COMPLAINTS]))

    def _entry(self, name: str, listed: Sequence[Mapping[str, Any]], sources: Collection[str]) -> Entry[S]:
        found = [each for each in listed if each.get("id") == name]
        found = found or [each for each in listed if fold(str(each.get("id")).strip()) == fold(name)]
        if not found or any("score" not in each for each in found):
            raise ValueError("has no score" if found else "is missing")
        if len({self.read_score(each["score"]) for each in found}) > 1:
            raise ValueError("is scored twice, and differently")
        written = found[-1]
        evidence = written.get("evidence") or written.get("reasons")
        evidence = " ".join(evidence.split()) if isinstance(evidence, str) else ""
        if _says_nothing(evidence) or _letters(evidence) == _letters(self.restatements.get(name, "")):
            raise ValueError("does not say what was seen or measured")
        cited = _cited(written.get("sources") or written.get("source_views") or [], sources) if sources else []
        return Entry(self.read_score(written["score"]), evidence[:_LONGEST_EVIDENCE], cited)


def verdict_ballot(charge: Charge) -> Ballot[Ruling]:
    texts = {each.id: each.wording["criterion"] for each in (*charge.own, *charge.others)}
    own, others = ([each.id for each in some] for some in (charge.own, charge.others))
    return Ballot("rubric_scores", _ruling, own, others, texts)


def rating_ballot(scale: Scale) -> Ballot[int | None]:
    def rating(score: Any) -> int | None:
        written = str(score).strip().removesuffix(".0")
        if score is not None and written not in map(str, scale.ratings):
            bounds = f"{scale.ratings[0]} to {scale.ratings[-1]}"
            raise ValueError(f"has the score {quoted(written, 20)}, which is no whole number from {bounds}")
        return None if score is None else int(written)

    return Ballot("dimensions", rating, list(scale.meanings))


def _ruling(score: Any) -> Ruling:
    if (ruling := read_ruling(score)) is None:
        raise ValueError(f"has the score {quoted(str(score), 20)}, which is not 1, 0 or null")
    return ruling


def _listed(content: Mapping[str, Any], key: str) -> list[Mapping[str, Any]]:
    listed = content.get(key)
    if isinstance(listed, dict):
        listed = [entry | {"id": name} for name, entry in listed.items() if isinstance(entry, dict)]
    if not isinstance(listed, list):
        raise UnusableAnswerError(f'the answer had no list "{key}"')
    return [entry for entry in listed if isinstance(entry, dict)]


def _cited(written: Any, sources: Iterable[str]) -> list[str]:
    """The sources that it names, however it dresses them."""
    claims = " | ".join(map(str, written)) if isinstance(written, list) else str(written)
    words = f" {_spaced(claims)} "
    cited = [name for name in sources if f" {_spaced(name)} " in words]
    if not cited and _A_PICTURE_OR_TOOL.search(claims):
        raise ValueError(f"cites {quoted(claims, 60)}, which is nothing that was shown or measured")
    return cited


def _says_nothing(evidence: str) -> bool:
    letters = _letters(evidence)
    return len(letters) < 3 or letters in _BARE_VERDICTS or any(_letters(each) in letters for each in PLACEHOLDERS)


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+|\|", text.lower()))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
