"""How far apart bodies really are: surface to surface, not box to box."""

import heapq
import math
from functools import cached_property

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from .bodies import Bodies, box_gaps, diagonals, point_gaps
from .shape import Array

_MOST_BODIES = 2_000
_MOST_TRIANGLES = 1_500_000
_PROBES = 96
_REFINED = 4
_SKEW = Vector((0.331, 0.529, 0.781)).normalized()  # along no axis, so that a ray is unlikely to graze an edge


class Solid:
    """One body in world space."""

    def __init__(self, bodies: Bodies, body: int) -> None:
        self._bodies, self._body = bodies, body
        self.box = bodies.boxes[body]

    @cached_property
    def vertices(self) -> Array:
        return self._bodies.world_vertices(self._body)

    @cached_property
    def tree(self) -> BVHTree:
        triangles = self._bodies.shape(self._body).triangles
        return BVHTree.FromPolygons(self.vertices.tolist(), triangles.tolist(), all_triangles=True)

    def contains(self, point: Array) -> bool:
        """Whether rays both ways cross the surface an odd number of times, which needs no sound normals."""
        return all(self._crossings(Vector(point), direction) % 2 for direction in (_SKEW, -_SKEW))

    def depth_of(self, point: Array) -> float:
        """How far inside a point is: 0 if it is outside."""
        return self.tree.find_nearest(point)[3] if self.contains(point) else 0.0

    def distance_to(self, other: "Solid") -> float:
        """0 if the two touch, cross, or one is inside the other."""
        return 0.0 if self._meets(other) else min(self._approach(other), other._approach(self))

    def is_within(self, distance: float, other: "Solid") -> bool:
        """Like comparing with `distance_to`, but done as soon as the answer is yes."""
        small, large = sorted((self, other), key=lambda solid: math.dist(*solid.box))
        if large.tree.find_nearest(small.vertices[small.vertices[:, 2].argmin()], distance)[0] is not None:
            return True  # it stands on it, which is the usual case
        return self._meets(other) or small._approach(large) <= distance or large._approach(small) <= distance

    def _meets(self, other: "Solid") -> bool:
        return box_gaps(self.box, other.box) == 0 and bool(
            self.tree.overlap(other.tree) or self.contains(other.vertices[0]) or other.contains(self.vertices[0])
        )

    def _approach(self, other: "Solid") -> float:
        """From our likeliest vertices to the other's surface; then to and fro, since two edges may be nearest."""
        nearness = point_gaps(self.vertices, other.box)
        likely = np.argsort(nearness, kind="stable")[: _PROBES * 8]
        spread = self.vertices[:: 1 + len(self.vertices) // _PROBES]
        probes = np.concatenate([self.vertices[likely[:: 1 + len(likely) // _PROBES]], spread])
        hits = [hit for point in probes.tolist() if (hit := other.tree.find_nearest(point))[0] is not None]
        least = math.inf
        for point, _, _, distance in heapq.nsmallest(_REFINED, hits, key=lambda hit: hit[3]):
            least = min(least, distance)
            for tree in (self.tree, other.tree) * 4:
                point, _, _, distance = tree.find_nearest(point)
                if point is None:
                    break
                least = min(least, distance)
        return least

    def _crossings(self, point: Vector, direction: Vector) -> int:
        nudge, count = direction * float(diagonals(self.box)) * 1e-5, 0
        while count < 64 and (hit := self.tree.ray_cast(point, direction)[0]) is not None:
            point, count = hit + nudge, count + 1
        return count


def widest_gap(bodies: Bodies) -> float | None:
    """The longest link in the shortest chain that joins all the bodies, or None if there is too much to search."""
    if len(bodies) > _MOST_BODIES or bodies.triangle_count > _MOST_TRIANGLES:
        return None
    boxes = bodies.boxes
    solids = [Solid(bodies, body) for body in range(len(bodies))]
    # Prim's algorithm. A link starts as the gap between boxes, and is measured only when it is the shortest left.
    links = np.full((len(bodies), len(bodies)), np.inf)
    measured = np.zeros(links.shape, bool)
    shortest, waiting = np.full(len(bodies), np.inf), np.ones(len(bodies), bool)
    newest, widest, budget = int(np.argmax(diagonals(boxes))), 0.0, 20 * len(bodies) + 500
    while True:
        waiting[newest] = False
        if not waiting.any():
            return widest
        links[:, newest] = box_gaps(boxes, boxes[newest])
        shortest = np.where(waiting, np.minimum(shortest, links[:, newest]), np.inf)
        while True:
            newest = int(np.argmin(shortest))
            partner = int(np.argmin(links[newest]))
            if not measured[newest, partner]:
                if (budget := budget - 1) < 0:
                    return None
                links[newest, partner] = solids[newest].distance_to(solids[partner])
                measured[newest, partner] = True
                shortest[newest] = links[newest].min()
            if links[newest, partner] <= max(widest, shortest.min()):
                widest = max(widest, float(links[newest, partner]))
                break
        if math.isinf(widest):
            return None
