"""Whether things stay inside each other, or pass through."""

from collections.abc import Iterator

import numpy as np
from mathutils import Vector

from ..kinds import is_a, names_of
from ..recording import Recording
from ..solids import LEAST_DEPTH, Array, Mesh, Solid, Surroundings, unit
from ..watchers import Skin
from .measured import Measured, judged
from .suspects import box_depths, suspects

_FRAMES = 3
"""A sound solver may let a body sink in for a frame or two."""
_MOST_FAULTS, _MOST_PROBES = 20, 300
_LEAKING = 0.1


def interpenetration(recording: Recording) -> Iterator[Measured]:
    movers, solids = recording.movers, recording.everything.solids
    indices = np.arange(len(recording.frames))[_FRAMES - 1 :: _FRAMES]
    faults: set[tuple[int, int]] = set()
    cleared: dict[tuple[int, int], Array] = {}
    for first, second, index in suspects(solids, len(movers), indices) if movers else ():
        one, other, pair = solids[first], solids[second], (first, second)
        if pair in faults or len(faults) >= _MOST_FAULTS:
            continue
        poses = np.array([each.poses[each.at(index)] for each in (one, other)])
        if pair in cleared and np.abs(cleared[pair] - poses).max() < 1e-3:
            continue
        if not _cut_into(one, other, index):
            cleared[pair] = poses
        elif _is_by_design(one, other, recording):
            faults.add(pair)
        elif (start := _start_of_overlap(one, other, index, len(recording.frames))) is not None:
            faults.add(pair)
            depth = _depth(one, other, start + 1)
            yield judged(
                False,
                one.name,
                start,
                depth,
                "m",
                f"is {depth * 1000:.0f} mm into {other.name}, for {_FRAMES} frames or more",
            )
    for skin in (
        each
        for each in recording.skins
        if each.has_points and any(s.obj == each.obj and s.kind in ("cloth", "soft body") for s in recording.solvers)
    ):
        yield _sunk_skin(skin, recording)
    if movers and len(solids) > 1:
        yield judged(True, movers[0].name, len(recording.frames) - 1, 0, "m", "stays clear of the others")


def _cut_into(one: Solid, other: Solid, index: int) -> bool:
    """The overlap survives both being shrunk. An open mesh cannot be, so it is moved away instead."""
    if not (len(one.mesh.triangles) and len(other.mesh.triangles)):
        return False
    allowed = min(one.allowance, other.allowance)
    # What stands still may be a whole terrain. Two shares differ, as faces in one plane do not count as crossing.
    shrinks = [each.moves and each.mesh.is_closed for each in (one, other)]
    shares = (0.45, 0.55) if all(shrinks) else shrinks
    mine, theirs = (
        each.placed(index, -share * min(allowed, each.halves[0].min()))
        for each, share in zip((one, other), shares, strict=True)
    )
    if not mine.tree.overlap(theirs.tree):
        return _is_swallowed(one, other, index) or _is_swallowed(other, one, index)
    ways = (
        np.array([0, 0, 1]),
        np.array([0, 0, -1]),
        unit(one.centres[one.at(index)] - other.centres[other.at(index)]),
    )
    is_thin = not any(shrinks) or min(each.halves[0].min() for each in (one, other) if each.moves) < allowed
    return not is_thin or all(
        Mesh(mine.points + way * allowed, mine.triangles).tree.overlap(theirs.tree) for way in ways
    )


def _is_swallowed(inner: Solid, outer: Solid, index: int) -> bool:
    """What has been within a much larger thing from the start is in a room, a tank or a jar."""
    if (
        inner.size > outer.size
        or not outer.placed(index).encloses(inner.placed(index).points[0])
        or is_a("liquid", names_of(outer.obj))
    ):
        return False
    return outer.size < 4 * inner.size or not outer.placed(0).encloses(inner.placed(0).points[0])


def _is_by_design(one: Solid, other: Solid, recording: Recording) -> bool:
    """Parts of one thing, and keyed things that are set into each other, as a shaft is into its bearing."""
    if {one.name, other.name} <= recording.jointed or _root_of(one) == _root_of(other):
        return True
    is_wet = any(is_a("liquid", names_of(each.obj)) for each in (one, other))
    return is_wet or (not (one.is_simulated or other.is_simulated) and _cut_into(one, other, 0))


def _root_of(solid: Solid) -> str:
    obj = solid.obj
    while obj.parent:
        obj = obj.parent
    return str(obj.name)


def _start_of_overlap(one: Solid, other: Solid, index: int, count: int) -> int | None:
    start, end = index, index + 1
    while start > max(index - _FRAMES, 0) and _cut_into(one, other, start - 1):
        start -= 1
    while end - start < _FRAMES and end < count and _cut_into(one, other, end):
        end += 1
    return start if end - start >= _FRAMES else None


