"""Which of many boxes meet, without comparing each with every other."""

import numpy as np

from .shape import Array, runs

_MOST_CANDIDATES = 30_000_000
_AT_ONCE = 200_000


def meeting_pairs(boxes: Array) -> Array | None:
    """Pairs of indices, or None if the boxes are too crowded to search. Sweeps along the axis that parts them best."""
    sweeps = []
    for axis in range(3):
        order = np.argsort(boxes[:, 0, axis], kind="stable")
        ends = np.searchsorted(boxes[order, 0, axis], boxes[order, 1, axis], side="right")
        sweeps.append((order, np.maximum(ends - np.arange(len(boxes)) - 1, 0)))
    order, counts = min(sweeps, key=lambda sweep: sweep[1].sum())
    if counts.sum() > _MOST_CANDIDATES:
        return None
    lows, highs, found = boxes[order, 0].T.copy(), boxes[order, 1].T.copy(), []
    for chunk in np.array_split(np.arange(len(boxes)), 1 + counts.sum() // _AT_ONCE):
        first, second = np.repeat(chunk, counts[chunk]), runs(chunk + 1, counts[chunk])
        for low, high in zip(lows, highs, strict=True):
            meet = (low[first] <= high[second]) & (low[second] <= high[first])
            first, second = first[meet], second[meet]
        found.append(np.column_stack([order[first], order[second]]))
    return np.concatenate(found)
