"""What a judge says of a criterion or a dimension, with who said it and why."""

from dataclasses import dataclass, field
from typing import Literal

Ruling = Literal["pass", "fail", "unjudged"]


@dataclass(frozen=True)
class CheckResult:
    verdict: Ruling
    evidence: str
    objects: list[str]
    settles: bool


@dataclass(frozen=True)
class Verdict:
    id: str
    verdict: Ruling
    judge: str | None
    evidence: str
    checks: list[CheckResult] = field(default_factory=list)
    """Kept even where another judge has overruled them."""


@dataclass(frozen=True)
class Rating:
    id: str
    score: int | None = None
    judge: str | None = None
    evidence: str = ""
