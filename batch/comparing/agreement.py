"""How far two judges agree: two sources on the same submissions, or the judges within one run."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ...judge.checks.running import JUDGE as CHECKS
from ...judge.checks.running import verdict_from
from ...judge.verdicts import Verdict
from .sources import Demand, Entry, Source, StoredTask
from .statistics import cohens_kappa, spearman

_VOICES = (CHECKS, "scene", "vision")
_RULINGS = ("pass", "fail")
_SILENCE = Verdict("", "unjudged", None, "")
_Json = dict[str, Any]


@dataclass(frozen=True)
class _Pairing:
    """What two judges said of one criterion."""

    task_id: str
    demand: Demand
    first: Verdict
    second: Verdict

    @property
    def rulings(self) -> tuple[str, str]:
        return self.first.verdict, self.second.verdict


def between_sources(first: Source, second: Source, tasks: Mapping[str, StoredTask]) -> _Json:
    """A task is compared if both judged it, unless the hashes show that they were given different work."""
    sorts: dict[str, list[str]] = {"same": [], "unknown": [], "different": [], "not_judged_by_both": []}
    for key in sorted(first.entries.keys() & second.entries.keys()):
        sorts[_sameness(first.entries[key], second.entries[key])].append(key)
    compared = [
        (tasks[key], first.entries[key], second.entries[key]) for key in sorted(sorts["same"] + sorts["unknown"])
    ]
    pairings = [pairing for each in compared for pairing in _pairings(*each)]
    alike = [pairing for pairing in pairings if pairing]
    names = dict.fromkeys(name for task in tasks.values() for name in task.scale.meanings)
    ratings = {name: [(_rating(a, name), _rating(b, name)) for _, a, b in compared] for name in names}
    scores = [(a.bounds[0], b.bounds[0]) for _, a, b in compared if a.status == b.status == "scored"]
    return {
        "first": first.name,
        "second": second.name,
        "submissions": {sort: [tasks[key].task_id for key in keys] for sort, keys in sorts.items()},
        "criteria_that_differ": len(pairings) - len(alike),
        **_on_criteria(alike),
        "ratings": _on_ratings([pair for pairs in ratings.values() for pair in pairs]),
        "by_dimension": {name: _on_ratings(pairs) for name, pairs in ratings.items()},
        "scores": {**_on_numbers(scores), "unjudged": len(compared) - len(scores)},
    }


def within_run(run: Source) -> Iterator[_Json]:
    """For each two of the checks, the scene judge and the vision judge that spoke of a criterion in common."""
    heard = [
        (entry.task.task_id, demand, _voices(entry.verdicts.get(key, _SILENCE)))
        for entry in run.entries.values()
        for key, demand in entry.task.rubric.items()
    ]
    for first, second in combinations(_VOICES, 2):
        pairings = [
            _Pairing(task_id, demand, voices[first], voices[second])
            for task_id, demand, voices in heard
            if first in voices and second in voices
        ]
        if pairings:
            yield {"source": run.name, "first": first, "second": second, **_on_criteria(pairings)}


def _voices(verdict: Verdict) -> dict[str, Verdict]:
    voices = {CHECKS: verdict_from(verdict.id, verdict.checks)} if verdict.checks else {}
    return voices | {
        said.role: Verdict(verdict.id, said.verdict, said.judge, said.evidence) for said in verdict.opinions
    }


def _sameness(first: Entry, second: Entry) -> str:
    if not all(entry.status == "scored" or entry.judges or _has_verdicts(entry) for entry in (first, second)):
        return "not_judged_by_both"
    if not (first.hashes and second.hashes):
        return "unknown"
    return "same" if first.hashes & second.hashes else "different"


def _has_verdicts(entry: Entry) -> bool:
    return any(verdict.verdict != "unjudged" for verdict in entry.verdicts.values())


def _pairings(task: StoredTask, first: Entry, second: Entry) -> Iterator[_Pairing | None]:
    """None for a criterion that the two rubrics do not word alike."""
    ours, theirs = first.task.rubric, second.task.rubric
    for key in dict.fromkeys([*ours, *theirs, *first.verdicts, *second.verdicts]):
        if ours and theirs and _wording(ours.get(key)) != _wording(theirs.get(key)):
            yield None
            continue
        a, b = first.verdicts.get(key, _SILENCE), second.verdicts.get(key, _SILENCE)
        known = [rubric[key] for rubric in (ours, theirs, task.rubric) if key in rubric]
        demand = max(known, key=lambda each: bool(each.evidence_type), default=Demand(a.id or b.id, "", 1))
        yield _Pairing(task.task_id, demand, a, b)


def _wording(demand: Demand | None) -> list[str] | None:
    return demand.text.split() if demand else None


def _rating(entry: Entry, name: str) -> int | None:
    return entry.ratings[name].score if name in entry.ratings else None


def _on_criteria(pairings: Sequence[_Pairing]) -> _Json:
    types = [pairing.demand.evidence_type or "unknown" for pairing in pairings]
    return {
        "criteria": _tally(pairings),
        "by_evidence_type": {
            name: _tally([pairing for pairing, kind in zip(pairings, types, strict=True) if kind == name])
            for name in sorted(set(types))
        },
        "disagreements": [_disagreement(pairing) for pairing in pairings if set(pairing.rulings) == set(_RULINGS)],
    }


def _tally(pairings: Sequence[_Pairing]) -> _Json:
    counts = Counter(pairing.rulings for pairing in pairings)
    confusion = np.array([[counts[a, b] for b in _RULINGS] for a in _RULINGS])
    judged = int(confusion.sum())
    return {
        "n": judged,
        "unjudged": len(pairings) - judged,
        "agreement": int(confusion.trace()) / judged if judged else None,
        "kappa": cohens_kappa(confusion),
        "confusion": {f"{a}_{b}": counts[a, b] for a in _RULINGS for b in _RULINGS},
    }


def _disagreement(pairing: _Pairing) -> _Json:
    first, second = (
        {"verdict": said.verdict, "judge": said.judge, "evidence": said.evidence}
        for said in (pairing.first, pairing.second)
    )
    demand = pairing.demand
    about = {"task_id": pairing.task_id, "id": demand.id, "criterion": demand.text}
    return {**about, "evidence_type": demand.evidence_type, "first": first, "second": second}


def _on_ratings(pairs: Sequence[tuple[int | None, int | None]]) -> _Json:
    rated = [(a, b) for a, b in pairs if a is not None and b is not None]
    return {
        **_on_numbers(rated),
        "unjudged": len(pairs) - len(rated),
        "equal": _mean([a == b for a, b in rated]),
        "within_one": _mean([abs(a - b) <= 1 for a, b in rated]),
    }


def _on_numbers(pairs: Sequence[tuple[float, float]]) -> _Json:
    return {
        "n": len(pairs),
        "spearman": spearman(pairs),
        "mean_difference": _mean([a - b for a, b in pairs]),
        "mean_absolute_difference": _mean([abs(a - b) for a, b in pairs]),
    }


def _mean(values: Sequence[float]) -> float | None:
    return float(np.mean(values)) if values else None
