"""What a camera would see, by casting rays: thousands of times cheaper than rendering to find out."""

from dataclasses import dataclass

import numpy as np
from mathutils.bvhtree import BVHTree

from ..geometry.bodies import Bodies, diagonals
from ..geometry.shape import Array, Shape
from .pose import Pose, axes_from

NOTHING = -1

_TRIANGLE_BUDGET = 600_000
_FEWEST_TRIANGLES_SIMPLIFIED = 64
_GRIDS = (128, 32, 8)
_MOST_PANES = 4
_ALL_WAYS = np.array([axes_from(azimuth, elevation)[2] for azimuth in range(7, 360, 90) for elevation in (-50, 3, 50)])


@dataclass(frozen=True)
class Hits:
    """For each ray: the body that it met or NOTHING, how far away, where, and the surface's normal."""

    bodies: Array
    distances: Array
    points: Array
    normals: Array

    @property
    def found(self) -> Array:
        return self.bodies != NOTHING


class Sight:
    def __init__(self, bodies: Bodies, glass: Array) -> None:
        self._glass = glass
        kept, rough = _within_budget(bodies)
        vertices, triangles, body_of = rough.world_mesh()
        # The tree keeps single precision, which is too coarse far from the origin.
        self._origin = np.median(bodies.boxes.mean(axis=1), axis=0)
        self._tree = BVHTree.FromPolygons((vertices - self._origin).tolist(), triangles.tolist(), all_triangles=True)
        self._body_of = np.append(kept[body_of], NOTHING)

    def cast(self, origins: Array, directions: Array) -> Hits:
        """`directions` are unit vectors. Either argument may be a single one."""
        origins, directions = np.broadcast_arrays(np.atleast_2d(origins), directions)
        hits = list(map(self._tree.ray_cast, (origins - self._origin).tolist(), directions.tolist()))
        faces = [NOTHING if face is None else face for _, _, face, _ in hits]
        distances = np.array([np.inf if distance is None else distance for *_, distance in hits])
        normals = np.array([(0, 0, 0) if normal is None else normal[:] for _, normal, *_ in hits])
        points = origins + directions * np.nan_to_num(distances, posinf=0)[:, None]
        return Hits(self._body_of[faces], distances, points, normals)

    def encloser(self, position: Array) -> int:
        """The one body that is met in every direction, or NOTHING. Normals are not trusted."""
        met = self.cast(position, _ALL_WAYS).bodies
        return int(met[0]) if (met == met[0]).all() else NOTHING

    def glimpse(self, pose: Pose, per_side: int = 14, wanted: Array | None = None) -> Hits:
        """A tiny picture's worth of rays. Looking for `wanted` bodies, they pass through any other glass."""
        return self._cast_from(pose, pose.rays(per_side), wanted)

    def share_visible(self, pose: Pose, points: Array, wanted: Array) -> float:
        """How many of the lines of sight to `points` meet nothing but glass and the `wanted` bodies on the way."""
        offsets = points - pose.position
        distances = np.linalg.norm(offsets, axis=1).clip(1e-30)
        hits = self._cast_from(pose, offsets / distances[:, None], wanted)
        reached = np.linalg.norm(hits.points - pose.position, axis=1) >= 0.995 * distances
        return float((~hits.found | reached | wanted[hits.bodies]).mean())

    def _cast_from(self, pose: Pose, rays: Array, wanted: Array | None) -> Hits:
        skipped = pose.near / np.maximum(rays @ pose.axes[2], 1e-6)
        hits = self.cast(pose.position + rays * skipped[:, None], rays)
        if wanted is None:
            return hits
        for _ in range(_MOST_PANES):
            if not (through := hits.found & self._glass[hits.bodies] & ~wanted[hits.bodies]).any():
                break
            step = 1e-4 * hits.distances[through, None]
            beyond = self.cast(hits.points[through] + rays[through] * step, rays[through])
            hits.bodies[through], hits.points[through], hits.normals[through] = (
                beyond.bodies,
                beyond.points,
                beyond.normals,
            )
            hits.distances[through] += beyond.distances
        return hits


def _within_budget(bodies: Bodies) -> tuple[Array, Bodies]:
    """A rougher copy of a heavy scene, and which body each of its own stands for."""
    rough = bodies
    for cells in _GRIDS:
        if rough.triangle_count > _TRIANGLE_BUDGET:
            rough = Bodies(_simplified(rough, cells), rough.names, rough.shape_of, rough.owner_of, rough.matrices)
    copies = np.bincount(bodies.shape_of)[bodies.shape_of]  # a forest is thinned before a cabin loses its door
    largest_first = np.argsort(-diagonals(bodies.boxes) / copies, kind="stable")
    costs = np.cumsum(rough.per_body(lambda shape: len(shape.triangles))[largest_first])
    kept = np.sort(largest_first[: max(1, int(np.searchsorted(costs, 2 * _TRIANGLE_BUDGET)))])
    return kept, rough[kept]


def _simplified(bodies: Bodies, cells: int) -> list[Shape]:
    return [
        shape.simplified(cells) if len(shape.triangles) > _FEWEST_TRIANGLES_SIMPLIFIED else shape
        for shape in bodies.shapes
    ]
