"""Comparing what was measured with what was expected, in three-valued logic."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..verdicts import Ruling
from .expectation import Expectation, format_value
from .measure import Absent, Measure, Several, Unknown

_BROKEN = Unknown("the file holds a number that is not one")


@dataclass(frozen=True)
class Outcome:
    ruling: Ruling
    evidence: str


def compare(thing: Any, expectations: Mapping[str, Expectation], measures: Mapping[str, Measure]) -> Outcome:
    """Whether one thing meets all the expectations."""
    return all_of(
        _compare_value(name, measures[name].read(thing), expectation, measures[name].unit)
        for name, expectation in expectations.items()
    )


def all_of(outcomes: Iterable[Outcome]) -> Outcome:
    """One failure is enough, whatever else is unknown. The evidence is that of the deciding outcomes."""
    return _first_kind(list(outcomes), ("fail", "unjudged", "pass"))


def any_of(outcomes: Iterable[Outcome]) -> Outcome:
    return _first_kind(list(outcomes), ("pass", "unjudged", "fail"))


def _first_kind(outcomes: Sequence[Outcome], order: Sequence[Ruling]) -> Outcome:
    ruling = min((outcome.ruling for outcome in outcomes), key=order.index, default=order[-1])
    lines = list(dict.fromkeys(outcome.evidence for outcome in outcomes if outcome.ruling == ruling))
    more = f"; and {len(lines) - 8} more" if len(lines) > 8 else ""
    return Outcome(ruling, "; ".join(filter(None, lines[:8])) + more)


def _compare_value(name: str, value: Any, expectation: Expectation, unit: str) -> Outcome:
    values = value.values if isinstance(value, Several) else [("", value)]
    values = [(owner, _BROKEN if isinstance(item, float) and math.isnan(item) else item) for owner, item in values]
    rulings = [_rule(item, expectation) for _, item in values]
    ruling = all_of(Outcome(each, "") for each in rulings).ruling
    deciding = [pair for pair, each in zip(values, rulings, strict=True) if each == ruling]
    if ruling == "pass":
        return Outcome(ruling, f"{name} = {_summarise([item for _, item in values], unit)}")
    owner, item = deciding[0]
    others = f" and {len(deciding) - 1} more" if len(deciding) > 1 else ""
    label = f"{name} of {owner}{others}" if owner and len(values) > 1 else name
    if isinstance(item, Unknown):
        return Outcome(ruling, f"{label} is unknown: {item.reason}")
    found = f"= none, as {item.reason}" if isinstance(item, Absent) else f"= {format_value(item, unit)}"
    return Outcome(ruling, f"{label} {found} (expected {expectation.wording})")


def _rule(value: Any, expectation: Expectation) -> Ruling:
    if isinstance(value, Unknown):
        return "unjudged"
    return "pass" if not isinstance(value, Absent) and expectation.is_met_by(value) else "fail"


def _summarise(values: list[Any], unit: str) -> str:
    is_numeric = all(isinstance(value, int | float) and not isinstance(value, bool) for value in values)
    shown = dict.fromkeys(format_value(value, unit) for value in ((min(values), max(values)) if is_numeric else values))
    return (" to " if is_numeric else ", ").join(shown)
