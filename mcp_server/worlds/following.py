"""The map after an artist's edits by hand. Whatever they have not touched stays exactly as it was."""

import math
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from ...benchmark_data.rotations import degrees_between, quaternion_of
from ...benchmark_data.vwe.maps import Entry, entries_of, is_number, lists_of
from ...benchmark_data.vwe.scatter import cache_key
from ...benchmark_data.vwe.world import Actor, World
from ...bridge.worlds import Placement
from ...judge.vwe.staging import Stage

_DECIMALS, _LEAST_TURN = 3, 0.01


def follow(stage: Stage, placements: Sequence[Placement]) -> World:
    found = defaultdict(list)
    for placement in placements:
        found[placement.key].append(placement)
    standing: dict[int, list[Entry]] = {id(actor.entry): [] for actor in stage.actors}
    shown = defaultdict(list)
    for actor, expected in zip(stage.actors, stage.placements, strict=True):
        nearest_first = sorted(found[actor.key], key=lambda each: math.dist(each.location, expected.location))
        standing[id(actor.entry)] += [_as_it_stands(stage, actor, expected, each) for each in nearest_first]
        shown[id(actor.entry)].append(actor.instance)
    world, scatters = deepcopy(stage.world.map), stage.world.scatters
    originals = dict(zip(map(id, entries_of(world)), map(id, entries_of(stage.world.map)), strict=True))
    for listed in lists_of(world):
        kept: list[Entry] = []
        copies: list[Entry] = []
        for entry in listed:
            if (now := standing.get(original := originals.get(id(entry), 0))) is None or now == shown[original]:
                kept.append(entry)
            elif "num" in entry:
                copies += [_alone(entry, each) for each in now if "rotate" in each]  # a scatter has no rotations
                if instances := [each for each in now if "rotate" not in each]:
                    kept.append(scatter := _around(entry, instances))
                    scatters = {cache_key(scatter): instances} | {
                        k: v for k, v in scatters.items() if k != cache_key(scatter)
                    }
            else:
                kept += now[:1]
                copies += now[1:]
        listed[:] = kept + copies
    return replace(stage.world, map=world, scatters=scatters)


def _as_it_stands(stage: Stage, actor: Actor, expected: Placement, now: Placement) -> Entry:
    entry, (x, y, z) = deepcopy(actor.instance), now.location
    scaled = [abs(scale) * side / 100 for scale, side in zip(now.scale, actor.template["box"], strict=True)]
    flat = [
        size if not side else new for size, side, new in zip(actor.size, actor.template["box"], scaled, strict=True)
    ]
    if (size := _updated(actor.size, flat)) != actor.size:
        entry["Extend"] = size
    entry["pos"] = _updated(entry["pos"], [x, -y, z - stage.lift_of(actor, now.scale[2])])
    before, after = (
        [sign * math.degrees(each) for sign, each in zip((-1, 1, -1), p.rotation, strict=True)] for p in (expected, now)
    )
    if all(map(is_number, after)) and degrees_between(quaternion_of(before), quaternion_of(after)) > _LEAST_TURN:
        entry["rotate"] = [round(each, 2) + 0 for each in after]
    return entry


def _updated(old: Sequence[float], new: Sequence[float]) -> list[float]:
    """Blender keeps seven figures, so what differs by less has not changed. NaN is no place, and is not followed."""
    pairs = zip(old, new, strict=True)
    return [
        a if not is_number(b) or math.isclose(a, b, rel_tol=2e-6, abs_tol=1e-4) else round(b, _DECIMALS) + 0
        for a, b in pairs
    ]


def _around(scatter: Entry, instances: Sequence[Entry]) -> Entry:
    axes = list(zip(*scatter["pos"], *(each["pos"] for each in instances), strict=True))
    return scatter | {"pos": [list(map(min, axes)), list(map(max, axes))], "num": len(instances)}


def _alone(scatter: Entry, instance: Entry) -> Entry:
    return {key: value for key, value in scatter.items() if key not in ("num", "Interval")} | instance
