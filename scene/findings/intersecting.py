"""Separate things that stand in each other.

Models are built by pushing parts into one another, so overlap alone means nothing. Two things count as separate when no
parent or shared name joins them and each stands on the same level by itself.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, islice

import numpy as np

from ...bridge.findings import Finding
from ..facts.kinship import lineage
from ..geometry.bodies import Bodies, box_gaps, diagonals, sizes
from ..geometry.pairs import meeting_pairs
from ..geometry.shape import Array
from .survey import Survey

_POINTS = 80
_LEAST_SHARE = 0.05
_MOST_PAIRS_MEASURED = 60
_MOST_TRIANGLES_OF_A_THING = 100_000
_PART_OF = re.compile(r"([^\W\d_]{2,})[ _.-]+[^\W\d_]{2,}")
_THICKET = 12
"""This many overlapping pairs are a hedge or a heap of rocks, and are worth only a note."""


def find_intersecting(survey: Survey) -> Iterator[Finding]:
    overlaps = list(islice(_overlaps(survey), _THICKET))
    mend = "Move them apart. If they are parts of one thing, give them one parent."
    uses = Counter(name for inner, outer, _ in overlaps for name in (inner, outer))
    # What overlaps several others is more likely one thing built of blocks, or a bush, than a slip.
    is_tangled = [len(overlaps) == _THICKET or uses[inner] + uses[outer] > 2 for inner, outer, _ in overlaps]
    for (inner, outer, share), tangled in zip(overlaps, is_tangled, strict=True):
        if not tangled:
            message = f"{inner} stands in {outer}: {share:.0%} of its surface is inside."
            yield Finding("intersecting", "warning", [inner, outer], message, mend, share, "share")
    if names := list(dict.fromkeys(name for *pair, _ in compress(overlaps, is_tangled) for name in pair)):
        message = "Several things overlap one another, among them {names}."
        yield Finding.about("intersecting", "note", names, message, mend, value=sum(is_tangled))


def find_duplicates(survey: Survey) -> Iterator[Finding]:
    """Two objects with the very same faces in the same place flicker, or render black."""
    bodies, tolerance = survey.bodies, 1e-5 * survey.size or 1.0
    is_fixed_solid = ~survey.in_motion & (bodies.triangle_counts > 0) & (diagonals(bodies.boxes) > tolerance)
    # The pieces are sorted by their boxes, so twins are neighbours.
    same_box = np.abs(np.diff(bodies.boxes, axis=0)).max(axis=(1, 2), initial=0) <= tolerance
    suspects = same_box & (np.diff(bodies.owner_of) != 0) & is_fixed_solid[1:] & is_fixed_solid[:-1]
    twins: set[int] = set()
    for body in np.flatnonzero(suspects)[:500].tolist():
        a, b = (np.sort(bodies.world_vertices(each), axis=0) for each in (body, body + 1))
        if a.shape == b.shape and np.abs(a - b).max() <= tolerance:
            twins |= {body, body + 1}
    if twins:
        names = survey.names(sorted(twins))
        message = "{names}: the same faces in the same place, twice."
        yield Finding.about("duplicate", "warning", names, message, "Delete the spare copy.", value=len(names))


def _overlaps(survey: Survey) -> Iterator[tuple[str, str, float]]:
    """The thing that stands in another, that other, and the share of the first that is inside. Likeliest first."""
    indices = np.flatnonzero(survey.foreground & ~survey.in_motion)
    things = _as_things(survey)[indices]
    names, boxes = things.per_owner(things.boxes)
    members = [indices[own] for _, own in things.by_owner()]
    if len(members) < 2 or (pairs := meeting_pairs(boxes)) is None:
        return
    smaller_first = np.argsort(diagonals(boxes)[pairs], axis=1, kind="stable")
    pairs = np.take_along_axis(pairs, smaller_first, axis=1)
    small, large = boxes[pairs[:, 0]], boxes[pairs[:, 1]]
    common = np.minimum(small[:, 1], large[:, 1]) - np.maximum(small[:, 0], large[:, 0])
    shared = (common / np.maximum(sizes(small), 1e-30)).prod(axis=1)
    suspects = np.flatnonzero(_stand_apart(survey, small, large) & (shared >= 0.1))
    likeliest = suspects[np.argsort(-(shared * diagonals(small))[suspects], kind="stable")]
    for pair in pairs[likeliest[:_MOST_PAIRS_MEASURED]].tolist():
        # Both ways round: a table's thin parts hold little of a crate, though the crate holds much of them.
        for inner, outer in (pair, pair[::-1]):
            if (share := round(_share_inside(survey, members[inner], members[outer]), 2)) >= _LEAST_SHARE:
                if share <= 0.9:  # wholly inside is a part that is housed
                    yield names[inner], names[outer], share
                break


def _as_things(survey: Survey) -> Bodies:
    """The bodies, each owned by its family: that of its topmost parent, or of names like Sofa_Back and Sofa_Arm."""
    bodies = survey.bodies
    lines = [lineage(name, survey.parts) for name in bodies.names]
    # A parent of everything, floor included, is only a folder.
    depth = int(len({line[0] for line in lines}) == 1 and survey.staging.backdrop.any())
    heads = [line[min(depth, len(line) - 1)] for line in lines]
    stems = [match[1] if (match := _PART_OF.match(head)) else head for head in heads]
    _, first, family_of = np.unique(stems, return_index=True, return_inverse=True)
    things = replace(bodies, names=[heads[index] for index in first], owner_of=family_of[bodies.owner_of])
    things.boxes = bodies.boxes
    return things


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
