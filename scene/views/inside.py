"""Finding rooms, and views from within them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np

from ..geometry.bodies import box_gaps, corners, diagonals, enclose, point_gaps, sizes
from ..geometry.shape import Array
from .location import Location, Shot, Target
from .pose import UP, Pose, axes_from
from .sight import Hits

_DOWN = -UP
_AROUND = np.array([axes_from(azimuth, 0)[2] for azimuth in range(5, 360, 15)])
_GRID = 11
_MOST_LEVELS = 8
_MOST_SPOTS = 40
_LOWEST_ROOM_M = 1.8
_ENCLOSED = 0.7
_LENS, _PITCH = 18.0, 15.0

_Cells = set[tuple[int, ...]]
"""The cubes of a coarse grid that a view sees into."""


@dataclass(frozen=True, eq=False)
class Spot:
    """A place to stand within walls."""

    eye: Array
    floor: float
    headroom: float
    roofed: bool


def find_spots(location: Location, furnishings: int) -> list[Spot]:
    """Places in rooms that are tall enough for a person, from which that many furnishings can be seen."""
    low, high = _site(location)
    if (high[2] - low[2]) * location.metres_per_unit < _LOWEST_ROOM_M:
        return []
    steps = (np.arange(_GRID) + 0.5) / _GRID
    spots = []
    for across in product(steps, steps):
        ceiling, roofed = high[2] + 1e-3 * (high[2] - low[2]), False
        x, y = low[:2] + (high - low)[:2] * across
        for _ in range(_MOST_LEVELS):
            below = location.sight.cast(np.array([x, y, ceiling]), _DOWN)
            if not below.found[0]:
                break
            floor = below.points[0, 2]
            if abs(below.normals[0, 2]) > 0.95:
                eye = np.array([x, y, floor + _eye_height(ceiling - floor, location.metres_per_unit)])
                spots.append(Spot(eye, floor, ceiling - floor, roofed))
            ceiling, roofed = floor - 1e-4 * (high[2] - low[2]), True
    spots = [spot for spot in spots if _has_elbow_room(location, spot)]
    spots = [spot for spot in spots if _is_in_a_room(location, spot, _ENCLOSED, furnishings)]
    if any(spot.roofed for spot in spots):  # the roof of a house with a parapet is not its point
        lowest = min(spot.floor for spot in spots if spot.roofed)
        spots = [spot for spot in spots if spot.roofed or spot.floor < lowest + spot.headroom / 4]
    return spots[:: 1 + len(spots) // (_MOST_SPOTS + 1)]


def spot_at(location: Location, eye: Array) -> Spot | None:
    """The spot of a camera that is indoors, under a roof."""
    vertical = location.sight.cast(eye, np.array([_DOWN, UP]))
    if not vertical.found.all():
        return None
    spot = Spot(eye, vertical.points[0, 2], vertical.distances.sum(), roofed=True)
    return spot if _is_in_a_room(location, spot, enclosed=0.5, furnishings=2) else None


@dataclass(frozen=True, eq=False)
class _Prospect:
    pose: Pose
    interest: float
    cells: _Cells


class Tour:
    """Hands out views from the spots, each showing as much as it can of what the earlier ones did not."""

    def __init__(self, location: Location, spots: list[Spot]) -> None:
        self._location, self._site = location, _site(location)
        self._cell = float(np.median([spot.headroom for spot in spots])) / 4
        self._visits: list[tuple[Pose, _Cells]] = []
        self._prospects = []
        for spot, azimuth in product(spots, range(0, 360, 45)):
            pose = Pose(spot.eye, axes_from(location.front + azimuth, _PITCH if spot.roofed else 2 * _PITCH), _LENS)
            hits = location.sight.glimpse(pose)
            self._prospects.append(_Prospect(pose, self._interest(hits, spot), self._cells(hits)))

    def visit(self, pose: Pose) -> None:
        self._visits.append((pose, self._cells(self._location.sight.glimpse(pose, per_side=40))))

    def shots(self) -> Iterator[Shot]:
        while self._prospects:
            best = max(self._prospects, key=lambda prospect: prospect.interest * self._novelty(prospect))
            self._prospects.remove(best)
            yield Shot("inside", best.pose, on_kept=partial(self.visit, best.pose))

    def _novelty(self, prospect: _Prospect) -> float:
        """Things already seen are worth a look from another side, but hardly from the same one."""
        unseen = unseen_this_way = prospect.cells
        for pose, cells in self._visits:
            unseen = unseen - cells
            if pose.axes[2] @ prospect.pose.axes[2] > 0.85:
                unseen_this_way = unseen_this_way - cells
        return 0.01 + (len(unseen) + 0.25 * len(unseen_this_way)) / max(len(prospect.cells), 1)

    def _cells(self, hits: Hits) -> _Cells:
        return set(map(tuple, (hits.points[hits.found] // self._cell).astype(int).tolist()))

    def _interest(self, hits: Hits, spot: Spot) -> float:
        """Many different things in view, furniture above all, and nothing pressed against the lens."""
        _, counts = np.unique(hits.bodies[hits.found], return_counts=True)
        shares = counts / len(hits.bodies)
        variety = float(-(shares * np.log(shares)).sum())
        furnished = float((hits.found & _furnishings(self._location, spot)[hits.bodies]).mean())
        clear = float((hits.distances > 0.4 * spot.headroom).mean())
        within = float((hits.found & (point_gaps(hits.points, self._site) < self._cell)).mean())
        return variety * (0.1 + math.sqrt(furnished)) * clear**3 * within * (1 if spot.roofed else 0.7)


def cutaway_shots(location: Location, spots: list[Spot]) -> Iterator[Shot]:
    """The plan from above, with the roof clipped away by the camera. The roof still casts its shadow."""
    cut = float(np.median([spot.floor + 0.8 * spot.headroom for spot in spots]))
    box = _site(location)
    box[1, 2] = cut
    pose = Pose.framing(corners(box), location.front, 90, 50, 1.05)
    yield Shot("wide", replace(pose, near=pose.position[2] - cut))


def furnishings_of(location: Location, spot: Spot) -> Target | None:
    chosen = location.staging.setting & _furnishings(location, spot)
    return Target(location.bodies, chosen) if chosen.any() else None


def _site(location: Location) -> Array:
    """The subject with the walls around it. Bare walls pass for a backdrop, but not one that dwarfs the subject."""
    boxes, subject = location.bodies.boxes, location.setting
    is_upright = sizes(boxes)[:, 2] > 0.5 * sizes(subject.box)[2]
    is_near = (diagonals(boxes) < 4 * subject.size) & (box_gaps(boxes, subject.box) < subject.size)
    return enclose(boxes[subject.chosen | (location.staging.backdrop & is_upright & is_near)])


def _eye_height(headroom: float, metres_per_unit: float) -> float:
    """A person's, unless the room was plainly built at another scale."""
    return min(0.6 * headroom, max(1.6 / metres_per_unit, 0.3 * headroom))


