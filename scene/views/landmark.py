"""In a vast landscape, the one built thing that the author's camera is about."""

from dataclasses import replace

import numpy as np

from ..geometry.bodies import corners, diagonals, enclose, point_gaps
from ..geometry.frustum import Frustum
from ..geometry.staging import Staging, gather

_LARGEST = 0.03
"""A landmark is at most this share of the subject, so wide views of the whole would lose it."""
_LEAST_ON_SCREEN = 0.08
_SEEDS = 20


def around_landmark(staging: Staging, frustum: Frustum) -> Staging:
    """With the landmark as the subject and the landscape as its setting. Unchanged if there is none."""
    bodies = staging.bodies
    place, own = enclose(bodies.boxes[staging.subject]), bodies[staging.subject]
    if point_gaps(frustum.position[:2], place[:, :2]) > 0:
        return staging
    # By whole objects, so that a scatter counts as the one large thing that it is.
    owners, boxes = np.unique(own.owner_of), own.per_owner(own.boxes)[1]
    small = (diagonals(boxes) < _LARGEST * diagonals(place)) & frustum.holds(boxes.mean(axis=1))
    spans = np.ptp(frustum.on_screen(corners(boxes)), axis=1).max(axis=1) / 2 * small
    best, best_worth = None, 0.0
    for seed in np.argsort(-spans, kind="stable")[:_SEEDS]:
        if spans[seed] >= _LEAST_ON_SCREEN:
            group = gather(boxes, np.arange(len(boxes)) == seed, small)
            chosen = staging.subject & np.isin(bodies.owner_of, owners[group])
            worth = spans[group].max() * np.sqrt(chosen.sum())  # a cabin has many pieces, a boulder one
            if worth > best_worth and diagonals(enclose(boxes[group])) < 2 * _LARGEST * diagonals(place):
                best, best_worth = chosen, worth
    return staging if best is None else replace(staging, subject=best, main=best, setting_may_be_meant=True)
