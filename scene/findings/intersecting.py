"""Separate things that stand in each other.

Models are built by pushing parts into one another, so overlap alone means nothing. Two things count as separate when no
parent joins them and each stands on the same level by itself.
"""

from collections.abc import Iterator

import numpy as np

from ...bridge.findings import Finding
from ..facts.kinship import lineage
from ..geometry.bodies import box_gaps, diagonals, enclose, groups, sizes
from ..geometry.pairs import meeting_pairs
from ..geometry.shape import Array
from .survey import Survey

_POINTS = 80
_LEAST_SHARE = 0.05
_MOST_PAIRS_MEASURED = 60
_MOST_TRIANGLES_OF_A_THING = 100_000
_MOST_REPORTED = 5
_THICKET = 12
"""This many overlapping pairs are a hedge or a heap of rocks, and are worth only a note."""


def find_intersecting(survey: Survey) -> Iterator[Finding]:
    things = _things(survey)
    boxes = np.array(
        [
            enclose(survey.bodies.boxes[members]) if len(members) > 1 else survey.bodies.boxes[members[0]]
            for members in things
        ]
    )
    if len(things) < 2 or (pairs := meeting_pairs(boxes)) is None:
        return
    pairs = np.take_along_axis(
        pairs, np.argsort(diagonals(boxes)[pairs], axis=1, kind="stable"), axis=1
    )  # smaller first
    small, large = boxes[pairs[:, 0]], boxes[pairs[:, 1]]
    overlap = np.minimum(small[:, 1], large[:, 1]) - np.maximum(small[:, 0], large[:, 0])
    shared = (overlap / np.maximum(sizes(small), 1e-30)).prod(axis=1)
    suspects = np.flatnonzero(_stand_apart(survey, small, large) & (shared >= 0.1))
    found = []
    for pair in suspects[np.argsort(-(shared * diagonals(small))[suspects], kind="stable")][:_MOST_PAIRS_MEASURED]:
        a, b = (things[index] for index in pairs[pair])
        share = _share_inside(survey, a, b)
        if share < _LEAST_SHARE:  # a table's thin parts hold little of a crate, though the crate holds much of them
            a, b, share = b, a, _share_inside(survey, b, a)
        if _LEAST_SHARE <= share <= 0.9:  # wholly inside is a part that is housed
            found.append((survey.names(a)[0], survey.names(b)[0], share))
    mend = "Move them apart. If they are parts of one thing, give them one parent."
    if len(found) >= _THICKET:
        names = list(dict.fromkeys(name for *pair, _ in found for name in pair))
        yield Finding.about("intersecting", "note", names, "Many things overlap: {names}.", mend, value=len(found))
        return
    for inner, outer, share in found[:_MOST_REPORTED]:
        message = f"{inner} stands in {outer}: {share:.0%} of its surface is inside."
        yield Finding("intersecting", "warning", [inner, outer], message, mend, round(share, 2), "share")


def find_duplicates(survey: Survey) -> Iterator[Finding]:
    """Two objects with the very same faces in the same place flicker, or render black."""
    bodies, tolerance = survey.bodies, 1e-5 * survey.size or 1.0
    twins: set[int] = set()
    boxes, counts = bodies.boxes.reshape(-1, 6), bodies.triangle_counts
    # The pieces are sorted by their boxes, so twins are neighbours.
    alike = (
        (np.abs(np.diff(boxes, axis=0)).max(axis=1, initial=0) <= tolerance) & (np.diff(counts) == 0) & (counts[1:] > 0)
    )
    alike &= (
        (np.diff(bodies.owner_of) != 0)
        & ~survey.in_motion[1:]
        & ~survey.in_motion[:-1]
        & (diagonals(bodies.boxes[1:]) > tolerance)
    )
    for body in np.flatnonzero(alike)[:500].tolist():
        a, b = (np.sort(bodies.world_vertices(each), axis=0) for each in (body, body + 1))
        if a.shape == b.shape and np.abs(a - b).max() <= tolerance:
            twins |= {body, body + 1}
    if twins:
        names = survey.names(sorted(twins))
        message = "{names}: the same faces in the same place, twice."
        yield Finding.about("duplicate", "warning", names, message, "Delete the spare copy.", value=len(names))


def _things(survey: Survey) -> list[Array]:
    """The bodies of each family of objects. A parent of everything, floor included, is only a folder."""
    bodies = survey.bodies
    lines = [lineage(name, survey.parts) for name in bodies.names]
    roots = {line[0] for line in lines}
    depth = int(len(roots) == 1 and survey.staging.backdrop.any())
    family_of = np.unique([line[min(depth, len(line) - 1)] for line in lines], return_inverse=True)[1][bodies.owner_of]
    chosen = np.flatnonzero(survey.foreground & ~survey.in_motion)
    return [chosen[members] for _, members in groups(family_of[chosen])]


def _stand_apart(survey: Survey, small: Array, large: Array) -> Array:
    """Whether both of each pair stand on one level, and are of a size, and are not plainly built as one."""
    size = sizes(small)
    step = 0.02 * size[:, 2]
    on_one_level = np.abs(small[:, 0, 2] - large[:, 0, 2]) <= step
    levels = np.unique(np.append(survey.bodies.boxes[:, 1, 2], [survey.box[0, 2], np.inf]))
    is_supported = levels[np.searchsorted(levels, small[:, 0, 2] - step)] <= small[:, 0, 2] + step
    of_a_size = (diagonals(large) < 4 * diagonals(small)) & (size.min(axis=1) > 0.1 * size.max(axis=1))
    off_centre = (np.abs(small.mean(axis=1) - large.mean(axis=1)) > 0.1 * size)[:, :2].any(axis=1)
    flush_sides = (np.abs(small - large) <= 0.01 * size[:, None])[..., :2].sum(axis=(1, 2))  # as in a flight of steps
    return on_one_level & is_supported & of_a_size & off_centre & (flush_sides < 3)


def _share_inside(survey: Survey, inner: Array, outer: Array) -> float:
    """How much of one thing's surface lies within the other, deeper than a slip of the hand."""
    bodies = survey.bodies
    if bodies.triangle_counts[outer].sum() > _MOST_TRIANGLES_OF_A_THING:
        return 0.0
    own = bodies[inner]
    depth, count = 0.005 * float(diagonals(own.box)), 0
    boxes = bodies.boxes[outer]
    outer = outer[~((boxes[:, 0] <= own.box[0] + depth) & (boxes[:, 1] >= own.box[1] - depth)).all(axis=1)]  # a room
    # Pulled in a little, or faces that are flush with the other's would count as neither in nor out.
    for point in own.surface_points(_POINTS) * 0.96 + own.box.mean(axis=0) * 0.04:
        around = outer[box_gaps(bodies.boxes[outer], np.array([point, point])) == 0][:10]
        count += any(survey.solid(body).depth_of(point) > depth for body in around)
    return count / _POINTS
