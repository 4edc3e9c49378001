"""Our own score, as the paper has none: half measured, and half a model's."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from ...benchmark_data.motion_checks import CHECKS
from ..result import JudgedCriterion, Result
from ..verdicts import Rating
from .marks import HIGHEST, MEANINGS

_FROZEN = 0.0005


def is_frozen(criteria: Sequence[JudgedCriterion], metrics: Mapping[str, float]) -> bool:
    """Nothing in the scene changes, or nothing in its clip."""
    return metrics.get("change", 1) < _FROZEN or any(
        (each.id, each.verdict) == ("changes", "fail") for each in criteria
    )


def standing(
    criteria: Sequence[JudgedCriterion], ratings: Sequence[Rating], metrics: Mapping[str, float]
) -> dict[str, Any]:
    checks = [
        100 * fmean(each.verdict in passing for each in criteria) for passing in (("pass",), ("pass", "unjudged"))
    ]
    marks = [fmean(end if each.score is None else each.score for each in ratings) for end in (0, HIGHEST)]
    low, high = (
        (0.0, 0.0)
        if is_frozen(criteria, metrics)
        else (round((a + b) / 2, 4) for a, b in zip(checks, marks, strict=True))
    )
    halves = {
        name: ends[0] if ends[0] == ends[1] else None
        for name, ends in (("rubric_score", checks), ("dimension_score", marks))
    }
    scores = {"score": low if low == high else None, "score_min": low, "score_max": high}
    return {"status": "scored" if low == high else "partial", "ok": low == high, **scores, **halves}


def summarise(count: int, results: Sequence[Result]) -> dict[str, float | None]:
    """Means over all `count` clips, and so None while one is unknown. A submission that failed is a failure."""
    failures = [
        each.status == "failed" or any(c.verdict == "fail" and CHECKS[c.id].is_physics for c in each.criteria)
        for each in results
        if each.status != "error"
    ]
    played = [each for each in results if each.status != "failed"]
    figures: dict[str, list[Any]] = {
        name: [r.score for each in played for r in each.dimensions if r.id == name] for name in MEANINGS
    }
    figures |= {name: [each.metrics.get(name) for each in played] for name in ("temporal_flickering", "motion")}
    wanted = count - (len(results) - len(played))
    means = {
        name: round(fmean(some), 4) if some and len(some) == wanted and None not in some else None
        for name, some in figures.items()
    }
    return {"failure_rate": round(100 * fmean(failures), 4) if len(failures) == count else None, **means}