def _depth(one: Solid, other: Solid, index: int) -> float:
    """As far as their boxes tell, or the points of the smaller where those tell of less."""
    axes, halves = (
        np.array([[getattr(each, name)[each.at(index)]] for each in (one, other)]) for name in ("axes", "halves")
    )
    apart = (other.centres[other.at(index)] - one.centres[one.at(index)])[None]
    by_boxes = float(box_depths(apart, axes, halves)[0])
    small, large = sorted((one, other), key=lambda each: each.size)
    points = small.placed(index).points
    by_points = _depths_in(large.placed(index), points[:: len(points) // _MOST_PROBES + 1]).max(initial=0)
    return min(by_boxes, by_points) if by_points > LEAST_DEPTH else by_boxes


def _depths_in(mesh: Mesh, points: Array) -> Array:
    return np.array([mesh.tree.find_nearest(Vector(point))[3] if mesh.encloses(point) else 0 for point in points])


def _sunk_skin(skin: Skin, recording: Recording) -> Measured:
    """A soft thing's points, within a solid that they were not in at the start."""
    indices = [index for index in recording.frustums if index >= _FRAMES]
    for index in indices if np.isfinite(skin.points).all() else ():
        points = skin.points[index, :: skin.points.shape[1] // _MOST_PROBES + 1]
        for solid in recording.everything.near(
            index, (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0) / 2
        ):
            then = [
                _depths_in(solid.placed(n), skin.points[n, :: skin.points.shape[1] // _MOST_PROBES + 1])
                for n in (index, index - 2, 0)
            ]
            if (depth := (np.minimum(then[0], then[1]) * (then[2] == 0)).max()) > max(solid.allowance, 0.01):
                return judged(
                    False,
                    skin.obj.name,
                    index - 2,
                    depth,
                    "m",
                    f"is {depth * 1000:.0f} mm into {solid.name}, for {_FRAMES} frames or more",
                )
    return judged(True, skin.obj.name, len(recording.frames) - 1, 0, "m", "stays out of the solids")


def tunnelling(recording: Recording) -> Iterator[Measured]:
    """The middle of a body or a soft thing, or a fair share of a swarm, crosses a surface that stands still."""
    walls = Surroundings([each for each in recording.fixed.solids if not is_a("liquid", names_of(each.obj))])
    if not walls.solids:
        return
    for solid in (each for each in recording.movers if each.is_simulated or (each.moves and not each.obj.parent)):
        crossings = _crossings(walls, solid.centres[:-1], solid.centres[1:], np.arange(1, len(solid.centres)))
        lasting = (each for each in crossings if _stays_beyond(solid.centres, each[0], each[1]))
        found = next((each for each in lasting if solid.is_simulated or not _cut_into(solid, each[1], 0)), None)
        is_hollow = (
            found
            and solid.mesh.is_closed
            and solid.halves[0].min() > 0.01
            and not solid.mesh.encloses(solid.box.mean(axis=0))
        )
        if found and not (is_hollow and found[1].size < 2 * solid.size):  # a ring may drop over a peg
            yield judged(
                False,
                solid.name,
                found[0],
                found[2] * recording.fps,
                "m/s",
                f"passes into {found[1].name} at {found[2] * recording.fps:.3g} m/s",
            )
        else:
            yield judged(True, solid.name, len(solid.centres) - 1, 0, "m/s", "passes through nothing")
    colliders = Surroundings([each for each in walls.solids if _stops_particles(each)])
    for swarm in (each for each in recording.swarms if each.system is not None and each.moves and colliders.solids):
        track = np.array(list(swarm.places.values()))
        track = track[:, :: track.shape[1] // 150 + 1]
        leaks = [
            next(_leaks(colliders, track[:, n]), None) for n in range(track.shape[1]) if np.isfinite(track[:, n]).any()
        ]
        share, first = (
            np.mean([bool(each) for each in leaks]),
            min(filter(None, leaks), key=lambda each: each[0], default=None),
        )
        message = (
            f"loses {share:.0%} of its particles through {first[1].name}"
            if first
            else "keeps its particles out of the colliders"
        )
        yield judged(share <= _LEAKING, swarm.obj.name, first[0] if first else 0, share, "share", message)


def _stops_particles(solid: Solid) -> bool:
    return any(each.type == "COLLISION" for each in solid.obj.modifiers) and not solid.obj.collision.use_particle_kill


def _leaks(walls: Surroundings, track: Array) -> Iterator[tuple[int, Solid, float]]:
    crossings = _crossings(walls, track[:-1], track[1:], np.arange(1, len(track)))
    return (each for each in crossings if _stays_beyond(track, each[0], each[1]))


def _crossings(walls: Surroundings, starts: Array, ends: Array, indices: Array) -> Iterator[tuple[int, Solid, float]]:
    """The frame's index, the wall, and the length of the step."""
    centres, reaches = walls.bounds(0)
    middles, halves = (starts + ends) / 2, np.abs(ends - starts) / 2
    is_near = (np.abs(middles[:, None] - centres) <= halves[:, None] + reaches + 1e-4).all(axis=2).any(axis=1)
    for step in np.flatnonzero(is_near & (halves.max(axis=1) > 1e-4)):
        if hit := walls.first_hit(0, starts[step], ends[step]):
            yield int(indices[step]), hit[0], float(np.linalg.norm(ends[step] - starts[step]))


def _stays_beyond(track: Array, index: int, wall: Solid) -> bool:
    """A thin thing may dip through for a frame, and a step may cut a corner."""
    later = track[min(index + _FRAMES, len(track) - 1)]
    later = later if np.isfinite(later).all() else track[index]
    hit = wall.placed(0).tree.ray_cast(
        Vector(track[index - 1]), Vector(later - track[index - 1]), float(np.linalg.norm(later - track[index - 1]))
    )
    nearest = wall.placed(0).tree.find_nearest(Vector(later))[3]
    return hit[0] is not None and nearest > LEAST_DEPTH
