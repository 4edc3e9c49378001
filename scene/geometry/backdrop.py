"""Telling floors, sweeps, walls, softboxes, far hills and sky domes from what stands before them, by shape alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .bodies import Bodies, box_gaps, enclose, sizes, spread
from .frustum import Frustum
from .shape import Array, area_vectors

_LARGEST_EXAMINED = 100
_MOST_TRIANGLES_EXAMINED = 200_000

# How many times larger than the rest of the scene a sheet must be to count as its backdrop.
_COVERS = 0.9
_OUTSPANS = 1.3
_DWARFS = 4.0

FRAMED = 0.7
"""An author frames the subject and lets the backdrop run out of the picture. With this much in view, it is framed."""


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
    is_hill: bool
    """Wider than tall, and all slopes: no walls."""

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
    size = sizes(bodies.boxes[body])
    has_walls = areas[upright < 0.1 * areas].sum() / area > 0.15
    return Form(
        is_open=bool(np.linalg.norm(normals.sum(axis=0)) / area > 0.3),  # a closed surface's normals cancel out
        is_slab=bool(thin <= 0.12 * span),
        is_sweep=bool(wall <= 0.02 * span and level_share > 0.2),
        is_plain=_outer_share(triangles, normals, areas) > 0.85,
        lies_flat=lies_flat,
        is_terrain=lies_flat and bool(level_share < 0.2),
        is_hill=bool(not has_walls and 0.05 < size[2] / max(size[:2].max(), 1e-30) < 1),
    )


def _outer_share(triangles: Array, normals: Array, areas: Array) -> float:
    """How much of a surface lies on its convex hull: the triangles that have all of it on one side."""
    sample = spread(areas, 100)
    points = triangles[:: 1 + len(triangles) // 500].reshape(-1, 3)
    units = normals[sample] / np.maximum(areas[sample, None], 1e-30)
    heights = units @ points.T - np.einsum("ij,ij->i", units, triangles[sample, 0])[:, None]
    overhang = np.minimum(heights.max(axis=1), -heights.min(axis=1))
    return float((overhang <= 0.07 * np.ptp(points, axis=0).max()).mean())


def find_backdrop(bodies: Bodies, frustum: Frustum | None) -> Array:
    """Which bodies are backdrop. Something is always left over."""
    boxes = bodies.boxes
    spans = np.sort(sizes(boxes), axis=1)[:, 1]  # the middle side, so that a pole is not large
    largest = np.argsort(-spans, kind="stable")[:_LARGEST_EXAMINED]
    suspects = [_Suspect(boxes, body, form_of(bodies, body), frustum) for body in largest.tolist()]
    suspects = [suspect for suspect in suspects if suspect.has_the_form][: len(bodies) - 1]
    in_view = frustum.meets_boxes(boxes) if frustum else np.ones(len(bodies), bool)
    # Start from every suspect, and hand back those that turn out no larger than what they would stand behind.
    while True:
        backdrop = np.zeros(len(bodies), bool)
        backdrop[[suspect.body for suspect in suspects]] = True
        rest = enclose(boxes[~backdrop & in_view] if (~backdrop & in_view).any() else boxes[~backdrop])
        cleared = [suspect for suspect in suspects if not suspect.stands_behind(rest)]
        if not cleared:
            return backdrop
        suspects = [suspect for suspect in suspects if suspect not in cleared]


@dataclass(eq=False)
class _Suspect:
    """A large body that may be backdrop, depending on what else there is."""

    boxes: Array
    body: int
    form: Form
    frustum: Frustum | None

    @property
    def box(self) -> Array:
        return self.boxes[self.body]

    @cached_property
    def has_the_form(self) -> bool:
        form = self.form
        return form.is_sheet or form.is_hill or (form.is_plain and _surrounds_the_rest(self.boxes, self.body))

    def stands_behind(self, rest: Array) -> bool:
        form, box, rest_size = self.form, self.box, sizes(rest)
        beneath = box[0, 2] <= rest[0, 2] + 0.25 * rest_size[2] and _within(rest.mean(axis=0)[:2], box[:, :2])
        if form.is_sheet and form.lies_flat and beneath:
            return self._is_a_floor_under(rest)
        if self._is_a_card_beside(rest) or self._is_a_hill_beyond(rest):
            return True
        if self._is_framed and form.is_slab and not form.is_open and box_gaps(box, rest) <= 0.01 * rest_size.max():
            return False  # a door with its knob, a sign with its letters
        ratio = np.sort(sizes(box))[1] / max(rest_size.max(), 1e-9)
        if form.is_sheet and (form.is_open or self.frustum is not None):
            return bool(ratio >= (_DWARFS if self._is_framed else _OUTSPANS))
        if not ((form.is_plain or form.is_sheet) and _within(rest.mean(axis=0), box)):
            return False
        if self.frustum:
            return bool(_within(self.frustum.position, box) and ratio >= _OUTSPANS)
        return bool(ratio >= _DWARFS)

    def _is_a_floor_under(self, rest: Array) -> bool:
        ratio = sizes(self.box)[:2].max() / max(sizes(rest)[:2].max(), 1e-9)
        # A solid plate that carries only flat things may be the subject itself: a phone, a circuit board.
        if not self.form.is_open and is_flat(rest):
            if self._is_framed or self.frustum is None:
                return bool(ratio >= (2 * _DWARFS if self._lies_on_a_floor else _DWARFS))
            if self._lies_on_a_floor:
                return bool(ratio >= _DWARFS / 2)
        return bool(
            ratio >= (_DWARFS if self._is_framed else _COVERS if self.frustum or self.form.is_open else _OUTSPANS)
        )

    def _is_a_card_beside(self, rest: Array) -> bool:
        """A softbox or a reflector: a panel that is part of nothing, about as large as what it lights."""
        if not self.form.is_slab or self._is_framed or not (self.form.is_open or self.frustum):
            return False
        size, rest_size = sizes(self.box).max(), sizes(rest).max()
        if size < 0.5 * rest_size or box_gaps(self.box, rest) < 0.1 * rest_size:
            return False
        return bool((sizes(self._touched).max(axis=1) > 1.5 * size).all())

    def _is_a_hill_beyond(self, rest: Array) -> bool:
        size = sizes(self.box).max()
        return bool(self.form.is_hill and size > _OUTSPANS * sizes(rest).max() and box_gaps(self.box, rest) > size / 2)

    @cached_property
    def _is_framed(self) -> bool:
        return self.frustum is not None and bool(self.frustum.share_of_boxes(self.box) >= FRAMED)

    @cached_property
    def _touched(self) -> Array:
        touches = box_gaps(self.boxes, self.box) <= 0.01 * sizes(self.box).max()
        touches[self.body] = False
        return self.boxes[touches]

    @cached_property
    def _lies_on_a_floor(self) -> bool:
        return bool((sizes(self._touched)[:, :2].min(axis=1) > 2 * sizes(self.box).max()).any())


def is_flat(box: Array) -> bool:
    return bool(sizes(box)[2] < 0.25 * sizes(box)[:2].max())


def _surrounds_the_rest(boxes: Array, body: int) -> bool:
    """Whether most of what is much smaller than a body lies within its box, as in a dome or a room."""
    size = sizes(boxes[body]).max()
    centres = boxes[sizes(boxes).max(axis=1) < size / 2].mean(axis=1)
    return len(centres) > 0 and bool(_within(centres, boxes[body]).mean() > 0.5)


def _within(points: Array, box: Array) -> Array:
    return ((points >= box[0]) & (points <= box[1])).all(axis=-1)
