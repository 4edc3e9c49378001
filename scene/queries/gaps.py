"""How two sets of bodies lie to one another: apart, touching, overlapping, or one within the other."""

import math
from collections.abc import Iterator
from functools import cache, partial
from itertools import product

import numpy as np

from ...bridge.queries import Gap, Relation
from ..facts.values import number
from ..geometry.bodies import Bodies, box_gaps
from ..geometry.contact import Solid, widest_gap
from ..geometry.pairs import meeting_pairs
from ..geometry.shape import Array, area_vectors

_MOST_PAIRS = 1_000
_MOST_TRIANGLES = 3_000_000
_PROBES = 60
_LATTICE = np.array(list(product((0.5, 0.1, 0.3, 0.7, 0.9), repeat=3)))


def gap_between(first: Bodies, second: Bodies, metres: float) -> Gap:
    """Neither may be empty."""
    gap = _search(first.in_pieces(), second.in_pieces(), metres)
    # Taken apart, the outer wall of something hollow passes for a solid.
    return _search(first, second, metres) if gap.relation in ("inside", "around") else gap


def _search(first: Bodies, second: Bodies, metres: float) -> Gap:
    """Pairs are tried nearest first, by their boxes, until no other can be nearer."""
    ours, theirs = cache(partial(_Piece, first)), cache(partial(_Piece, second))
    least, nearest, is_complete = math.inf, (0, 0), True
    contacts: dict[tuple[int, int], Relation] = {}
    slack = max(_slack(first.box), _slack(second.box))

    def candidates() -> Iterator[tuple[int, int]]:
        to_all = box_gaps(first.boxes, second.box)
        for one in np.argsort(to_all, kind="stable").tolist():
            if to_all[one] > least + slack:
                return
            to_each = box_gaps(second.boxes, first.boxes[one])
            near = np.flatnonzero(to_each <= least + slack)
            for other in near[np.argsort(to_each[near], kind="stable")].tolist():
                if to_each[other] > least + slack:
                    break
                yield one, other

    for tried, pair in enumerate(candidates()):
        if tried == _MOST_PAIRS:
            is_complete = False
            break
        one, other = ours(pair[0]), theirs(pair[1])
        if (distance := one.distance_to(other)) < least:
            least, nearest = distance, pair
        if distance <= (tolerance := max(_slack(one.box), _slack(other.box))):
            contacts[pair] = _relation(one, other, tolerance)
    relation, (i, j) = _overall(contacts, len(first), len(second)) if contacts else ("apart", nearest)
    distance = 0.0 if contacts else number(least * metres)
    return Gap(distance, relation, _owner(first, i), _owner(second, j), is_complete)


def can_search(first: Bodies, second: Bodies) -> bool:
    """Whether the heaviest bodies can be made into trees in a few seconds."""
    return bool(first.triangle_counts.max() + second.triangle_counts.max() <= _MOST_TRIANGLES)


def widest_gap_within(pieces: Bodies, metres: float) -> Gap | None:
    """The checks' `gap`, with two pieces that are that far apart. None if there is too much to search."""
    if (widest := widest_gap(pieces)) is None:
        return None
    if widest <= _slack(pieces.box):
        return Gap(0.0, "touching", "", "")
    boxes, solid = pieces.boxes, cache(partial(Solid, pieces))
    pairs = meeting_pairs(boxes + 0.501 * widest * np.array([[-1], [1]]))
    suspects = [] if pairs is None else pairs[: 100 * _MOST_PAIRS].tolist()
    suspects.sort(key=lambda pair: abs(widest - box_gaps(boxes[pair[0]], boxes[pair[1]])))
    for one, other in suspects[:_MOST_PAIRS]:
        if math.isclose(solid(one).distance_to(solid(other)), widest, rel_tol=1e-6):
            return Gap(number(widest * metres), "apart", _owner(pieces, one), _owner(pieces, other))
    return Gap(number(widest * metres), "apart", "", "")


class _Piece(Solid):
    def __init__(self, bodies: Bodies, body: int) -> None:
        super().__init__(bodies, body)
        self.triangles = bodies.shape(body).triangles

    @property
    def probes(self) -> Array:
        return self.vertices[:: 1 + len(self.vertices) // _PROBES]

    def covers(self, other: "_Piece", tolerance: float) -> bool:
        """Whether all of the other lies within it or on its surface, given that their surfaces do not cross."""
        if (other.box[0] < self.box[0] - tolerance).any() or (other.box[1] > self.box[1] + tolerance).any():
            return False
        return all(self.tree.find_nearest(point)[3] <= tolerance or self.contains(point) for point in other.probes)

    def is_sheet(self, tolerance: float) -> bool:
        centred = self.vertices - self.vertices.mean(axis=0)
        return bool(np.ptp(centred @ np.linalg.eigh(centred.T @ centred)[1][:, 0]) <= tolerance)


def _relation(one: _Piece, other: _Piece, tolerance: float) -> Relation:
    """Of two that have no gap between them."""
    if _surfaces_cross(one, other, tolerance):
        return "overlapping"
    # Faces that are flush do not cross, so look for a point that is within both.
    low, high = np.maximum(one.box[0], other.box[0]), np.minimum(one.box[1], other.box[1])
    points = low + _LATTICE * (high - low) if (high - low).min() > tolerance else ()
    if not (
        any(one.depth_of(point) > tolerance and other.depth_of(point) > tolerance for point in points)
        or any(a.depth_of(point) > tolerance for a, b in ((one, other), (other, one)) for point in b.probes)
    ):
        return "touching"
    is_inside, is_around = other.covers(one, tolerance), one.covers(other, tolerance)
    return "overlapping" if is_inside == is_around else "inside" if is_inside else "around"


def _surfaces_cross(one: _Piece, other: _Piece, tolerance: float) -> bool:
    """Whether a triangle of each passes through one of the other, as against only reaching it."""
    if not len(pairs := np.array(one.tree.overlap(other.tree), int)):
        return False
    ours, theirs = one.vertices[one.triangles[pairs[:, 0]]], other.vertices[other.triangles[pairs[:, 1]]]
    straddles = []
    for corners, planes, owner in ((ours, theirs, other), (theirs, ours, one)):
        normals = area_vectors(planes)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-30)
        heights = np.einsum("ijk,ik->ij", corners - planes[:, :1], normals)
        below, above = heights.min(axis=1) < -tolerance, heights.max(axis=1) > tolerance
        if below.any() and above.any() and owner.is_sheet(tolerance):
            return True  # a sheet may pass exactly through a ring of edges
        straddles.append(below & above)
    return bool((straddles[0] & straddles[1]).any())


def _overall(contacts: dict[tuple[int, int], Relation], ours: int, theirs: int) -> tuple[Relation, tuple[int, int]]:
    """What holds for the two sets as wholes, and a pair that shows it."""
    enclosures: tuple[tuple[Relation, int, int], ...] = (("inside", 0, ours), ("around", 1, theirs))
    for relation, side, count in enclosures:
        pairs = [pair for pair, found in contacts.items() if found == relation]
        if len({pair[side] for pair in pairs}) == count:
            return relation, pairs[0]
    deep = [pair for pair, found in contacts.items() if found != "touching"]
    return ("overlapping", deep[0]) if deep else ("touching", next(iter(contacts)))


def _slack(box: Array) -> float:
    """A distance that single precision cannot tell from none."""
    return float(1e-6 * np.abs(box).max())


def _owner(bodies: Bodies, body: int) -> str:
    return bodies.names[bodies.owner_of[body]]
