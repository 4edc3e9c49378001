"""Shapes placed in the world: a scene's geometry with every instance counted and no mesh copied."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from .shape import Array, Shape, Shapes, runs, starts_of

_POINTS_AT_ONCE = 20_000
_POINTS_WORTH_A_HULL = 20_000_000
_MOST_SHAPES_TO_SPLIT = 500
_MOST_TRIANGLES_TO_SPLIT = 400_000
_MOST_ISLANDS = 500
_MOST_PIECES = 20_000
_CORNERS = np.array([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)], bool)


@dataclass(eq=False)
class Bodies:
    """Body `i` is `shapes[shape_of[i]]`, placed by `matrices[i]` on behalf of the object `names[owner_of[i]]`."""

    shapes: list[Shape]
    names: list[str]
    shape_of: Array
    owner_of: Array
    matrices: Array

    def __post_init__(self) -> None:
        self.table = self.shapes = self.shapes if isinstance(self.shapes, Shapes) else Shapes(self.shapes)

    def __len__(self) -> int:
        return len(self.shape_of)

    def __getitem__(self, chosen: Array | list[int]) -> "Bodies":
        some = Bodies(self.shapes, self.names, self.shape_of[chosen], self.owner_of[chosen], self.matrices[chosen])
        if "boxes" in vars(self):
            some.boxes = self.boxes[chosen]
        return some

    def shape(self, body: int) -> Shape:
        return self.shapes[int(self.shape_of[body])]

    def owners(self) -> list[str]:
        return [self.names[owner] for owner in np.unique(self.owner_of)]

    def by_owner(self) -> Iterator[tuple[str, Array]]:
        return ((self.names[owner], bodies) for owner, bodies in groups(self.owner_of))

    def per_body(self, value_of: Callable[[Shape], float]) -> Array:
        used, position = np.unique(self.shape_of, return_inverse=True)
        return np.array([value_of(self.shapes[shape]) for shape in used.tolist()], float)[position]

    @property
    def triangle_counts(self) -> Array:
        return self.table.triangle_counts[self.shape_of]

    @property
    def triangle_count(self) -> int:
        return int(self.triangle_counts.sum())

    @property
    def areas(self) -> Array:
        """Each body's surface: exact for an even scale, and near enough to rank by for an uneven one."""
        return self.table.areas[self.shape_of] * np.abs(np.linalg.det(self.matrices[:, :3, :3])) ** (2 / 3)

    def reach(self, directions: Array) -> Array:
        """How far each body goes along each direction, as (body, least or most, direction).

        The directions are one list for all, or a list for each body.
        """
        frames = directions @ self.matrices[:, :3]
        reach = np.zeros((len(self), 2, frames.shape[1]))
        for bodies, vertices in self._batches(self._with_hulls()):
            along = frames[bodies, :, :3].astype(np.float32) @ vertices.transpose(0, 2, 1)
            reach[bodies, 0], reach[bodies, 1] = along.min(axis=2), along.max(axis=2)
        return reach + frames[:, None, :, 3]

    def _with_hulls(self) -> Shapes:
        uses = np.bincount(self.shape_of, minlength=len(self.shapes))
        heavy = (uses > 50) & (uses * self.table.vertex_counts > _POINTS_WORTH_A_HULL)
        if not heavy.any():
            return self.table
        return Shapes(shape.hull if is_heavy else shape for shape, is_heavy in zip(self.shapes, heavy, strict=True))

    def _batches(self, table: Shapes) -> Iterator[tuple[Array, Array]]:
        """Bodies that have equally many vertices, with those vertices stacked."""
        starts = starts_of(table.vertex_counts)[self.shape_of]
        for count, bodies in groups(table.vertex_counts[self.shape_of]):
            for batch in np.array_split(bodies, min(len(bodies), 1 + len(bodies) * count // _POINTS_AT_ONCE)):
                yield batch, table.vertices[starts[batch, None] + np.arange(count)]

    @cached_property
    def boxes(self) -> Array:
        """Each body's exact world box, as (body, low or high, axis)."""
        return self.reach(np.eye(3))

    @property
    def box(self) -> Array:
        return enclose(self.boxes)

    def world_vertices(self, body: int) -> Array:
        return transform(self.matrices[body], self.shape(body).vertices)

    def world_mesh(self) -> tuple[Array, Array, Array]:
        """All bodies as one mesh: its vertices, its triangles and the body of each triangle."""
        counts, faces = self.table.vertex_counts[self.shape_of], self.table.face_counts[self.shape_of]
        starts, placed = starts_of(counts), np.empty((counts.sum(), 3))
        for bodies, vertices in self._batches(self.table):
            matrices = self.matrices[bodies]
            world = vertices @ matrices[:, :3, :3].transpose(0, 2, 1) + matrices[:, None, :3, 3]
            placed[runs(starts[bodies], counts[bodies])] = world.reshape(-1, 3)
        body_of = np.repeat(np.arange(len(self)), faces)
        triangles = self.table.triangles[runs(starts_of(self.table.face_counts)[self.shape_of], faces)]
        return placed, triangles + starts[body_of, None], body_of

    def surface_points(self, count: int) -> Array:
        """Points spread evenly over the surface, the same ones each time."""
        chosen = spread(self.areas, count)
        points = []
        for body, wanted in zip(*np.unique(chosen, return_counts=True), strict=True):
            shape = self.shape(body)
            corners = shape.vertices[shape.triangles[spread(shape.areas, wanted)]]
            weights = np.random.default_rng(0).dirichlet((1, 1, 1), wanted)
            points.append(transform(self.matrices[body], np.einsum("ij,ijk->ik", weights, corners)))
        return np.concatenate(points)

    def replacing_shapes(self, parts_of: Callable[[Shape], list[Shape]]) -> "Bodies":
        """Each body once for every shape that `parts_of` makes of its own."""
        used, position = np.unique(self.shape_of, return_inverse=True)
        parts = [parts_of(self.shapes[shape]) for shape in used.tolist()]
        counts = np.array([len(each) for each in parts], int)
        source = np.repeat(np.arange(len(self)), counts[position])
        shapes, shape_of = Shapes(chain.from_iterable(parts)), runs(starts_of(counts)[position], counts[position])
        return Bodies(shapes, self.names, shape_of, self.owner_of[source], self.matrices[source])

    def with_faces(self) -> "Bodies":
        """Without loose vertices and edges, which do not render."""
        if not self.table.has_loose_vertices[self.shape_of].any():
            return self
        loose = {self.shapes[shape] for shape in np.flatnonzero(self.table.has_loose_vertices)}
        solid = self[self.table.face_counts[self.shape_of] > 0]
        return solid.replacing_shapes(lambda shape: [shape.subset(slice(None)) if shape in loose else shape])

    def in_pieces(self) -> "Bodies":
        """With joined meshes taken apart where that is affordable, in an order that owes nothing to names."""
        uses = Counter(self.shapes[shape] for shape in self.shape_of.tolist())

        def split(shape: Shape) -> list[Shape]:
            most = min(_MOST_ISLANDS, _MOST_PIECES // uses[shape])
            return shape.islands(most) if most > 1 and len(shape.triangles) <= _MOST_TRIANGLES_TO_SPLIT else [shape]

        pieces = self.replacing_shapes(split) if len(uses) <= _MOST_SHAPES_TO_SPLIT else self
        return pieces[np.lexsort(pieces.boxes.reshape(-1, 6).T)]

    def per_owner(self, reach: Array) -> tuple[list[str], Array]:
        """The bodies' least and most values, such as their boxes, merged for each owner."""
        order = np.argsort(self.owner_of, kind="stable")
        owners, starts = np.unique(self.owner_of[order], return_index=True)
        merged = [np.minimum.reduceat(reach[order, 0], starts), np.maximum.reduceat(reach[order, 1], starts)]
        return [self.names[owner] for owner in owners.tolist()], np.stack(merged, axis=1)


def transform(matrix: Array, points: Array) -> Array:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def enclose(boxes: Array) -> Array:
    return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)])


