"""Close views of the parts that have the most to show."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, product

import numpy as np

from ..geometry.bodies import box_gaps, corners, diagonals, enclose, point_gaps, sizes
from ..geometry.shape import Array
from ..geometry.staging import gather
from .inside import Spot
from .location import Location, Shot, Target
from .pose import UP, Pose

_MOST_CANDIDATES = 60
_MOST_GROUPS_OF_A_PART = 12
_SCATTER = 200
_LARGEST = 0.45
"""A close-up frames at most this share of the subject."""
_TIGHTEST = 0.16
"""It reaches at least this share of the part's group to either side, so that the part can be placed."""
_SIDES = list(product((25, -35, 70, -80, 120, -125, 180), (18, 40)))
_GOLDEN_ANGLE = 137.5
_ASIDE = 0.35
"""What a stand, a prop or a part of the surroundings is worth, beside a like part of the product."""
_LENS, _INDOOR_LENS, _MARGIN = 50.0, 32.0, 1.25


@dataclass(frozen=True, eq=False)
class _Detail:
    chosen: Array
    box: Array
    worth: float
    kind: int
    """Equal for copies of one thing, of which one close-up is enough. Negative for a region."""


class CloseUps:
    """Hands out close views, each of another part, and away from those already shown."""

    def __init__(self, location: Location, spots: list[Spot], outdoors_only: bool) -> None:
        """`spots` are given when the parts are a room's furniture."""
        self._location, self._spots, self._outdoors_only = location, spots, outdoors_only
        self._attempts = count()
        self._shown: list[_Detail] = []
        self._details = sorted([*self._parts(), *self._regions()], key=lambda detail: -detail.worth)

    def shots(self) -> Iterator[Shot]:
        while self._details:
            best = max(self._details, key=lambda detail: detail.worth * self._novelty(detail))
            self._details.remove(best)
            if pose := self._best_pose(best):
                names = sorted(self._location.bodies[best.chosen].owners())
                yield Shot("detail", pose, names[:5], partial(self._shown.append, best))

    def last_resorts(self) -> Iterator[Shot]:
        """Close views of points on the subject, without end and whether or not they show much."""
        target = self._location.product
        for attempt in self._attempts:
            centre = target.points[37 * attempt % len(target.points)]
            frame = corners(centre + 0.2 * target.size * np.array([[-1], [1]]))
            azimuth = self._location.front + _SIDES[0][0] + _GOLDEN_ANGLE * attempt
            yield Shot("detail", Pose.framing(frame, azimuth, 35, _LENS, 1.0))

    def _novelty(self, detail: _Detail) -> float:
        novelty = 1.0
        for shown in self._shown:
            apart = math.dist(detail.box.mean(axis=0), shown.box.mean(axis=0))
            smaller, larger = sorted(math.dist(*box) for box in (detail.box, shown.box))
            reach, same_scale = max(larger, _TIGHTEST * self._location.subject.size), larger < 2 * smaller
            novelty *= min(1.0, apart / reach) ** 3 * (0.1 if detail.kind == shown.kind else 0.7 if same_scale else 1.0)
        return novelty

    def _parts(self) -> Iterator[_Detail]:
        """Whole objects; and for an object that is too large, such as a joined mesh, groups of its pieces."""
        bodies, subject, focus = self._location.bodies, self._location.subject, self._location.product
        triangles = bodies.per_body(lambda shape: len(shape.triangles))
        areas, limit = bodies.areas, _LARGEST * subject.size
        groups = []
        for _, members in bodies.by_owner():
            members = members[subject.chosen[members]]
            fits = len(members) > 0 and diagonals(enclose(bodies.boxes[members])) <= limit
            if fits:
                groups.append(members)
            if len(members) > (_SCATTER if fits else 0):
                groups += self._touching(members[diagonals(bodies.boxes[members]) <= limit / 2], triangles, limit)

        def worth(members: Array) -> float:
            size = np.sort(sizes(enclose(bodies.boxes[members])))
            face = min(size[1] * size[2], areas[members].sum() / 2)  # a long wire has little to show
            if self._spots:  # a rug or a poster is shown well enough by the views of the room
                whole, weight = subject, _ASIDE if size[0] < 0.04 * size[1] else 1.0
            else:
                whole, weight = (focus, 1.0) if focus.chosen[members].any() else (subject, _ASIDE)
            bulk = min(math.sqrt(face) / whole.size, 0.2)
            return weight * math.log2(2 + triangles[members].sum() / 12) * math.sqrt(bulk)

        ranked = sorted(((worth(members), members) for members in groups), key=lambda pair: (-pair[0], pair[1][0]))
        kinds: dict[int, int] = {}
        for value, members in ranked:
            kind = int(triangles[members].sum())
            kinds[kind] = kinds.get(kind, 0) + 1
            if kinds[kind] <= 4:
                yield _Detail(self._mask(members), enclose(bodies.boxes[members]), value, kind)
            if len(kinds) > _MOST_CANDIDATES:
                return

    def _touching(self, members: Array, triangles: Array, limit: float) -> Iterator[Array]:
        for _ in range(_MOST_GROUPS_OF_A_PART):
            if not len(members):
                return
            boxes = self._location.bodies.boxes[members]
            seed = np.argmax(triangles[members] * diagonals(boxes))
            near = np.flatnonzero(box_gaps(boxes, boxes[seed]) < limit / 12)
            group = near[gather(boxes[near], near == seed, np.ones(len(near), bool))]
            yield members[group]
            members = np.delete(members, group)

    def _regions(self) -> Iterator[_Detail]:
        """The ends and the middle of the product, for a subject that is all of one piece."""
        main = self._location.product
        radius = 0.17 * main.size
        worth = 0.1 * math.log2(1 + self._location.bodies[main.chosen].triangle_count / 50)
        worth = min(worth, 0.7) * (_ASIDE if self._spots else 1.0)
        distances = -main.points[:, 2]  # the top comes first: a head, a spire, a cap
        for index in range(8):
            centre = main.points[np.argmax(distances) if index else np.argmin(distances)]
            box = np.clip([centre - radius, centre + radius], *main.box)
            chosen = main.chosen & (box_gaps(self._location.bodies.boxes, box) == 0)
            yield _Detail(chosen, box, worth * 0.97**index, kind=-1 - index)
            away = np.linalg.norm(main.points - centre, axis=1)
            distances = np.minimum(distances, away) if index else away

    def _best_pose(self, detail: _Detail) -> Pose | None:
        location = self._location
        target = Target(location.bodies, detail.chosen)
        points = target.points
        points = points[point_gaps(points, detail.box) < 1e-6 * location.subject.size][::3]
        if not len(points):
            return None
        frame = corners(self._with_context(detail))
        best, best_score = None, 0.0
        for rank, (azimuth, elevation) in enumerate(_SIDES):
            lens = _INDOOR_LENS if self._spots else _LENS
            pose = Pose.framing(frame, location.front + azimuth + 20 * len(self._shown), elevation, lens, _MARGIN)
            visible = location.sight.share_visible(pose, points, detail.chosen)
            if visible < 0.4 or not self._may_stand_at(pose.position, target):
                continue
            hits = location.sight.glimpse(pose, wanted=detail.chosen)
            filled = (hits.found & detail.chosen[hits.bodies]).mean()
            unobstructed = (hits.distances > 0.6 * pose.depths(frame).min()).mean()
            score = visible * math.sqrt(filled) * unobstructed**4 * (1 - 0.02 * rank)
            if filled > 0.02 and unobstructed > 0.8 and score > best_score:
                best, best_score = pose, score
        return best

    def _may_stand_at(self, position: Array, target: Target) -> bool:
        if self._outdoors_only and self._location.sight.cast(position, UP).found[0]:
            return False
        return self._location.is_open_air(position, target)

    def _with_context(self, detail: _Detail) -> Array:
        location = self._location
        if self._spots:
            least = 0.3 * self._spots[0].headroom
        else:
            among = location.product if (location.product.chosen & detail.chosen).any() else location.subject
            group = gather(location.bodies.boxes, detail.chosen, among.chosen)
            least = 2 * _TIGHTEST * float(np.median(sizes(enclose(location.bodies.boxes[group]))))
        size = sizes(detail.box)
        # A bare box means something only in its setting. A region and a piece of furniture already have theirs.
        plain = detail.kind >= 0 and not self._spots and Target(location.bodies, detail.chosen).is_plain
        half = size / 2 * max(1.8 if plain else 1.0, least / max(size.max(), 1e-9))
        return np.array([detail.box.mean(axis=0) - half, detail.box.mean(axis=0) + half])

    def _mask(self, members: Array) -> Array:
        chosen = np.zeros(len(self._location.bodies), bool)
        chosen[members] = True
        return chosen
