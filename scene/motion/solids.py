"""An object that keeps its shape, and where it is at each frame. Its mesh is read only when it is asked for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from .solvers import is_active_body

Array = Any
LEAST_DEPTH = 0.005
_STILL, _MOST_OUTLINED = 1e-5, 20_000
_DEEPEST, _SHARE_OF_SIZE = 0.05, 0.12
_WAYS = np.array([way for way in product(range(-2, 3), repeat=3) if math.gcd(*way) == 1], float)


@dataclass(frozen=True)
class Mesh:
    points: Array
    triangles: Array

    @classmethod
    def of(cls, obj: bpy.types.Object) -> "Mesh":
        evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
        if (mesh := evaluated.data if obj.type == "MESH" else evaluated.to_mesh()) is None:
            return cls(np.zeros((0, 3)), np.zeros((0, 3), int))
        points, triangles = (
            np.empty(3 * len(mesh.vertices), np.float32),
            np.empty(3 * len(mesh.loop_triangles), np.int32),
        )
        mesh.vertices.foreach_get("co", points)
        mesh.loop_triangles.foreach_get("vertices", triangles)
        evaluated.to_mesh_clear()
        return cls(points.reshape(-1, 3).astype(float), triangles.reshape(-1, 3))

    @cached_property
    def edges(self) -> tuple[Array, Array]:
        """Each one's two points, and how many triangles have it."""
        ends = np.sort(self.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1).astype(np.int64)
        keys, counts = np.unique(ends[:, 0] * len(self.points) + ends[:, 1], return_counts=True)
        return np.column_stack(np.divmod(keys, max(len(self.points), 1))), counts

    @cached_property
    def is_closed(self) -> bool:
        return bool(len(self.triangles)) and bool((self.edges[1] % 2 == 0).all())

    @cached_property
    def volume(self) -> float:
        """Negative if it is inside out."""
        a, b, c = (self.points - self.points.mean(axis=0))[self.triangles].transpose(1, 0, 2)
        return float((np.cross(a, b) * c).sum() / 6)

    @cached_property
    def normals(self) -> Array:
        a, b, c = self.points[self.triangles].transpose(1, 0, 2)
        normals = np.zeros_like(self.points)
        np.add.at(normals, self.triangles, unit(np.cross(b - a, c - a))[:, None])
        return unit(normals) * (-1 if self.volume < 0 else 1)

    @cached_property
    def tree(self) -> BVHTree:
        return BVHTree.FromPolygons(self.points.tolist(), self.triangles.tolist(), all_triangles=True)

    def encloses(self, point: Array) -> bool:
        """By the crossings of a ray, which need no sound normals."""
        direction, at, crossings = Vector((0.31, 0.53, 0.79)), Vector(point), 0
        while self.is_closed and crossings < 99 and (hit := self.tree.ray_cast(at, direction)[0]) is not None:
            at, crossings = hit + direction * 1e-4, crossings + 1
        return crossings % 2 == 1


