"""One evaluated mesh as arrays, in its own space."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import bmesh
import bpy
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_BOX_FACES = np.array([(0, 1, 2, 3), (7, 6, 5, 4), (0, 4, 5, 1), (1, 5, 6, 2), (2, 6, 7, 3), (3, 7, 4, 0)])
_WELD_CELLS = 2**20


@dataclass(eq=False)
class Shape:
    vertices: Array
    triangles: Array
    slots: Array
    """Each triangle's index into `materials`."""
    materials: tuple[str | None, ...] = (None,)
    is_proxy: bool = False
    """A box that stands for hair, points or a volume."""

    @classmethod
    def from_mesh(cls, mesh: bpy.types.Mesh) -> Self:
        faces = mesh.loop_triangles
        vertices = np.empty((len(mesh.vertices), 3), np.float32)
        triangles, slots = np.empty((len(faces), 3), np.int32), np.zeros(len(faces), np.int32)
        mesh.vertices.foreach_get("co", vertices.ravel())
        faces.foreach_get("vertices", triangles.ravel())
        if "material_index" in mesh.attributes:
            faces.foreach_get("material_index", slots)
        if not math.isfinite(vertices.sum()):
            vertices = np.nan_to_num(vertices, posinf=0, neginf=0)
        return cls(vertices, triangles, slots)

    @classmethod
    def from_bound_box(cls, obj: bpy.types.Object) -> Self:
        triangles = np.concatenate([_BOX_FACES[:, (0, 1, 2)], _BOX_FACES[:, (0, 2, 3)]])
        return cls(np.array(obj.bound_box, np.float32), triangles, np.zeros(len(triangles), np.int32), is_proxy=True)

    @property
    def triangle_count(self) -> int:
        return 0 if self.is_proxy else len(self.triangles)

    @cached_property
    def area_vectors(self) -> Array:
        """Each triangle's normal, as long as the triangle is large."""
        return area_vectors(self.vertices[self.triangles].astype(np.float64))

    @cached_property
    def areas(self) -> Array:
        return np.sqrt(np.einsum("ij,ij->i", self.area_vectors, self.area_vectors))

    @cached_property
    def hull(self) -> "Shape":
        """Only the corners of the convex hull: as good for bounds, and worth finding for many instances."""
        mesh = bmesh.new()
        try:
            points = [mesh.verts.new(point) for point in self.vertices.tolist()]
            hull = bmesh.ops.convex_hull(mesh, input=points)["geom"]
            corners = [element.co[:] for element in hull if isinstance(element, bmesh.types.BMVert)]
        finally:
            mesh.free()
        return Shape(np.array(corners, np.float32), self.triangles[:0], self.slots[:0]) if corners else self

    def subset(self, chosen: Array | slice) -> "Shape":
        """Some of the triangles, with only the vertices that they use."""
        used, triangles = np.unique(self.triangles[chosen], return_inverse=True)
        return replace(self, vertices=self.vertices[used], triangles=triangles.reshape(-1, 3), slots=self.slots[chosen])

    @cached_property
    def by_material(self) -> dict[str | None, "Shape"]:
        """Its faces, parted into shapes that have one material each."""
        if len(set(self.materials)) == 1:
            return {self.materials[0]: self}
        first_slots = np.array([self.materials.index(name) for name in self.materials])
        slots = first_slots[np.clip(self.slots, 0, len(self.materials) - 1)]
        parts = ((self.materials[slot], self.subset(slots == slot)) for slot in np.unique(slots))
        return {material: replace(part, materials=(material,)) for material, part in parts}

    def welded(self, cells: int = _WELD_CELLS) -> Array:
        """For each vertex, the first vertex in the same cell of a grid that has this many cells along the shape."""
        low = self.vertices.min(axis=0)
        cell = float((self.vertices.max(axis=0) - low).max()) / cells or 1.0
        keys = np.rint((self.vertices - low) / cell).astype(np.int64) @ (cells + 1) ** np.arange(3, dtype=np.int64)
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        return first[group]

    def simplified(self, cells: int) -> "Shape":
        triangles = self.welded(cells)[self.triangles]
        kept = (triangles != np.roll(triangles, 1, axis=1)).all(axis=1)
        return replace(self, triangles=triangles).subset(kept) if kept.any() else self.subset(slice(1))

    def islands(self, most: int) -> list["Shape"]:
        """The connected pieces, or the whole if there are more than `most`. Vertices in one place count as joined."""
        triangles = self.welded()[self.triangles]
        labels = _components(len(self.vertices), triangles[:, :2].ravel(), triangles[:, 1:].ravel())[triangles[:, 0]]
        order = np.argsort(labels, kind="stable")
        starts = np.flatnonzero(np.diff(labels[order])) + 1
        return [self.subset(chosen) for chosen in np.split(order, starts)] if 0 < len(starts) < most else [self]


class Shapes(list[Shape]):
    """A list of shapes that also holds their arrays end to end, so that thousands can be worked on in one call."""

    @cached_property
    def vertex_counts(self) -> Array:
        return np.array([len(shape.vertices) for shape in self], int)

    @cached_property
    def face_counts(self) -> Array:
        return np.array([len(shape.triangles) for shape in self], int)

    @cached_property
    def triangle_counts(self) -> Array:
        """Unlike `face_counts`, nothing for a proxy."""
        return np.array([shape.triangle_count for shape in self], int)

    @cached_property
    def vertices(self) -> Array:
        return np.concatenate([np.zeros((0, 3), np.float32), *(shape.vertices for shape in self)])

    @cached_property
    def triangles(self) -> Array:
        """Each with its own shape's numbering of vertices."""
        return np.concatenate([np.zeros((0, 3), np.int32), *(shape.triangles for shape in self)])

    @cached_property
    def areas(self) -> Array:
        vectors = area_vectors(self.vertices[self.pooled_triangles])
        shape_of_face = np.repeat(np.arange(len(self)), self.face_counts)
        return np.bincount(shape_of_face, np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), len(self))

    @cached_property
    def has_loose_vertices(self) -> Array:
        unused = np.ones(len(self.vertices), bool)
        unused[self.pooled_triangles] = False
        owners = np.searchsorted(np.cumsum(self.vertex_counts), np.flatnonzero(unused), side="right")
        return np.bincount(owners, minlength=len(self)) > 0

    @cached_property
    def pooled_triangles(self) -> Array:
        return self.triangles + np.repeat(starts_of(self.vertex_counts).astype(np.int32), self.face_counts)[:, None]


def starts_of(counts: Array) -> Array:
    """Where each run begins, when runs of these lengths are laid end to end."""
    return np.cumsum(counts) - counts


def runs(starts: Array, counts: Array) -> Array:
    """All the indices from each start, for its count."""
    return np.repeat(starts - starts_of(counts), counts) + np.arange(counts.sum())


def area_vectors(corners: Array) -> Array:
    u, v = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    # np.cross has an overhead that shows over thousands of small meshes.
    return (u[:, (1, 2, 0)] * v[:, (2, 0, 1)] - u[:, (2, 0, 1)] * v[:, (1, 2, 0)]) / 2


def _components(count: int, starts: Array, ends: Array) -> Array:
    """For each node of a graph, the lowest node that it is connected to."""
    labels = np.arange(count)
    while (apart := labels[starts] != labels[ends]).any():
        starts, ends = starts[apart], ends[apart]
        left, right = labels[starts], labels[ends]
        np.minimum.at(labels, np.maximum(left, right), np.minimum(left, right))
        while not np.array_equal(roots := labels[labels], labels):
            labels = roots
    return labels