def _furnishings(location: Location, spot: Spot) -> Array:
    """Bodies that are small beside the room, unlike its walls, floor and ceiling."""
    size = sizes(location.bodies.boxes)
    return (size[:, 2] < 0.85 * spot.headroom) & (size[:, :2].max(axis=1) < 1.2 * spot.headroom)


def _has_elbow_room(location: Location, spot: Spot) -> bool:
    """For our own cameras only: an author often backs into a corner."""
    distances = location.sight.cast(spot.eye, _AROUND).distances
    return bool(distances.min() >= 0.08 * spot.headroom and np.median(distances) >= 0.4 * spot.headroom)


def _is_in_a_room(location: Location, spot: Spot, enclosed: float, furnishings: int) -> bool:
    if spot.headroom * location.metres_per_unit < _LOWEST_ROOM_M:
        return False
    walls = location.sight.cast(spot.eye, _AROUND)
    is_furnishing = _furnishings(location, spot)
    upright = walls.found & (np.abs(walls.normals[:, 2]) < 0.2)
    if upright.mean() < enclosed or (upright & ~is_furnishing[walls.bodies]).mean() < enclosed / 2:
        return False
    downward = np.concatenate([_AROUND * math.cos(dip) + _DOWN * math.sin(dip) for dip in (0.15, 0.3, 0.45, 0.65)])
    things = location.sight.cast(spot.eye, downward)
    seen = np.unique(things.bodies[things.found & is_furnishing[things.bodies]])
    boxes = location.bodies.boxes[seen]
    # A door stuck on a solid block can be seen from within the block, but takes up none of its floor.
    stands_free = sizes(boxes)[:, :2].min(axis=1) > 0.05 * spot.headroom
    return int((stands_free & (diagonals(boxes) > 0.15 * spot.headroom)).sum()) >= furnishings