@dataclass(eq=False)
class Solid:
    obj: bpy.types.Object
    poses: Array
    """One for each frame, or one alone if it stands still."""
    _placed: dict[tuple[int, float], Mesh] = field(default_factory=dict)

    @cached_property
    def name(self) -> str:
        return str(self.obj.name)

    @cached_property
    def is_simulated(self) -> bool:
        return is_active_body(self.obj)

    @cached_property
    def moves(self) -> bool:
        return not np.abs(self.poses - self.poses[0]).max() < _STILL

    @cached_property
    def box(self) -> Array:
        """Its lowest and highest corner, in its own space."""
        return np.array(self.obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).bound_box)[[0, 6]]

    @cached_property
    def scales(self) -> Array:
        return np.sqrt(np.einsum("fij,fij->fj", self.poses[:, :3, :3], self.poses[:, :3, :3]))

    @cached_property
    def axes(self) -> Array:
        """As columns."""
        return self.poses[:, :3, :3] / np.maximum(self.scales[:, None], 1e-12)

    @cached_property
    def halves(self) -> Array:
        return self.scales * (self.box[1] - self.box[0]) / 2

    @cached_property
    def centres(self) -> Array:
        return self.poses[:, :3, :3] @ self.box.mean(axis=0) + self.poses[:, :3, 3]

    @cached_property
    def reaches(self) -> Array:
        """Half of its bounds along the world's axes."""
        return np.einsum("fij,fj->fi", np.abs(self.axes), self.halves)

    @cached_property
    def size(self) -> float:
        return float(2 * self.halves.max())

    @cached_property
    def mesh(self) -> Mesh:
        return Mesh.of(self.obj)

    @cached_property
    def turns(self) -> Array:
        """The rotation vector of each step."""
        change = self.axes[1:] @ self.axes[:-1].transpose(0, 2, 1)
        skew = (change - change.transpose(0, 2, 1))[:, (2, 0, 1), (1, 2, 0)] / 2
        angles = np.arctan2(np.linalg.norm(skew, axis=1), (np.trace(change, axis1=1, axis2=2) - 1) / 2)
        return unit(skew) * angles[:, None]

    @cached_property
    def margin(self) -> float:
        """How far the solver holds other things off it."""
        body = self.obj.rigid_body
        return float(min(body.collision_margin, 0.04) if body else 0)

    @cached_property
    def allowance(self) -> float:
        """How deep something may be in it. Bullet rounds a hull's corners by its margin, so a large body gets more."""
        return min(max(_SHARE_OF_SIZE * 2 * float(sorted(self.halves[0])[1]), LEAST_DEPTH), _DEEPEST)

    @cached_property
    def outline(self) -> Array:
        """Its outermost points, from -1 to 1 across its box."""
        points = (self.mesh.points - self.box.mean(axis=0)) / np.maximum((self.box[1] - self.box[0]) / 2, 1e-9)
        if not 0 < len(points) <= _MOST_OUTLINED:
            return np.array(list(product((-1, 1), repeat=3)))
        return points[np.unique((points @ _WAYS.T).argmax(axis=0))]

    @cached_property
    def radius(self) -> float:
        """Of a ball around its centre that holds its outline at every frame."""
        return float(np.linalg.norm(self.outline * self.halves.max(axis=0), axis=1).max())

    def at(self, index: int) -> int:
        return index if self.moves else 0

    def placed(self, index: int, grown: float = 0) -> Mesh:
        """In the world. A closed mesh may be grown or shrunk by so many metres."""
        if (key := (self.at(index), grown)) not in self._placed:
            points = self.mesh.points @ self.poses[key[0], :3, :3].T + self.poses[key[0], :3, 3]
            if grown and self.mesh.is_closed:
                points += self.mesh.normals @ self.axes[key[0]].T * grown
            if len(self._placed) > 8:
                self._placed.clear()
            placed = self._placed[key] = Mesh(points, self.mesh.triangles)
            vars(placed)["edges"] = self.mesh.edges
        return self._placed[key]


class Surroundings:
    """Solids, to be searched by their bounds."""

    def __init__(self, solids: Sequence[Solid]) -> None:
        self.solids = solids
        self._moving = [number for number, each in enumerate(solids) if each.moves]
        self._start = np.array([(each.centres[0], each.reaches[0]) for each in solids]).reshape(-1, 2, 3)
        self._tracks = np.array([(solids[n].centres, solids[n].reaches) for n in self._moving])
        self._latest: tuple[int | None, Array] = None, self._start

    def bounds(self, index: int) -> tuple[Array, Array]:
        """Their centres and reaches."""
        if self._moving and self._latest[0] != index:
            self._latest = index, self._start.copy()
            self._latest[1][self._moving] = self._tracks[:, :, index]
        table = self._latest[1]
        return table[:, 0], table[:, 1]

    def near(self, index: int, centre: Array, reach: Array) -> Iterator[Solid]:
        centres, reaches = self.bounds(index)
        return (self.solids[n] for n in np.flatnonzero((np.abs(centres - centre) <= reaches + reach).all(axis=1)))

    def first_hit(
        self, index: int, start: Array, end: Array, ignored: Solid | None = None
    ) -> tuple[Solid, float, Array] | None:
        """What a segment runs into first: how far along, and the normal there."""
        hits, length = [], float(np.linalg.norm(end - start))
        for solid in self.near(index, (start + end) / 2, np.abs(end - start) / 2 + 1e-4) if length > 1e-7 else ():
            if solid is not ignored:
                _, normal, _, distance = solid.placed(index).tree.ray_cast(Vector(start), Vector(end - start), length)
                hits += [] if distance is None else [(solid, distance, np.array(normal))]
        return min(hits, key=lambda hit: hit[1], default=None)

    def touching(self, solid: Solid, index: int, gap: float) -> Iterator[Solid]:
        """Within that gap, and the solver's margins."""
        at = solid.at(index)
        for other in sorted(
            self.near(index, solid.centres[at], solid.reaches[at] + gap + 0.08), key=lambda each: each.moves
        ):
            if other is not solid and _touch(solid, other, index, gap + solid.margin + other.margin):
                yield other


def _touch(solid: Solid, other: Solid, index: int, gap: float) -> bool:
    mine, theirs = solid.placed(index), other.placed(index)
    lowest = mine.points[np.argsort(mine.points[:, 2])[:8]].tolist()
    if any(theirs.tree.find_nearest(Vector(point), gap)[0] is not None for point in lowest):
        return True
    lowered = Mesh(mine.points - (0, 0, gap), mine.triangles)
    return bool(theirs.tree.overlap(lowered.tree) or theirs.tree.overlap(solid.placed(index, 1.7 * gap).tree))


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
