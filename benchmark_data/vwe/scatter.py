"""The instances of a scatter entry: from the case's cache, or else placed afresh, seeded by the entry."""

import hashlib
import json
import math
import random
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .maps import Entry, fault_of

Cache = Mapping[str, list[Entry]]

_CANDIDATES = 20
_FRUITLESS, _ATTEMPTS, _MOST_ATTEMPTS = 50, 150, 6_000
_SHRINK, _LEAST_GAP = 0.7, 0.3


def cache_key(entry: Entry) -> str:
    return hashlib.md5(_as_text(entry).encode("utf-8", "replace"), usedforsecurity=False).hexdigest()


def instances_of(entry: Entry, cache: Cache, *, by_count: bool, key_first: bool) -> list[Entry]:
    """`by_count` takes any cached list of the same name and length, as upstream does even after the entry has moved."""
    keyed = cache.get(cache_key(entry))
    alike = (
        each for each in cache.values() if each and each[0].get("name") == entry["name"] and len(each) == entry["num"]
    )
    counted = next(alike, None) if by_count else None
    found = (keyed or counted) if key_first else (counted or keyed)
    return [each for each in found if not fault_of(each) and "num" not in each] if found else _placed(_as_text(entry))


def shift_between(old: Entry, new: Entry) -> list[float] | None:
    """How far it has moved, if nothing else about it has changed."""
    low, high = ([b - a for a, b in zip(*corners, strict=True)] for corners in zip(old["pos"], new["pos"], strict=True))
    return low if math.dist(low, high) < 1e-6 and _as_text(old | {"pos": new["pos"]}) == _as_text(new) else None


def _as_text(entry: Entry) -> str:
    stated = {key: entry.get(key) for key in ("name", "pos", "Extend", "Interval", "num")}
    return json.dumps(stated, sort_keys=True, ensure_ascii=False)


@lru_cache(maxsize=512)
def _placed(text: str) -> list[Entry]:
    """Upstream's best-candidate sampling. A count of attempts stands in for its time limit, which would not repeat."""
    entry, chance = json.loads(text), random.Random(text)
    (low, high), sizes, gaps = entry["pos"], entry["Extend"], entry["Interval"] or [[0, 0], [0, 0]]
    count, factor, fruitless = int(entry["num"]), 1.0, 0
    reach = max(*(row[axis] for row in sizes for axis in (0, 1))) + max(*gaps[0][:2], *gaps[1][:2])
    field = _Field(max(reach, math.sqrt(abs((high[0] - low[0]) * (high[1] - low[1])) / max(count, 1)), 0.01))
    for _ in range(min(_ATTEMPTS * count, _MOST_ATTEMPTS + count)):
        if len(field.placed) >= count:
            break
        drawn = (_draw(entry, chance) for _ in range(_CANDIDATES if field.placed else 1))
        best = max((each for each in drawn if _is_within(each, low, high)), key=field.clearance, default=None)
        gap = [factor * chance.uniform(gaps[0][axis], gaps[1][axis]) for axis in (0, 1)]
        if best and not field.crowds(best, gap):
            field.add(best)
            fruitless = 0
        elif (fruitless := fruitless + 1) > _FRUITLESS * count and factor > _LEAST_GAP:
            factor, fruitless = factor * _SHRINK, 0
    return field.placed


def _draw(entry: Entry, chance: random.Random) -> Entry:
    size = [round(chance.uniform(*pair), 3) for pair in zip(*entry["Extend"], strict=True)]
    x, y, _ = (round(chance.uniform(*pair), 3) for pair in zip(*entry["pos"], strict=True))
    return {"name": entry["name"], "pos": [x, y, entry["pos"][0][2]], "Extend": size}


def _is_within(instance: Entry, low: Any, high: Any) -> bool:
    pos, size = instance["pos"], instance["Extend"]
    return all(low[axis] <= pos[axis] - size[axis] / 2 and pos[axis] + size[axis] / 2 <= high[axis] for axis in (0, 1))


class _Field:
    """What has been placed, in cells so wide that only the eight around one can matter."""

    def __init__(self, cell: float) -> None:
        self.placed: list[Entry] = []
        self._cell = cell
        self._cells: dict[tuple[int, int], list[Entry]] = defaultdict(list)

    def add(self, instance: Entry) -> None:
        self.placed.append(instance)
        self._cells[self._cell_of(instance)].append(instance)

    def clearance(self, instance: Entry) -> float:
        return min((math.dist(instance["pos"], each["pos"]) for each in self._near(instance)), default=math.inf)

    def crowds(self, new: Entry, gap: list[float]) -> bool:
        return any(
            all(abs(new["pos"][n] - old["pos"][n]) < (new["Extend"][n] + old["Extend"][n]) / 2 + gap[n] for n in (0, 1))
            for old in self._near(new)
        )

    def _cell_of(self, instance: Entry) -> tuple[int, int]:
        return int(instance["pos"][0] // self._cell), int(instance["pos"][1] // self._cell)

    def _near(self, instance: Entry) -> list[Entry]:
        x, y = self._cell_of(instance)
        return [each for dx in (-1, 0, 1) for dy in (-1, 0, 1) for each in self._cells.get((x + dx, y + dy), ())]
