"""UV maps, and whether their triangles overlap."""

import bpy
import numpy as np

from ...bridge.facts import UvMaps
from ..geometry.shape import Array, runs

_TRIANGLE_BUDGET = 150_000
_COST_OF_A_MESH = 100
_MOST_PAIRS = 3_000_000
_PAIRS_AT_ONCE = 20_000
_TOUCHING = 1e-6
_NO_AREA = 1e-10


class UvScanner:
    """Scans the meshes as stored, since a mirror or an array overlaps its UVs by design.

    The scans share one budget. Past it, overlap is unknown: an unfinished scan proves nothing.
    """

    def __init__(self) -> None:
        self._budget = _TRIANGLE_BUDGET
        self._by_mesh: dict[bpy.types.Mesh, UvMaps] = {}
        self._by_layout: dict[bytes, bool | None] = {}

    def scan(self, mesh: bpy.types.Mesh) -> UvMaps:
        if mesh not in self._by_mesh:
            names = mesh.uv_layers.keys()
            self._by_mesh[mesh] = UvMaps(names, self._overlap(mesh) if names and not mesh.is_editmode else None)
        return self._by_mesh[mesh]

    def _overlap(self, mesh: bpy.types.Mesh) -> bool | None:
        count = len(mesh.loops) - 2 * len(mesh.polygons)
        if count > self._budget:
            return None
        layer = next((layer for layer in mesh.uv_layers if layer.active_render), mesh.uv_layers[0])
        points, corners = np.empty((len(mesh.loops), 2), np.float32), np.empty((count, 3), np.int32)
        layer.uv.foreach_get("vector", points.ravel())
        mesh.loop_triangles.foreach_get("loops", corners.ravel())
        triangles = points[corners]
        if (layout := triangles.tobytes()) not in self._by_layout:
            self._budget -= max(count, _COST_OF_A_MESH)
            self._by_layout[layout] = triangles_overlap(triangles.astype(float))
        return self._by_layout[layout]


def triangles_overlap(triangles: Array) -> bool | None:
    """Whether any two 2D triangles share some area. Shared edges do not count."""
    u, v = triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    areas = np.abs(u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]) / 2
    triangles = triangles[np.isfinite(areas) & (areas > _NO_AREA)]
    if len(triangles) < 2:
        return False
    members, later_neighbours = _sort_into_cells(triangles)
    totals = np.cumsum(later_neighbours)
    for start in range(0, min(totals[-1], _MOST_PAIRS), _PAIRS_AT_ONCE):
        pair = np.arange(start, min(start + _PAIRS_AT_ONCE, totals[-1]))
        first = np.searchsorted(totals, pair, side="right")
        a, b = triangles[members[first]], triangles[members[first + totals[first] - pair]]
        near = ((a.min(axis=1) < b.max(axis=1) - _TOUCHING) & (b.min(axis=1) < a.max(axis=1) - _TOUCHING)).all(axis=1)
        if not (_separated(a[near], b[near]) | _separated(b[near], a[near])).all():
            return True
    return False if totals[-1] <= _MOST_PAIRS else None


def _sort_into_cells(triangles: Array) -> tuple[Array, Array]:
    """Triangles listed cell by cell of a grid, and how many follow each within its cell."""
    low, high = triangles.min(axis=1), triangles.max(axis=1)
    cell = np.sqrt(((high - low) ** 2).mean(axis=0))
    first = ((low - low.min(axis=0)) // cell).astype(np.int64)
    spans = ((high - low.min(axis=0)) // cell).astype(np.int64) - first + 1
    counts = spans.prod(axis=1)
    members = np.repeat(np.arange(len(triangles)), counts)
    rows, columns = np.divmod(runs(np.zeros_like(counts), counts), spans[members, 0])
    cells = ((first[members, 1] + rows) << 32) + first[members, 0] + columns
    order = np.argsort(cells, kind="stable")
    cells = cells[order]
    return members[order], np.searchsorted(cells, cells, side="right") - np.arange(len(cells)) - 1


def _separated(a: Array, b: Array) -> Array:
    """For each pair, whether a line along one of `a`'s edges keeps the two apart."""
    edges = a - np.roll(a, 1, axis=1)
    normals = edges[..., ::-1] * (1, -1) / np.linalg.norm(edges, axis=2, keepdims=True)
    own, other = normals @ a.transpose(0, 2, 1), normals @ b.transpose(0, 2, 1)
    depth = np.minimum(own.max(axis=2), other.max(axis=2)) - np.maximum(own.min(axis=2), other.min(axis=2))
    return (depth <= _TOUCHING).any(axis=1)
