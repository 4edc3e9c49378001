"""Which objects touch one another, directly or through others."""

import numpy as np

from ..geometry.bodies import box_gaps, diagonals
from ..geometry.pairs import meeting_pairs
from ..geometry.shape import Array
from .survey import Survey

_SLACK_OF_A_BODY = 0.025
_SLACK_OF_A_SCENE = 0.001
_MOST_PAIRS_MEASURED = 1_000
_MOST_TRIANGLES_MEASURED = 600_000
_MOST_BODIES_OF_A_PART = 500


def slack(survey: Survey, size: Array) -> Array:
    """The gap that passes for contact, for bodies of this size: one that nobody would see."""
    return np.maximum(_SLACK_OF_A_BODY * size, np.minimum(_SLACK_OF_A_SCENE * survey.size, 0.1 * size))


def contact_groups(survey: Survey) -> Array | None:
    """A label for each body, or None in a scene too crowded to search.

    An object's own pieces belong together, like the leaves of a tree or the letters of a word.
    """
    bodies = survey.bodies
    is_scatter = np.bincount(bodies.owner_of)[bodies.owner_of] > _MOST_BODIES_OF_A_PART
    singles = np.flatnonzero(~is_scatter)
    # A scatter is one box, and is never measured.
    boxes = np.concatenate([bodies.boxes[singles], bodies[is_scatter].per_owner(bodies.boxes[is_scatter])[1]])
    owners = np.concatenate([bodies.owner_of[singles], np.unique(bodies.owner_of[is_scatter])])
    size = diagonals(boxes)
    allowances = slack(survey, size)
    if (pairs := meeting_pairs(boxes + (allowances[:, None] / 2 * [-1, 1])[..., None])) is None:
        return None
    gaps = box_gaps(boxes[pairs[:, 0]], boxes[pairs[:, 1]].transpose(1, 0, 2))
    pairs = pairs[(gaps <= allowances[pairs].min(axis=1)) & (owners[pairs[:, 0]] != owners[pairs[:, 1]])]
    pairs = pairs[np.argsort(size[pairs].max(axis=1), kind="stable")]  # small with small first: quick, and likely

    groups, gauge = _Groups(len(bodies.names)), _Gauge(survey)
    for a, b in pairs.tolist():
        left, right = groups.root(owners[a]), groups.root(owners[b])
        is_measurable = max(a, b) < len(singles)
        if left != right and (not is_measurable or gauge.may_touch(singles[a], singles[b], allowances[[a, b]].min())):
            groups.parents[left] = right
    return np.unique([groups.root(owner) for owner in range(len(bodies.names))], return_inverse=True)[1][
        bodies.owner_of
    ]


class _Groups:
    """Disjoint sets."""

    def __init__(self, count: int) -> None:
        self.parents = list(range(count))

    def root(self, member: int) -> int:
        while (parent := self.parents[member]) != member:
            self.parents[member] = self.parents[parent]
            member = parent
        return member


class _Gauge:
    """Measures contact until its budget is spent. From then on it says yes, so a large scene raises no false alarm."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._triangles = survey, survey.bodies.triangle_counts
        self._pairs_left, self._triangles_left = _MOST_PAIRS_MEASURED, _MOST_TRIANGLES_MEASURED
        self._paid_for: set[int] = set()

    def may_touch(self, a: int, b: int, distance: float) -> bool:
        cost = sum(self._triangles[body] for body in {a, b} - self._paid_for)
        if not self._pairs_left or cost > self._triangles_left:
            return True
        self._pairs_left -= 1
        self._triangles_left -= cost
        self._paid_for |= {a, b}
        return self._survey.solid(a).is_within(distance, self._survey.solid(b))
