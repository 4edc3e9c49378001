"""The real size of geometry, and of cuts through it."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from ...bridge.facts import Extent, Span, Surface
from ..geometry.bodies import Bodies
from ..geometry.shape import Array, runs
from .values import DIGITS

SECTIONS = 100
_MOST_TRIANGLES_CUT = 2_000_000
_MOST_BODIES_CUT = 2_000
_MOST_CROSSINGS = 4_000_000


_ANGLES = np.radians(np.arange(0, 180, 5))
_HEADINGS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), np.zeros(len(_ANGLES))])


def measure_extent(bodies: Bodies, metres: float, heading: float = 0.0) -> Extent:
    """Of all the bodies together."""
    together = replace(bodies, names=[""], owner_of=np.zeros(len(bodies), int))
    return measure_extents(together, metres, np.array([heading]))[""]


def measure_extents(bodies: Bodies, metres: float, headings: Array) -> dict[str, Extent]:
    """Of each owner. The fan of directions turns with its heading, so that a box's sides are exact at any angle."""
    angles = headings[bodies.owner_of, None] + _ANGLES
    fans = np.stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)], axis=-1)
    directions = np.concatenate([np.broadcast_to(np.eye(3), (len(bodies), 3, 3)), fans], axis=1)
    names, reach = bodies.per_owner(bodies.reach(directions) * metres)
    boxes, sides = _rounded(reach[:, :, :3]), _breadths_and_lengths(reach[:, 1, 3:] - reach[:, 0, 3:])
    triangles = np.bincount(bodies.owner_of, bodies.triangle_counts)[np.unique(bodies.owner_of)].astype(int).tolist()
    return {
        name: Extent((tuple(low), tuple(high)), length, breadth, count)
        for name, (low, high), (breadth, length), count in zip(names, boxes, sides, triangles, strict=True)
    }


def measure_surfaces(bodies: Bodies, metres: float, headings: Array) -> dict[str, list[Surface]]:
    """Each owner's faces by material, largest first."""
    faces = bodies.replacing_shapes(lambda shape: list(shape.by_material.values()))
    keys: dict[tuple[int, str | None], int] = {}
    pairs = zip(faces.owner_of.tolist(), faces.shape_of.tolist(), strict=True)
    surface_of = np.array(
        [keys.setdefault((owner, faces.shapes[shape].materials[0]), len(keys)) for owner, shape in pairs]
    )
    if not keys:
        return {}
    owners = np.array([owner for owner, _ in keys])
    by_surface = replace(faces, names=list(map(str, range(len(keys)))), owner_of=surface_of)
    areas = np.bincount(surface_of, faces.areas) if len(set(owners)) < len(owners) else np.ones(len(owners))
    shares = _rounded(areas / np.maximum(np.bincount(owners, areas)[owners], 1e-30))
    extents = measure_extents(by_surface, metres, headings[owners]).values()
    surfaces = defaultdict(list)
    for (owner, material), share, extent in zip(keys, shares, extents, strict=True):
        surfaces[bodies.names[owner]].append(Surface(material, share, extent))
    return {name: sorted(found, key=lambda surface: -surface.share) for name, found in surfaces.items()}


def measure_sections(bodies: Bodies, metres: float) -> list[Span]:
    """Breadth and length where the geometry crosses the middle of each of SECTIONS equal slices."""
    (_, _, bottom), (_, _, top) = bodies.box
    if top <= bottom or bodies.triangle_count > _MOST_TRIANGLES_CUT or len(bodies) > _MOST_BODIES_CUT:
        return []
    vertices, triangles, _ = bodies.world_mesh()
    levels = (vertices[:, 2] - bottom) / (top - bottom) * SECTIONS - 0.5
    starts, ends = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    first = np.ceil(np.minimum(levels[starts], levels[ends])).astype(int)
    counts = np.ceil(np.maximum(levels[starts], levels[ends])).astype(int) - first
    if counts.sum() > _MOST_CROSSINGS:
        return []
    edges = np.repeat(np.arange(len(starts)), counts)
    cuts = runs(first, counts)
    order = np.argsort(cuts, kind="stable")
    cuts, starts, ends = cuts[order], starts[edges[order]], ends[edges[order]]
    along = ((cuts - levels[starts]) / (levels[ends] - levels[starts]))[:, None]
    points = vertices[starts] * (1 - along) + vertices[ends] * along
    slices = np.split(points, np.searchsorted(cuts, np.arange(1, SECTIONS)))
    spans = np.array([np.ptp(_HEADINGS @ cut.T, axis=1) if len(cut) else np.zeros(len(_ANGLES)) for cut in slices])
    return [(breadth, length) for breadth, length in _breadths_and_lengths(spans * metres)]


def measure_cut(bodies: Bodies, level: float, slack: float, metres: float, heading: float) -> Span | None:
    """Breadth and length where the geometry meets one horizontal plane, or None if it is too heavy to cut."""
    if bodies.triangle_count > _MOST_TRIANGLES_CUT:
        return None
    vertices, triangles, _ = bodies.world_mesh()
    heights = vertices[:, 2] - level
    starts, ends = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    crossing = heights[starts] * heights[ends] < 0
    starts, ends = starts[crossing], ends[crossing]
    along = (heights[starts] / (heights[starts] - heights[ends]))[:, None]
    points = np.concatenate([vertices[starts] * (1 - along) + vertices[ends] * along, vertices[abs(heights) <= slack]])
    if not len(points):
        return 0.0, 0.0
    fan = np.column_stack([np.cos(_ANGLES + heading), np.sin(_ANGLES + heading)])
    breadth, length = _breadths_and_lengths(np.ptp(fan @ points[:, :2].T, axis=1)[None] * metres)[0]
    return breadth, length


def _breadths_and_lengths(spans: Array) -> Any:
    """The sides of the smallest rectangle around each footprint, given its span at each heading."""
    pairs = spans.reshape(len(spans), 2, len(_ANGLES) // 2)  # each heading, and the one at right angles to it
    best = (pairs[:, 0] * pairs[:, 1]).argmin(axis=1)
    return _rounded(np.sort(pairs[np.arange(len(spans)), :, best], axis=1))


def _rounded(values: Array) -> Any:
    return (values.round(DIGITS) + 0.0).tolist()
