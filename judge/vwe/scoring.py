"""From verdicts to upstream's reward, and to its Pass@1."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...benchmark_data.task import Task
from ...benchmark_data.vwe.cases import SCOPE, Route, family_of, route_of, sub_type_of
from ..result import Result
from ..verdicts import Ruling
from .rules import rule_reward

_PERFECT = 99.9
_CONSOLATION = 0.2


def standing(route: Route, verdicts: Mapping[str, Ruling]) -> dict[str, Any]:
    """A result's status and scores. One failure can settle a reward while other criteria are still open."""
    low, high = (
        round(100 * _reward(route, {key: each in passing for key, each in verdicts.items()}), 2)
        for passing in (("pass",), ("pass", "unjudged"))
    )
    status, score = ("scored", low) if low == high else ("partial", None)
    return {"status": status, "ok": low == high, "score": score, "score_min": low, "score_max": high}


def _reward(route: Route, passed: Mapping[str, bool]) -> float:
    if route == "verified":
        rules = [each for key, each in passed.items() if key != SCOPE]
        return rule_reward(sum(rules), len(rules), is_in_scope=passed[SCOPE])
    if all(passed.values()):
        return 1.0
    return _CONSOLATION * sum(passed.values()) / len(passed) if route == "generate" else 0.0


def is_pass(result: Result | None) -> bool | None:
    """None while it could go either way."""
    if result is None or result.score_min is None or result.score_max is None:
        return None
    return True if result.score_min >= _PERFECT else None if result.score_max >= _PERFECT else False


def pass_at_1(tasks: Mapping[str, Task], results: Mapping[str, Result]) -> dict[str, Any]:
    """In percent of all cases, crashed ones included."""

    def rate(names: Sequence[str]) -> dict[str, Any]:
        passes = [is_pass(results.get(name)) for name in names]
        low, high = (100 * count / len(names) for count in (passes.count(True), len(names) - passes.count(False)))
        return {"cases": len(names), "passed": passes.count(True), "rate": low if low == high else None} | {
            "rate_min": low,
            "rate_max": high,
        }

    rates: dict[str, Any] = {"overall": rate(list(tasks))}
    for key, label_of in {"by_family": family_of, "by_route": route_of, "by_sub_type": sub_type_of}.items():
        labels = {name: label_of(task.rubric) for name, task in tasks.items()}
        rates[key] = {label: rate([n for n in labels if labels[n] == label]) for label in sorted(set(labels.values()))}
    return rates
