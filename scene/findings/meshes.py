"""Faults within a mesh: normals that point inward, faces with no area, sheets with no thickness."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...bridge.findings import Finding, in_words
from ..geometry.bodies import box_gaps, diagonals, point_gaps, sizes
from ..geometry.shape import Array, Shapes, area_vectors, starts_of
from ..geometry.staging import has_surface
from ..views.glass import find_glass
from .survey import Survey

_MOST_TRIANGLES = 3_000_000
_MOST_SHEETS_EXAMINED = 30
_RECALCULATE = "In Edit Mode, select all and use Mesh > Normals > Recalculate Outside."
_WIDEST_BOARD_M = 6.0
_LEAVES = 8
"""With this many like it, a sheet is a leaf, a page or a card, and is meant to be thin."""


@dataclass(frozen=True)
class _Health:
    """Each array has one value for each shape."""

    is_inside_out: Array
    clashing_edges: Array
    """Edges between two faces that disagree on which side is out."""
    degenerate_faces: Array


def find_mesh_faults(survey: Survey) -> Iterator[Finding]:
    bodies = survey.bodies
    yield from _collapsed(survey)
    yield from _paper_thin(survey)
    if len(bodies.table.triangles) > _MOST_TRIANGLES:
        return
    health = _examine(bodies.table)
    real = (bodies.triangle_counts > 0) & has_surface(bodies)

    inverted = np.flatnonzero(health.is_inside_out[bodies.shape_of] & real & survey.foreground)
    if flipped := [body for body in inverted[:200].tolist() if not _is_meant_to_face_inward(survey, body)]:
        names = survey.names(flipped)
        message = "{names}: a closed surface is inside out, with its normals pointing inward."
        yield Finding.about("flipped_normals", "warning", names, message, _RECALCULATE, value=len(names))
    edges = health.clashing_edges[bodies.shape_of] * real
    # A seam or two in a dense mesh does not show.
    if (clashing := edges > 0.002 * bodies.triangle_counts).any():
        count = int(health.clashing_edges[np.unique(bodies.shape_of[clashing])].sum())
        message = f"{{names}}: some faces are flipped against their neighbours, along {count:,} edges."
        yield Finding.about("flipped_normals", "warning", survey.names(clashing), message, _RECALCULATE, value=count)

    faces = np.bincount(bodies.owner_of, bodies.triangle_counts * real).clip(1)
    shares = (np.bincount(bodies.owner_of, health.degenerate_faces[bodies.shape_of] * real) / faces)[bodies.owner_of]
    if (degenerate := shares >= 0.25).any():
        message = f"{{names}}: up to {shares.max():.0%} of the faces have no area."
        mend = "In Edit Mode, use Mesh > Clean Up > Merge by Distance, then Degenerate Dissolve."
        names, worst = survey.names(degenerate), round(shares.max(), 2)
        yield Finding.about("degenerate", "note", names, message, mend, value=worst, unit="share")


def _examine(table: Shapes) -> _Health:
    count, triangles = len(table), table.pooled_triangles
    shape_of_face = np.repeat(np.arange(count), table.face_counts)
    centres = np.add.reduceat(table.vertices, starts_of(table.vertex_counts)) / table.vertex_counts[:, None]
    corners = (table.vertices - np.repeat(centres.astype(np.float32), table.vertex_counts, axis=0))[triangles]
    vectors = area_vectors(corners)
    areas = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    volumes = np.bincount(shape_of_face, np.einsum("ij,ij->i", corners[:, 0], vectors), count)
    totals = np.bincount(shape_of_face, areas, count)
    no_area = areas <= 1e-6 * (totals / np.maximum(table.face_counts, 1))[shape_of_face]

    # Each edge as one number, with its direction in the lowest bit, so that a single sort brings its faces together.
    starts, ends = triangles.ravel().astype(np.int64), triangles[:, (1, 2, 0)].ravel()
    keys = np.sort(
        (np.minimum(starts, ends) << 32) | (np.maximum(starts, ends).astype(np.int64) << 1) | (starts > ends)
    )
    first = np.flatnonzero(np.diff(keys >> 1, prepend=-1))
    uses = np.diff(first, append=len(keys))
    shared = first[uses == 2]
    vertex_ends = np.cumsum(table.vertex_counts)

    def per_shape(edges: Array) -> Array:
        return np.bincount(np.searchsorted(vertex_ends, keys[edges] >> 32, side="right"), minlength=count)

    clashing = per_shape(shared[keys[shared] == keys[shared + 1]])
    is_sound_solid = (per_shape(first[uses != 2]) <= 0.06 * table.face_counts) & (clashing == 0)  # eyes may be holes
    return _Health(
        is_inside_out=is_sound_solid & (volumes < -1e-4 * totals**1.5),
        clashing_edges=clashing,
        degenerate_faces=np.bincount(shape_of_face, no_area, count),
    )


def _is_meant_to_face_inward(survey: Survey, body: int) -> bool:
    """A room, an outline around a figure, or the hollow within a solid."""
    boxes = survey.bodies.boxes
    box, is_own = boxes[body], survey.bodies.owner_of == survey.bodies.owner_of[body]
    within = ((boxes[:, 0] >= box[0]) & (boxes[:, 1] <= box[1])).all(axis=1)
    around = ((boxes[:, 0] <= box[0]) & (boxes[:, 1] >= box[1])).all(axis=1)
    holds_the_camera = survey.frustum is not None and point_gaps(survey.frustum.position, box) == 0
    return bool(holds_the_camera or within.sum() > 3 or ((within | around) & is_own).sum() > 1)


def _collapsed(survey: Survey) -> Iterator[Finding]:
    bodies = survey.bodies
    has_any = np.bincount(bodies.owner_of, has_surface(bodies))[bodies.owner_of] > 0
    names = [name for name in survey.names(~has_any & ~survey.in_motion) if name in survey.parts]
    if names := [name for name in names if not survey.parts[name].animated]:
        message = "{names}: collapsed to a point or a line, so nothing of it shows."
        yield Finding.about("degenerate", "warning", names, message, "Check its scale, or delete it.", value=len(names))


def _paper_thin(survey: Survey) -> Iterator[Finding]:
    """A flat sheet that stands free where a board or a wall was meant. Labels, water and screens are fine."""
    bodies, size = survey.bodies, diagonals(survey.bodies.boxes)
    large = np.flatnonzero(survey.staging.setting & ~survey.glowing & ~survey.in_motion & (size > 0.15 * survey.size))
    large = large[~find_glass(bodies[large])]
    pieces = np.bincount(bodies.owner_of)[bodies.owner_of]
    thin = []
    for body in large[np.argsort(-size[large], kind="stable")][:_MOST_SHEETS_EXAMINED].tolist():
        vertices = bodies.world_vertices(body)
        centred = vertices - vertices.mean(axis=0)
        spans = np.ptp(centred @ np.linalg.eigh(centred.T @ centred)[1], axis=0)
        is_sheet = spans[0] < 2e-4 * spans[1] and pieces[body] < _LEAVES
        if is_sheet and not _is_scenery(survey, body) and not _is_backed(survey, body):
            thin.append((body, spans[0] * survey.metres))
    if thin:
        thickness = round(max(thickness for _, thickness in thin), 6)
        message = f"{{names}}: a free-standing sheet, {in_words(thickness)} thick."
        names, mend = survey.names([body for body, _ in thin]), "Add a Solidify modifier."
        yield Finding.about("paper_thin", "note", names, message, mend, value=thickness, unit="m")


def _is_scenery(survey: Survey, body: int) -> bool:
    """Ground or water, or the shell of a room that is only seen from within."""
    box = survey.bodies.boxes[body]
    is_low = box[0, 2] <= survey.box[0, 2] + 0.3 * sizes(survey.box)[2]
    is_ground = sizes(box)[2] < 0.01 * diagonals(box) and (is_low or diagonals(box) * survey.metres > _WIDEST_BOARD_M)
    is_indoors = survey.frustum is not None and point_gaps(survey.frustum.position, survey.box) == 0
    return bool(is_ground or (is_indoors and diagonals(box) > 0.4 * survey.size))


def _is_backed(survey: Survey, body: int) -> bool:
    bodies = survey.bodies
    reach = 0.03 * float(diagonals(bodies.boxes[body]))
    near = np.flatnonzero(box_gaps(bodies.boxes, bodies.boxes[body]) <= reach)
    near = near[(near != body) & (bodies.triangle_counts[near] < 200_000)]
    backers = [survey.solid(other) for other in near[np.argsort(-diagonals(bodies.boxes[near]))][:8]]
    points = bodies[[body]].surface_points(20).tolist()
    return sum(any(solid.tree.find_nearest(point, reach)[0] is not None for solid in backers) for point in points) >= 14
