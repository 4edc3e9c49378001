"""A split into training and validation that keeps each starting world on one side."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping

from ...benchmark_data.vwe.maps import Map, entries_of


def seeds_of(starts: Mapping[str, Map]) -> dict[str, str]:
    """For each task, the one that stands for its world. Two worlds are one if most of either's entries are in both."""
    leader, sizes = {task_id: task_id for task_id in starts}, dict[str, int]()
    holders: dict[str, list[str]] = defaultdict(list)
    first_with: dict[frozenset[str], str] = {}

    def find(task_id: str) -> str:
        while leader[task_id] != task_id:
            task_id = leader[task_id]
        return task_id

    for task_id, start in sorted(starts.items()):
        entries = frozenset(repr((each.get("name"), each.get("pos"))) for each in entries_of(start))
        if entries and first_with.setdefault(entries, task_id) != task_id:
            leader[task_id] = first_with[entries]
            continue
        sizes[task_id] = len(entries)
        for other, shared in Counter(other for entry in entries for other in holders[entry]).items():
            if 2 * shared > min(sizes[other], len(entries)):
                first, second = sorted((find(other), find(task_id)))
                leader[second] = first
        for entry in entries:
            holders[entry].append(task_id)
    return {task_id: find(task_id) for task_id in starts}


def held_out(counts: Mapping[str, int], share: float, seed: int) -> set[str]:
    """Whole worlds, with as near that share of the rows as they allow: at least one, but never all."""
    worlds, wanted, chosen = sorted(counts), share * sum(counts.values()), list[str]()
    random.Random(seed).shuffle(worlds)
    taken = 0
    for world in worlds:
        if taken + counts[world] / 2 <= wanted:
            chosen.append(world)
            taken += counts[world]
    return set((chosen or [min(worlds, key=counts.__getitem__)] * (share > 0))[: len(worlds) - 1])
