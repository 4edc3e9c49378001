"""A map is `{group: {subgroup: [entry]}}`, in metres, with Z up and left-handed. It is kept as the JSON that it is."""

import json
import math
from collections.abc import Iterator
from typing import Any

from ...common.errors import InputError

Entry = dict[str, Any]
Map = dict[str, Any]
Vec3 = tuple[float, float, float]

HEADER = "地图信息"
MOST_ENTRIES, MOST_INSTANCES, FARTHEST = 20_000, 5_000, 1e6


def lists_of(world: Map) -> Iterator[list[Any]]:
    for group in world.values():
        yield from (each for each in group.values() if isinstance(each, list)) if isinstance(group, dict) else ()


def entries_of(world: Map) -> list[Entry]:
    return [entry for listed in lists_of(without_header(world)) for entry in listed if isinstance(entry, dict)]


def fixed_entries(world: Map) -> list[Entry]:
    """Those that the verifiers see."""
    return [
        each for each in entries_of(world) if isinstance(pos := each.get("pos"), list) and pos and not is_nested(pos)
    ]


def without_header(world: Map) -> Map:
    return {name: group for name, group in world.items() if name != HEADER}


def is_nested(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list)


def type_id_of(entry: Entry) -> str:
    """Empty if it has none that upstream would take."""
    return next((str(entry[key]) for key in ("type_id", "typeId") if entry.get(key)), "")


def is_vector(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 3 and all(map(is_number, value))


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= FARTHEST


def fault_of(entry: Any) -> str:
    """Why it cannot be placed, or nothing."""
    if not isinstance(entry, dict):
        return "is not a JSON object"
    if not (isinstance(name := entry.get("name"), str) and name.strip()):
        return "has no name"
    if "num" in entry:
        return _scatter_fault(entry)
    size = entry["Extend"][0] if is_nested(entry.get("Extend")) else entry.get("Extend")
    vectors = {"pos": entry.get("pos"), "Extend": size} | (
        {} if entry.get("rotate") is None else {"rotate": entry["rotate"]}
    )
    return next((f"needs three finite numbers as {key}" for key, value in vectors.items() if not is_vector(value)), "")


def _scatter_fault(entry: Entry) -> str:
    for key in ("pos", "Extend", *["Interval"] * ("Interval" in entry)):
        if not (isinstance(pair := entry.get(key), list) and len(pair) == 2 and all(map(is_vector, pair))):
            return f"is a scatter, and needs two rows of three finite numbers as {key}"
    is_count = is_number(entry["num"]) and entry["num"] in range(MOST_INSTANCES + 1)
    return "" if is_count else f"needs a whole number up to {MOST_INSTANCES:,} as num"


def checked_map(value: Any, source: str) -> Map:
    """Its entries may still be faulty: upstream's tools store whatever they are given."""
    if not isinstance(value, dict) or not all(isinstance(each, dict) for each in without_header(value).values()):
        raise InputError(f'{source}: is no map. Write {{"group": {{"subgroup": [entries]}}}}.')
    if (count := len(entries_of(value))) > MOST_ENTRIES:
        raise InputError(f"{source}: has {count:,} entries, and the limit is {MOST_ENTRIES:,}. Use scatter entries.")
    return value


def in_brief(entry: Any) -> str:
    """For a message."""
    shown = {key: entry[key] for key in ("name", "pos", "Extend") if key in entry} if isinstance(entry, dict) else entry
    return json.dumps(shown, ensure_ascii=False)[:300]


def distance(first: Any, second: Any) -> float:
    """On the axes that both have, and rounded as upstream's is: a last digit can decide a verdict."""
    try:
        return math.sqrt(sum((a - b) ** 2 for a, b in zip(first, second, strict=False)))
    except (TypeError, OverflowError):
        return math.inf
