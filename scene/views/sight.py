"""What a camera would see, by casting rays: thousands of times cheaper than rendering to find out."""

from dataclasses import dataclass

import numpy as np
from mathutils.bvhtree import BVHTree

from ..geometry.bodies import Bodies, diagonals
from ..geometry.shape import Array, Shape
from .pose import Pose

NOTHING = -1

_TRIANGLE_BUDGET = 600_000
_FEWEST_TRIANGLES_SIMPLIFIED = 64
_GRIDS = (128, 32, 8)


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
    def __init__(self, bodies: Bodies) -> None:
        kept, rough = _within_budget(bodies)
        vertices, triangles, body_of = rough.world_mesh()
        self._tree = BVHTree.FromPolygons(vertices.tolist(), triangles.tolist(), all_triangles=True)
        self._body_of = np.append(kept[body_of], NOTHING)

    def cast(self, origins: Array, directions: Array) -> Hits:
        """`directions` are unit vectors. Either argument may be a single one."""
        origins, directions = np.broadcast_arrays(np.atleast_2d(origins), directions)
        hits = list(map(self._tree.ray_cast, origins.tolist(), directions.tolist()))
        faces = [NOTHING if face is None else face for _, _, face, _ in hits]
        distances = np.array([np.inf if distance is None else distance for *_, distance in hits])
        normals = np.array([(0, 0, 0) if normal is None else normal[:] for _, normal, *_ in hits])
        points = origins + directions * np.nan_to_num(distances, posinf=0)[:, None]
        return Hits(self._body_of[faces], distances, points, normals)

    def glimpse(self, pose: Pose, per_side: int = 14) -> Hits:
        """A tiny picture's worth of rays."""
        return self._cast_from(pose, pose.rays(per_side))

    def share_visible(self, pose: Pose, points: Array, wanted: Array) -> float:
        """How many of the lines of sight to `points` meet nothing but the `wanted` bodies on the way."""
        offsets = points - pose.position
        distances = np.linalg.norm(offsets, axis=1)
        hits = self._cast_from(pose, offsets / distances[:, None])
        reached = np.linalg.norm(hits.points - pose.position, axis=1) >= 0.995 * distances
        return float((~hits.found | reached | wanted[hits.bodies]).mean())

    def _cast_from(self, pose: Pose, rays: Array) -> Hits:
        skipped = pose.near / np.maximum(rays @ pose.axes[2], 1e-6)
        return self.cast(pose.position + rays * skipped[:, None], rays)


def _within_budget(bodies: Bodies) -> tuple[Array, Bodies]:
    """A rougher copy of a heavy scene, and which body each of its own stands for."""
    rough = bodies
    for cells in _GRIDS:
        if rough.triangle_count > _TRIANGLE_BUDGET:
            rough = Bodies(_simplified(rough, cells), rough.names, rough.shape_of, rough.owner_of, rough.matrices)
    largest_first = np.argsort(-diagonals(bodies.boxes), kind="stable")
    costs = np.cumsum(rough.per_body(lambda shape: len(shape.triangles))[largest_first])
    kept = np.sort(largest_first[: max(1, int(np.searchsorted(costs, 2 * _TRIANGLE_BUDGET)))])
    return kept, rough[kept]


def _simplified(bodies: Bodies, cells: int) -> list[Shape]:
    return [
        shape.simplified(cells) if len(shape.triangles) > _FEWEST_TRIANGLES_SIMPLIFIED else shape
        for shape in bodies.shapes
    ]
