"""What a scene is of. Names play no part, so renaming objects changes nothing."""

from dataclasses import dataclass

import numpy as np

from .backdrop import find_backdrop
from .bodies import Bodies, box_gaps, corners, diagonals, enclose, sizes
from .frustum import Frustum
from .shape import Array

_NEARBY = 0.1
"""A body belongs with a group when the gap between their boxes is at most this share of the group's diagonal."""
_MOST_ROUNDS = 100


@dataclass(frozen=True)
class Staging:
    """Each array says which of `bodies` belong."""

    bodies: Bodies
    backdrop: Array
    subject: Array
    """What the author's camera shows of the foreground, and whatever is attached to that."""
    main: Array
    """The most prominent group within the subject."""

    def readings(self) -> dict[str, Array]:
        """Every plausible meaning of "the subject", likeliest first."""
        readings = {"everything before the backdrop": self.subject}
        if not np.array_equal(self.main, self.subject):
            readings["the main group alone"] = self.main
        if (stand := _find_stand(self.bodies.boxes, self.main)).any():
            readings["without its stand"] = self.main & ~stand
        return readings


def stage(bodies: Bodies, frustum: Frustum | None) -> Staging:
    """`bodies` must not be empty."""
    boxes = bodies.boxes
    backdrop = find_backdrop(bodies, frustum)
    if frustum is not None and not (frustum.meets_boxes(boxes) & ~backdrop).any():
        return stage(bodies, None)  # a camera that misses everything tells us nothing
    foreground = ~backdrop
    if frustum is None:
        subject, prominence = foreground, diagonals(boxes)
    else:
        subject = gather(boxes, foreground & frustum.meets_boxes(boxes), foreground)
        screen = frustum.on_screen(corners(boxes))
        off_centre = np.linalg.norm(screen.max(axis=1) + screen.min(axis=1), axis=1) / 2
        prominence = np.linalg.norm(np.ptp(screen, axis=1), axis=1) / (0.25 + off_centre)
    seed = np.arange(len(bodies)) == np.argmax(np.where(subject, prominence, -1))
    return Staging(bodies, backdrop, subject, gather(boxes, seed, subject))


def gather(boxes: Array, group: Array, among: Array) -> Array:
    """Grow a group by whatever is near it, until nothing more is."""
    for _ in range(_MOST_ROUNDS):
        box = enclose(boxes[group])
        grown = group | (among & (box_gaps(boxes, box) <= _NEARBY * diagonals(box)))
        if grown.sum() == group.sum():
            break
        group = grown
    return group


def _find_stand(boxes: Array, group: Array) -> Array:
    """A plinth, a turntable or a table: all that lies below a level on which the rest stands, well within its edges."""
    box = enclose(boxes[group])
    height = sizes(box)[2]
    widths = sizes(boxes)[:, :2].min(axis=1)
    supports = np.flatnonzero(group & (widths >= 0.5 * sizes(box)[:2].min()))
    for level in sorted(set(boxes[supports, 1, 2]), reverse=True)[:20]:
        below = group & (boxes[:, 1, 2] <= level + 0.002 * height)
        if not (above := group & ~below).any():
            continue
        stand, rest = enclose(boxes[below]), enclose(boxes[above])
        stands_on_it = abs(rest[0, 2] - level) <= 0.02 * height
        # A cap on a bottle also stands within the edges of what is below it, but that is not squat, nor the cap tall.
        is_squat = sizes(stand)[2] <= sizes(stand)[:2].max() or sizes(rest)[2] >= 0.5 * height
        is_wider = (sizes(stand)[:2] >= 1.15 * sizes(rest)[:2]).all()
        if stands_on_it and is_squat and is_wider and sizes(rest)[2] >= 0.1 * height:
            return below
    return np.zeros(len(boxes), bool)
