"""One evaluated mesh as arrays, in its own space."""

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
        return cls(np.nan_to_num(vertices, copy=False, posinf=0, neginf=0), triangles, slots)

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
    def hull(self) -> Array:
        """The vertices of the convex hull: as good as all of them for bounds, and worth finding for many instances."""
        mesh = bmesh.new()
        try:
            points = [mesh.verts.new(point) for point in self.vertices.tolist()]
            hull = bmesh.ops.convex_hull(mesh, input=points)["geom"]
            corners = [element.co[:] for element in hull if isinstance(element, bmesh.types.BMVert)]
        finally:
            mesh.free()
        return np.array(corners, np.float32) if corners else self.vertices

    def subset(self, chosen: Array | slice) -> "Shape":
        """Some of the triangles, with only the vertices that they use."""
        used, triangles = np.unique(self.triangles[chosen], return_inverse=True)
        return replace(self, vertices=self.vertices[used], triangles=triangles.reshape(-1, 3), slots=self.slots[chosen])

    def without_loose_vertices(self) -> "Shape":
        used = np.bincount(self.triangles.ravel(), minlength=len(self.vertices))
        return self if used.all() else self.subset(slice(None))

    @cached_property
    def by_material(self) -> dict[str | None, "Shape"]:
        if len(set(self.materials)) == 1:
            return {self.materials[0]: self}
        first_slots = np.array([self.materials.index(name) for name in self.materials])
        slots = first_slots[np.clip(self.slots, 0, len(self.materials) - 1)]
        return {self.materials[slot]: self.subset(slots == slot) for slot in np.unique(slots)}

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
