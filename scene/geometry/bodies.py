"""Shapes placed in the world: a scene's geometry with every instance counted and no mesh copied."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .shape import Array, Shape

_POINTS_AT_ONCE = 500_000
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

    def by_shape(self) -> Iterator[tuple[Shape, Array]]:
        return ((self.shapes[shape], bodies) for shape, bodies in _groups(self.shape_of))

    def by_owner(self) -> Iterator[tuple[str, Array]]:
        return ((self.names[owner], bodies) for owner, bodies in _groups(self.owner_of))

    def per_body(self, value_of: Callable[[Shape], float]) -> Array:
        values = np.zeros(len(self))
        for shape, bodies in self.by_shape():
            values[bodies] = value_of(shape)
        return values

    @property
    def triangle_count(self) -> int:
        return sum(shape.triangle_count * len(bodies) for shape, bodies in self.by_shape())

    @property
    def areas(self) -> Array:
        """Each body's surface: exact for an even scale, and near enough to rank by for an uneven one."""
        scale = np.abs(np.linalg.det(self.matrices[:, :3, :3])) ** (2 / 3)
        return self.per_body(lambda shape: shape.areas.sum()) * scale

    def reach(self, directions: Array) -> Array:
        """How far each body goes along each direction, as (body, least or most, direction)."""
        reach = np.zeros((len(self), 2, len(directions)))
        for shape, bodies in self.by_shape():
            many = len(bodies) > 50 and len(bodies) * len(shape.vertices) > _POINTS_WORTH_A_HULL
            points = (shape.hull if many else shape.vertices).T
            step = max(1, _POINTS_AT_ONCE // points.shape[1])
            for start in range(0, len(bodies), step):
                some = bodies[start : start + step]
                frames = directions @ self.matrices[some, :3]
                along = frames[:, :, :3].astype(np.float32) @ points
                reach[some, 0] = along.min(axis=2) + frames[:, :, 3]
                reach[some, 1] = along.max(axis=2) + frames[:, :, 3]
        return reach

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
        vertices, triangles, owners, offset = [], [], [], 0
        for shape, bodies in self.by_shape():
            matrices, count = self.matrices[bodies], len(shape.vertices)
            placed = shape.vertices @ matrices[:, :3, :3].transpose(0, 2, 1) + matrices[:, None, :3, 3]
            vertices.append(placed.reshape(-1, 3))
            triangles.append((shape.triangles + offset + count * np.arange(len(bodies))[:, None, None]).reshape(-1, 3))
            owners.append(np.repeat(bodies, len(shape.triangles)))
            offset += count * len(bodies)
        return np.concatenate(vertices), np.concatenate(triangles), np.concatenate(owners)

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
        shapes: list[Shape] = []
        shape_of, sources = [np.zeros(0, int)], [np.zeros(0, int)]
        for shape, bodies in self.by_shape():
            parts = parts_of(shape)
            shape_of.append(np.repeat(np.arange(len(parts)) + len(shapes), len(bodies)))
            sources.append(np.tile(bodies, len(parts)))
            shapes += parts
        source = np.concatenate(sources)
        return Bodies(shapes, self.names, np.concatenate(shape_of), self.owner_of[source], self.matrices[source])

    def in_pieces(self) -> "Bodies":
        """With joined meshes taken apart where that is affordable, in an order that owes nothing to names."""
        uses = {shape: len(bodies) for shape, bodies in self.by_shape()}

        def split(shape: Shape) -> list[Shape]:
            most = min(_MOST_ISLANDS, _MOST_PIECES // uses[shape])
            return shape.islands(most) if most > 1 and len(shape.triangles) <= _MOST_TRIANGLES_TO_SPLIT else [shape]

        pieces = self.replacing_shapes(split) if len(uses) <= _MOST_SHAPES_TO_SPLIT else self
        return pieces[np.lexsort(pieces.boxes.reshape(-1, 6).T)]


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


def _groups(keys: Array) -> Iterator[tuple[int, Array]]:
    if len(keys) == 1:
        yield int(keys[0]), np.zeros(1, int)
    elif len(keys):
        order = np.argsort(keys, kind="stable")
        for members in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
            yield int(keys[members[0]]), members


def spread(weights: Array, count: int) -> Array:
    """`count` indices, each turning up in proportion to its weight."""
    totals = np.cumsum(weights + np.finfo(np.float32).tiny)
    return np.searchsorted(totals, (np.arange(count) + 0.5) / count * totals[-1])
