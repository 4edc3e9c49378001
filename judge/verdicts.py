"""What a judge says of a criterion or a dimension, with who said it and why."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Ruling = Literal["pass", "fail", "unjudged"]
ModelRole = Literal["scene", "vision"]
_WORDS: dict[str, Ruling] = {
    **dict.fromkeys(("1", "1.0", "true", "pass"), "pass"),
    **dict.fromkeys(("0", "0.0", "false", "fail"), "fail"),
    **dict.fromkeys(("none", "null", "", "unjudged"), "unjudged"),
}


def read_ruling(score: object) -> Ruling | None:
    """However a person or a model wrote it."""
    return _WORDS.get(str(score).strip().lower())


@dataclass(frozen=True)
class CheckResult:
    verdict: Ruling
    evidence: str
    objects: list[str]
    settles: bool


@dataclass(frozen=True)
class Opinion:
    """What one model judge said of a criterion."""

    role: ModelRole
    judge: str
    verdict: Ruling
    evidence: str
    sources: list[str] = field(default_factory=list)
    """The pictures and tools that it cites."""
    votes: list[Ruling] = field(default_factory=list)
    """Each one, if there was more than one."""
    is_aside: bool = False
    """The criterion was for a check or the other judge to decide, so this can only dispute the verdict."""


@dataclass(frozen=True)
class Verdict:
    id: str
    verdict: Ruling
    judge: str | None
    evidence: str
    checks: list[CheckResult] = field(default_factory=list)
    """Kept even where another judge has overruled them."""
    opinions: list[Opinion] = field(default_factory=list)
    """Likewise."""
    split: bool = False
    """Whether the votes behind the verdict disagreed."""
    dispute: str = ""
    """Which judge or check contradicts the verdict, and why."""


@dataclass(frozen=True)
class Mark:
    """What the vision judge gave a dimension."""

    judge: str
    score: int | None
    evidence: str
    votes: list[int | None] = field(default_factory=list)


@dataclass(frozen=True)
class Rating:
    id: str
    score: int | None = None
    judge: str | None = None
    evidence: str = ""
    mark: Mark | None = None
    """Kept even where a given rating has overruled it."""
    out_of: int = 10


@dataclass(frozen=True)
class Scale:
    """The dimensions that are rated, and how."""

    meanings: Mapping[str, str]
    ratings: range
    guide: str
