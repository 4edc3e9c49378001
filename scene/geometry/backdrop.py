"""Telling floors, sweeps, walls and sky domes from what stands before them, by shape alone."""

from dataclasses import dataclass

import numpy as np

from .bodies import Bodies, enclose, sizes, spread
from .frustum import Frustum
from .shape import Array, area_vectors

_LARGEST_EXAMINED = 100
_MOST_TRIANGLES_EXAMINED = 200_000

# How many times larger than the rest of the scene a sheet must be to count as its backdrop.
_COVERS = 0.9
_OUTSPANS = 1.3
_DWARFS = 4.0


@dataclass(frozen=True)
class Form:
    """What kind of sheet a body is, if any."""

    is_open: bool
    """A single surface, not a solid."""
    is_slab: bool
    is_sweep: bool
    """A thin solid with a level floor, bent up into a wall."""
    is_plain: bool
    """Convex, as a sweep, a dome or a bare box is, and a building is not."""
    lies_flat: bool
    is_terrain: bool

    @property
    def is_sheet(self) -> bool:
        return self.is_slab or (self.is_open and (self.is_plain or self.lies_flat)) or (self.is_sweep and self.is_plain)


def form_of(bodies: Bodies, body: int) -> Form:
    shape = bodies.shape(body)
    stride = 1 + len(shape.triangles) // _MOST_TRIANGLES_EXAMINED
    vertices = bodies.world_vertices(body)
    triangles = (vertices - vertices.mean(axis=0))[shape.triangles[::stride]]
    normals = area_vectors(triangles)
    areas = np.linalg.norm(normals, axis=1)
    area = areas.sum() or 1.0
    upright = np.abs(normals[:, 2])
    level_share = areas[upright > 0.9999 * areas].sum() / area
    thin, span, _ = np.sort(np.ptp(shape.vertices, axis=0) * np.linalg.norm(bodies.matrices[body, :3, :3], axis=0))
    wall = 2 * abs(np.einsum("ij,ij", triangles[:, 0], normals)) / 3 / area  # twice the volume over the area
    lies_flat = bool(upright.sum() / area > 0.7)
    return Form(
        is_open=bool(np.linalg.norm(normals.sum(axis=0)) / area > 0.3),  # a closed surface's normals cancel out
        is_slab=bool(thin <= 0.12 * span),
        is_sweep=bool(wall <= 0.02 * span and level_share > 0.2),
        is_plain=_outer_share(triangles, normals, areas) > 0.85,
        lies_flat=lies_flat,
        is_terrain=lies_flat and bool(level_share < 0.2),
    )


def _outer_share(triangles: Array, normals: Array, areas: Array) -> float:
    """How much of a surface lies on its convex hull: the triangles that have all of it on one side."""
    sample = spread(areas, 100)
    points = triangles[:: 1 + len(triangles) // 500].reshape(-1, 3)
    units = normals[sample] / np.maximum(areas[sample, None], 1e-30)
    heights = units @ points.T - np.einsum("ij,ij->i", units, triangles[sample, 0])[:, None]
    overhang = np.minimum(heights.max(axis=1), -heights.min(axis=1))
    return float((overhang <= 0.04 * np.ptp(points, axis=0).max()).mean())


def find_backdrop(bodies: Bodies, frustum: Frustum | None) -> Array:
    """Which bodies are backdrop. Something is always left over."""
    boxes = bodies.boxes
    spans = np.sort(sizes(boxes), axis=1)[:, 1]  # the middle side, so that a pole is not large
    largest = np.argsort(-spans, kind="stable")[:_LARGEST_EXAMINED]
    forms = {int(body): form_of(bodies, body) for body in largest}
    in_view = frustum.meets_boxes(boxes) if frustum else np.ones(len(bodies), bool)
    backdrop = np.zeros(len(bodies), bool)
    for body, form in forms.items():
        backdrop[body] = form.is_sheet or (form.is_plain and _surrounds_the_rest(boxes, body))
    if backdrop.all():
        backdrop[largest[-1]] = False
    # Start from every candidate, and hand back those that turn out no larger than what they would stand behind.
    while backdrop.any():
        rest = enclose(boxes[~backdrop & in_view] if (~backdrop & in_view).any() else boxes[~backdrop])
        unfit = [
            body for body in np.flatnonzero(backdrop) if not _stands_behind(boxes[body], forms[body], rest, frustum)
        ]
        if not unfit:
            break
        backdrop[unfit] = False
    return backdrop


def _surrounds_the_rest(boxes: Array, body: int) -> bool:
    """Whether most of what is much smaller than a body lies within its box, as in a dome or a room."""
    size = sizes(boxes[body]).max()
    centres = boxes[sizes(boxes).max(axis=1) < size / 2].mean(axis=1)
    return len(centres) > 0 and bool(_within(centres, boxes[body]).mean() > 0.5)


def _stands_behind(box: Array, form: Form, rest: Array, frustum: Frustum | None) -> bool:
    size, rest_size = sizes(box), sizes(rest)
    # An author frames the subject and lets the backdrop run out of the picture.
    framed = frustum is not None and bool(frustum.holds_boxes(box))
    beneath = box[0, 2] <= rest[0, 2] + 0.25 * rest_size[2] and _within(rest.mean(axis=0)[:2], box[:, :2])
    if form.is_sheet and form.lies_flat and beneath:
        needed = _DWARFS if framed else _COVERS if frustum or form.is_open else _OUTSPANS
        return bool(size[:2].max() >= needed * rest_size[:2].max())
    ratio = np.sort(size)[1] / max(rest_size.max(), 1e-9)
    if form.is_open or (form.is_sheet and frustum is not None):
        return bool(ratio >= (_DWARFS if framed else _OUTSPANS))
    if not _within(rest.mean(axis=0), box):
        return False
    return bool(_within(frustum.position, box) and ratio >= _OUTSPANS) if frustum else bool(ratio >= _DWARFS)


def _within(points: Array, box: Array) -> Array:
    return ((points >= box[0]) & (points <= box[1])).all(axis=-1)