def sizes(boxes: Array) -> Array:
    return boxes[..., 1, :] - boxes[..., 0, :]


def diagonals(boxes: Array) -> Array:
    return np.linalg.norm(sizes(boxes), axis=-1)


def corners(boxes: Array) -> Array:
    """The eight corners of each box."""
    return np.where(_CORNERS, boxes[..., 1:, :], boxes[..., :1, :])


def box_gaps(boxes: Array, box: Array) -> Array:
    """The distance from each of `boxes` to `box`: 0 where they meet."""
    apart = np.maximum(0, np.maximum(boxes[..., 0, :] - box[1], box[0] - boxes[..., 1, :]))
    return np.linalg.norm(apart, axis=-1)


def point_gaps(points: Array, box: Array) -> Array:
    """The distance from each of `points` to `box`: 0 within it."""
    return box_gaps(np.stack([points, points], axis=-2), box)


def groups(keys: Array) -> Iterator[tuple[int, Array]]:
    order = np.argsort(keys, kind="stable")
    values, starts = np.unique(keys[order], return_index=True)
    for value, (start, end) in zip(values.tolist(), pairwise([*starts.tolist(), len(keys)]), strict=True):
        yield value, order[start:end]


def spread(weights: Array, count: int) -> Array:
    """`count` indices, each turning up in proportion to its weight."""
    totals = np.cumsum(weights + np.finfo(np.float32).tiny)
    return np.searchsorted(totals, (np.arange(count) + 0.5) / count * totals[-1])
