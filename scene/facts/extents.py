"""The real size of geometry, and of cuts through it."""

import math

import numpy as np

from ...bridge.facts import Extent, Span, Surface
from ..geometry.bodies import Bodies
from ..geometry.shape import Array
from .values import number, vec3

SECTIONS = 100
_MOST_TRIANGLES_CUT = 2_000_000
_MOST_CROSSINGS = 4_000_000


_ANGLES = np.radians(np.arange(0, 180, 5))
_HEADINGS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES), np.zeros(len(_ANGLES))])
_AXES = np.eye(3)


def measure_extent(bodies: Bodies, metres: float, heading: float = 0.0) -> Extent:
    """`heading` turns the fan of directions with the object, so that a box's breadth is exact at any angle."""
    cos, sin = math.cos(heading), math.sin(heading)
    reach = bodies.reach(np.concatenate([_AXES, _HEADINGS @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]]))
    low, high = reach[:, 0].min(axis=0), reach[:, 1].max(axis=0)
    breadth, length = _breadth_and_length((high - low)[3:] * metres)
    return Extent(
        bounds_m=(vec3(low[:3].tolist(), metres), vec3(high[:3].tolist(), metres)),
        length_m=length,
        breadth_m=breadth,
        triangles=bodies.triangle_count,
    )


def measure_surfaces(bodies: Bodies, whole: Extent, metres: float, heading: float) -> list[Surface]:
    materials = {material for shape, _ in bodies.by_shape() for material in shape.by_material}
    if len(materials) == 1:
        return [Surface(materials.pop(), 1.0, whole)]
    total, surfaces = bodies.areas.sum() or 1.0, []
    for material in sorted(materials, key=lambda name: name or ""):
        faces = _with_material(bodies, material)
        surfaces.append(Surface(material, number(faces.areas.sum() / total), measure_extent(faces, metres, heading)))
    return sorted(surfaces, key=lambda surface: -surface.share)


def _with_material(bodies: Bodies, material: str | None) -> Bodies:
    return bodies.replacing_shapes(lambda shape: [shape.by_material[material]] if material in shape.by_material else [])


def measure_sections(bodies: Bodies, metres: float) -> list[Span]:
    """Breadth and length where the geometry crosses the middle of each of SECTIONS equal slices."""
    (_, _, bottom), (_, _, top) = bodies.box
    if top <= bottom or bodies.triangle_count > _MOST_TRIANGLES_CUT:
        return []
    vertices, triangles, _ = bodies.world_mesh()
    levels = (vertices[:, 2] - bottom) / (top - bottom) * SECTIONS - 0.5
    starts, ends = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    first = np.ceil(np.minimum(levels[starts], levels[ends])).astype(int)
    counts = np.ceil(np.maximum(levels[starts], levels[ends])).astype(int) - first
    if counts.sum() > _MOST_CROSSINGS:
        return []
    edges = np.repeat(np.arange(len(starts)), counts)
    cuts = first[edges] + np.arange(len(edges)) - np.repeat(np.cumsum(counts) - counts, counts)
    order = np.argsort(cuts, kind="stable")
    cuts, starts, ends = cuts[order], starts[edges[order]], ends[edges[order]]
    along = ((cuts - levels[starts]) / (levels[ends] - levels[starts]))[:, None]
    points = vertices[starts] * (1 - along) + vertices[ends] * along
    slices = np.split(points, np.searchsorted(cuts, np.arange(1, SECTIONS)))
    return [_breadth_and_length(np.ptp(_HEADINGS @ cut.T, axis=1) * metres) if len(cut) else (0, 0) for cut in slices]


def _breadth_and_length(spans: Array) -> Span:
    """The sides of the smallest rectangle around a footprint, given its span at each heading."""
    pairs = spans.reshape(2, -1)  # each heading above the one at right angles to it
    sides = pairs[:, (pairs[0] * pairs[1]).argmin()].tolist()
    return number(min(sides)), number(max(sides))
