"""The verified route, with upstream's arithmetic and all its holes. It needs no Blender and no model."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...benchmark_data.vwe.maps import Entry, Map, distance, fixed_entries, is_number
from ...common.errors import InputError

_SAME_PLACE, _DRIFT = 0.1, 1.0
_TOLERANCE, _TOLERANCE_DEGREES = 0.5, 5
_Rule = Mapping[str, Any]
_Named = Mapping[Any, list[Entry]]


@dataclass(frozen=True)
class RuleResult:
    type: Any
    passed: bool
    reason: str


@dataclass(frozen=True)
class Changes:
    removed: list[Entry]
    added: list[Entry]
    kept: list[tuple[Entry, Entry]]


@dataclass(frozen=True)
class Verification:
    results: list[RuleResult]
    removed: list[Entry]
    """With `added`, what no rule excuses."""
    added: list[Entry]

    @property
    def is_in_scope(self) -> bool:
        return not (self.removed or self.added)

    @property
    def pass_count(self) -> int:
        return sum(each.passed for each in self.results)

    @property
    def reward(self) -> float:
        return rule_reward(self.pass_count, len(self.results), is_in_scope=self.is_in_scope)


def rule_reward(passed: int, total: int, *, is_in_scope: bool) -> float:
    return round(passed / total, 4) if total and is_in_scope else 0.0


def is_scope_checked() -> bool:
    return os.environ.get("VERIFIED_STRICT_SCOPE", "").strip().lower() not in ("0", "false", "off")


def verify(rules: Sequence[Any], initial: Map, final: Map, source: str = "The case") -> Verification:
    before, after, results = _by_name(initial), _by_name(final), []
    changes = changes_between(initial, final)
    try:
        for rule in rules:
            kind = rule.get("type")
            if any(key in rule and not _is_place(rule[key]) for key in ("expected_pos", "original_pos")):
                raise TypeError
            check = _CHECKS.get(kind) if isinstance(kind, str) else None
            results.append(
                RuleResult(kind, *(check(rule, before, after) if check else (False, "Its type is unknown.")))
            )
        _excuse(rules, changes)
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        fault = f"lacks {error}" if isinstance(error, KeyError) else "holds a value of the wrong type"
        raise InputError(f"{source}: one of its verification_criteria {fault}. Correct the case.") from None
    return Verification(results, *((changes.removed, changes.added) if is_scope_checked() else ([], [])))


def changes_between(initial: Map, final: Map) -> Changes:
    """An entry is the same one if it has the same name, within 0.1 m."""
    finals = fixed_entries(final)
    unpaired, removed, kept = _by_name(final), [], []
    for entry in fixed_entries(initial):
        if match := _take(unpaired[_name(entry)], entry.get("name"), entry["pos"], _SAME_PLACE):
            kept.append((entry, match))
        else:
            removed.append(entry)
    paired = {id(match) for _, match in kept}
    return Changes(removed, [each for each in finals if id(each) not in paired], kept)


def _proximity(rule: _Rule, before: _Named, after: _Named) -> tuple[bool, str]:
    name, pos, radius = rule["expected_element_name"], rule["expected_pos"], float(rule["acceptance_radius"])
    old = [each["pos"] for each in before[name]]
    if not (gaps := [distance(each["pos"], pos) for each in after[name] if each["pos"] not in old]):
        return False, f"There is no new {name}."
    return min(gaps) <= radius, f"The nearest new {name} is {min(gaps):.3g} m from there."


def _exact_match(rule: _Rule, before: _Named, after: _Named) -> tuple[bool, str]:
    name, pos = rule["expected_name"], rule["expected_pos"]
    if not any(each["pos"] == pos for each in before[name]):
        return False, f"The starting map has no {name} at exactly {pos}."
    if any(distance(each["pos"], pos) < _SAME_PLACE for each in after[name]):
        return False, f"A {name} is still there."
    return True, f"No {name} is within {_SAME_PLACE} m of there."


def _position_delta(rule: _Rule, _: _Named, after: _Named) -> tuple[bool, str]:
    name, pos, tolerance = rule["element_name"], rule["expected_pos"], rule.get("tolerance", _TOLERANCE)
    if not (gaps := [distance(each["pos"], pos) for each in after[name]]):
        return False, f"There is no {name}."
    return min(
        gaps
    ) <= tolerance, f"The nearest {name} is {min(gaps):.3g} m from there, and {tolerance:g} m is allowed."


def _rotation_z(rule: _Rule, _: _Named, after: _Named) -> tuple[bool, str]:
    name, pos, wanted = rule["element_name"], rule["original_pos"], _yaw(rule["expected_rotate"])
    tolerance = rule.get("tolerance_degrees", _TOLERANCE_DEGREES)
    nearest = min(after[name], key=lambda each: distance(each["pos"], pos), default=None)
    if nearest is None or distance(nearest["pos"], pos) >= _DRIFT:
        return False, f"No {name} is within {_DRIFT:g} m of there."
    if not (isinstance(rotate := nearest.get("rotate"), list) and is_number(yaw := _yaw(rotate))):
        return False, f"The {name} states no rotation."
    off = abs(yaw - wanted) % 360
    off = min(off, 360 - off)
    return off <= tolerance, f"It is turned to {yaw:g}°, which is {off:.3g}° off, and {tolerance:g}° is allowed."


_CHECKS: dict[str, Callable[[_Rule, _Named, _Named], tuple[bool, str]]] = {
    check.__name__[1:]: check for check in (_proximity, _exact_match, _position_delta, _rotation_z)
}


def _excuse(rules: Sequence[_Rule], changes: Changes) -> None:
    """Whether or not the rule passed. Moves come first, then deletions, then additions."""
    for rule in (each for each in rules if each.get("type") == "position_delta"):
        name, reach = rule["element_name"], rule.get("tolerance", _TOLERANCE) + _SAME_PLACE
        _take(changes.removed, name, rule["original_pos"], _SAME_PLACE)
        _ = _take(changes.added, name, rule["expected_pos"], reach) or _take(changes.added, name)
    for rule in (each for each in rules if each.get("type") == "exact_match"):
        for _ in range(min(int(rule.get("expected_count_removed") or 1), len(changes.removed))):
            _take(changes.removed, rule["expected_name"], rule["expected_pos"], _SAME_PLACE)
    for rule in (each for each in rules if each.get("type") == "proximity"):
        for _ in range(min(int(rule.get("expected_count") or 1), len(changes.added))):
            _take(changes.added, rule["expected_element_name"])


def _take(entries: list[Entry], name: Any, pos: Any = (), reach: float = 0) -> Entry | None:
    """Remove the nearest of that name within reach; or with no `pos`, the first."""
    gaps = [(distance(each["pos"], pos), index) for index, each in enumerate(entries) if each.get("name") == name]
    return entries.pop(min(gaps)[1]) if gaps and min(gaps)[0] <= reach else None


def _is_place(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(is_number, value))


def _yaw(rotate: Sequence[Any]) -> Any:
    return rotate[2] if len(rotate) > 2 else 0


def _name(entry: Entry) -> Any:
    return name if isinstance(name := entry.get("name"), str) else None


def _by_name(world: Map) -> dict[Any, list[Entry]]:
    named = defaultdict(list)
    for entry in fixed_entries(world):
        named[_name(entry)].append(entry)
    return named
