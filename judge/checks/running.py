"""Running checks against the evidence, and what they mean for their criterion."""

from collections.abc import Sequence

from ..verdicts import CheckResult, Verdict
from .cast import credit
from .expectation import format_value
from .measure import Absent, Measure, Unknown
from .outcome import Outcome, all_of, any_of, compare
from .schema import COUNT, OUTPUT_ROLES, Check, Condition
from .selection import Selectable, Selection

JUDGE = "checks"
_NAMES_KEPT = 50


def judge_by_checks(criterion_id: str, checks: Sequence[Check], evidence: Selectable) -> Verdict:
    return verdict_from(criterion_id, [run_check(check, evidence) for check in checks])


def verdict_from(criterion_id: str, results: list[CheckResult]) -> Verdict:
    """One failed check fails the criterion. It passes only if all pass and one of them settles it."""
    outcome = all_of(Outcome(result.verdict, result.evidence) for result in results)
    if outcome.ruling == "fail" or (outcome.ruling == "pass" and any(result.settles for result in results)):
        return Verdict(criterion_id, outcome.ruling, JUDGE, outcome.evidence, results)
    if outcome.ruling == "pass":
        left = f"Measured so far: {outcome.evidence}. The rest needs a judge." if results else "It needs a judge."
        return Verdict(criterion_id, "unjudged", None, left, results)
    return Verdict(criterion_id, "unjudged", None, outcome.evidence, results)


def run_check(check: Check, evidence: Selectable) -> CheckResult:
    played = credit(check.roles, evidence.cast)
    if check.when is not None and (precondition := _test(check.when, evidence)[0]).ruling != "pass":
        line = f"the check does not apply, as {precondition.evidence}"
        return CheckResult("unjudged", line + played, [], check.settles)
    outcome, objects = _test(check, evidence)
    line = f"{check.note} ({outcome.evidence})" if check.note else outcome.evidence
    return CheckResult(outcome.ruling, line + played, objects, check.settles)


def _test(condition: Condition, evidence: Selectable) -> tuple[Outcome, list[str]]:
    selector = condition.of
    if selector.role == "scene":
        return _about("scene", compare(evidence.facts, condition.expectations, selector.measures)), []
    selections = evidence.select(selector)
    if isinstance(selections, Unknown):
        return Outcome("unjudged", selections.reason), []
    outcomes = [_test_selection(condition, selection, evidence) for selection in selections]
    items = [] if selector.role in OUTPUT_ROLES else selections[0].items[:_NAMES_KEPT]
    parts = [part for item in items for part in item.thing.parts[: _NAMES_KEPT if selector.plays else 1]]
    objects = list(dict.fromkeys(part.name for part in parts))[:_NAMES_KEPT]
    return _agreed(selections, outcomes), objects


def _agreed(selections: Sequence[Selection], outcomes: Sequence[Outcome]) -> Outcome:
    first = outcomes[0]
    for selection, other in zip(selections, outcomes, strict=True):
        if other.ruling != first.ruling:
            reading = selection.reading if selection.reading is not selections[0].reading else None
            doubt = f"taken as {reading.reading}" if reading else "with parts that may belong"
            return Outcome(
                "unjudged", f"it is not clear what is meant: {first.evidence}; but {doubt}, {other.evidence}"
            )
    return first


def _test_selection(condition: Condition, selection: Selection, evidence: Selectable) -> Outcome:
    expectations = dict(condition.expectations)
    label, outcomes = _label(condition), []
    if count := expectations.pop(COUNT, None):
        outcomes.append(_about(label, compare(selection.items, {COUNT: count}, {COUNT: Measure(len)})))
    if not expectations:
        return outcomes[0]
    measures = condition.of.measures
    if not selection.items:
        outcomes.append(
            Outcome("fail" if isinstance(selection.if_empty, Absent) else "unjudged", selection.if_empty.reason)
        )
    elif condition.each or condition.of.role in OUTPUT_ROLES:
        # Drafts and previews may lie beside the final file, so one file that meets everything is enough.
        combine = all_of if condition.each else any_of
        outcomes.append(
            combine(_about(item.name, compare(item.thing, expectations, measures)) for item in selection.items)
        )
    else:
        parts = [part for item in selection.items for part in item.thing.parts]
        subject = selection.reading if selection.is_whole_subject else None
        if subject is None and len(selection.items) == 1 and not condition.of.plays:
            label = selection.items[0].name
        outcomes.append(
            _about(label, compare(evidence.group(parts, subject, condition.at_height), expectations, measures))
        )
    return all_of(outcomes)


def _label(condition: Condition) -> str:
    selector = condition.of
    names = " or ".join((*selector.name, *selector.material, *selector.collection, *selector.type))
    label = selector.plays or names or selector.role
    if condition.at_height is not None:
        return f"{label} at {format_value(condition.at_height, 'm')}"
    if selector.filters:
        traits = (f"{name.replace('_', ' ')} {expected.wording}" for name, expected in selector.filters.items())
        return f"{'parts' if label == 'subject' else label} with {' and '.join(traits)}"
    return label


def _about(label: str, outcome: Outcome) -> Outcome:
    return Outcome(outcome.ruling, f"{label}: {outcome.evidence.replace('; ', ', ')}")
