"""Objects that touch nothing, where nothing suggests that they are meant to fly."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...bridge.findings import Finding, in_words
from ..facts.extents import measure_sections
from ..geometry.bodies import box_gaps, diagonals, enclose, groups, sizes
from ..geometry.shape import Array
from .survey import Survey
from .touching import contact_groups, slack

_MOST_GROUPS_EXAMINED = 30
_MOST_TRIANGLES_MEASURED = 600_000
_FLOCK = 4
_MOST_REPORTED = 5


class _Gap(NamedTuple):
    members: Array
    distance: float
    neighbour: int
    is_aloft: bool
    """Too wide to be a slip."""
    kind: int
    """Equal for copies of one thing."""


def find_floating(survey: Survey) -> Iterator[Finding]:
    bodies = survey.bodies
    if (labels := contact_groups(survey)) is None:
        return
    bulk = np.bincount(labels, diagonals(bodies.boxes) ** 2)
    # Backdrops hold themselves up, as do lamps, and whatever is animated may be on its way.
    anchored = np.bincount(labels, ~survey.foreground | survey.in_motion) > 0
    anchored |= np.bincount(labels, ~survey.glowing) == 0
    anchored[bulk.argmax()] = True
    if not _has_a_floor(survey):  # then the lowest level stands for one
        level = survey.box[0, 2] + 0.02 * sizes(survey.box)[2]
        anchored |= np.bincount(labels, bodies.boxes[:, 0, 2] <= level) > 0
    loose = sorted(
        (members for label, members in groups(labels) if not anchored[label]), key=lambda m: -bulk[labels[m[0]]]
    )
    found = [
        gap
        for members in loose[:_MOST_GROUPS_EXAMINED]
        if not _hangs(survey, members) and (gap := _gap_to_support(survey, members, anchored[labels]))
    ]
    # Several alike, well clear of everything, are birds, clouds or sparks.
    kinds = Counter(gap.kind for gap in found)
    flocks = {gap.kind for gap in found if gap.is_aloft and kinds[gap.kind] >= _FLOCK}
    found = [gap for gap in found if gap.kind not in flocks]
    for members, distance, neighbour, is_aloft, _ in found[:_MOST_REPORTED]:
        yield Finding.about(
            "floating",
            "note" if is_aloft else "warning",
            survey.names(members),
            f"{{names}}: in the air, {in_words(distance * survey.metres)} from {survey.names([neighbour])[0]}.",
            "Move it until it touches, or add what holds it up.",
            value=round(distance * survey.metres, 6),
            unit="m",
        )
    if rest := found[_MOST_REPORTED:]:
        names = survey.names(np.concatenate([gap.members for gap in rest]))
        yield Finding.about("floating", "note", names, "Also in the air: {names}.", "Set each down.", value=len(rest))


def _has_a_floor(survey: Survey) -> bool:
    floors = survey.bodies.boxes[survey.staging.backdrop]
    centre = survey.box.mean(axis=0)
    return bool(((floors[:, 0] <= centre).all(axis=1) & (floors[:, 1, :2] >= centre[:2]).all(axis=1)).any())


def _hangs(survey: Survey, members: Array) -> bool:
    """Whether it ends above in a cord or a rod, whose ceiling the author may well have left out."""
    own = survey.bodies[members]
    if own.triangle_count > _MOST_TRIANGLES_MEASURED:
        return False
    if own.box[1, 2] < survey.box[1, 2] - 0.1 * sizes(survey.box)[2] or not (cuts := measure_sections(own, 1.0)):
        return False
    # Thin over a stretch below the very top: a ceiling rose may sit above, and a cone is thin only at its tip.
    breadth, length = np.max(cuts[int(0.72 * len(cuts)) : int(0.85 * len(cuts))], axis=0)
    width = sizes(own.box)[:2].max()
    return bool(length < 0.1 * width or breadth < 0.04 * width)


def _gap_to_support(survey: Survey, members: Array, supports: Array) -> _Gap | None:
    boxes = survey.bodies.boxes
    box = enclose(boxes[members])
    is_speck = diagonals(box) < 0.02 * survey.size and survey.frustum is None
    is_on_stage = survey.staging.setting[members].any() or (survey.frustum and survey.frustum.meets_boxes(box))
    if is_speck or not (is_on_stage or survey.kin[members].any()):
        return None  # off stage: a reflector card, or a model that is kept to be copied
    gaps = np.where(supports, box_gaps(boxes, box), np.inf)
    nearest_first = np.argsort(gaps, kind="stable")[: min(200, supports.sum())]
    # A floor or a wall is looked at too, however many small things crowd closer.
    neighbours = [*nearest_first[:6], *nearest_first[np.argsort(-diagonals(boxes[nearest_first]), kind="stable")[:3]]]
    distance, nearest = np.inf, -1
    for neighbour in neighbours:
        own_gaps = box_gaps(boxes[members], boxes[neighbour])
        for member in np.argsort(own_gaps, kind="stable")[:4]:
            pair = [members[member], neighbour]
            if own_gaps[member] < distance:
                is_heavy = survey.bodies.triangle_counts[pair].sum() > _MOST_TRIANGLES_MEASURED
                measured = own_gaps[member] if is_heavy else survey.solid(pair[0]).distance_to(survey.solid(pair[1]))
                distance, nearest = min((distance, nearest), (measured, neighbour))
    size = float(diagonals(box))
    footprints = boxes[np.isfinite(gaps) & (boxes[:, 0, 2] < box[0, 2])][..., :2]
    is_over_something = (box_gaps(footprints, box[:, :2]) == 0).any()
    unseen = slack(survey, np.minimum(size, 3 * sizes(box)[2] + 0.1 * size))  # a long, low thing shows a gap sooner
    if not unseen < distance < np.inf or not (is_over_something or distance < 0.1 * size):
        return None
    return _Gap(members, float(distance), int(nearest), distance > 2 * size, survey.bodies[members].triangle_count)
