"""What runs and verdict files have in common, once they are read. Tasks and criteria are keyed by their folded ids."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ...benchmark_data.names import fold
from ...judge.benchmarks import BENCHMARKS, USUAL
from ...judge.result import Status
from ...judge.verdicts import Rating, Ruling, Scale, Verdict

Kind = Literal["worldwright", "official", "verdicts"]
Bounds = tuple[float, float]
ANY_SCORE: Bounds = (0.0, 100.0)


@dataclass(frozen=True)
class Demand:
    """A criterion of a rubric."""

    id: str
    text: str
    weight: int
    evidence_type: str = ""
    category: str = ""


@dataclass(frozen=True)
class StoredTask:
    """Whatever a source does not say of its task is empty."""

    task_id: str
    modality: str = ""
    category: str = ""
    rubric: dict[str, Demand] = field(default_factory=dict)
    benchmark: str = ""

    @property
    def scale(self) -> Scale:
        return BENCHMARKS.get(self.benchmark, BENCHMARKS[USUAL]).scale


@dataclass(frozen=True)
class Entry:
    """What one source has on one task."""

    task: StoredTask
    status: Status | Literal["pending"]
    bounds: Bounds = ANY_SCORE
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    ratings: dict[str, Rating] = field(default_factory=dict)
    hashes: frozenset[str] = frozenset()
    """Of the submission, as an archive and as its files. One that is shared makes two submissions the same."""
    builder: str | None = None
    is_practice: bool = False
    """Self-judged counts as practice."""

    def ruling(self, key: str) -> Ruling:
        return self.verdicts[key].verdict if key in self.verdicts else "unjudged"

    @property
    def judges(self) -> set[str]:
        named = [each.judge for each in self.verdicts.values()] + [each.judge for each in self.ratings.values()]
        return set(filter(None, named))


@dataclass(frozen=True)
class Source:
    name: str
    path: Path
    kind: Kind
    entries: dict[str, Entry]


def by_key(verdicts: Iterable[Verdict]) -> dict[str, Verdict]:
    return {fold(verdict.id): verdict for verdict in verdicts}


def pool_tasks(sources: Iterable[Source]) -> dict[str, StoredTask]:
    """Each task, from the first source to know each thing: a missing submission's folder holds no rubric, say."""
    pooled: dict[str, StoredTask] = {}
    for source in sources:
        for key, entry in source.entries.items():
            first, later = pooled.get(key, entry.task), entry.task
            pooled[key] = StoredTask(
                first.task_id,
                first.modality or later.modality,
                first.category or later.category,
                max(first.rubric, later.rubric, key=_detail),
                first.benchmark or later.benchmark,
            )
    return pooled


def _detail(rubric: dict[str, Demand]) -> tuple[bool, bool]:
    return bool(rubric), any(demand.evidence_type or demand.category for demand in rubric.values())
