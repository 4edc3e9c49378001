"""Ruling out, for all frames at once, the pairs of solids that cannot be deep in each other."""

from collections.abc import Sequence

import numpy as np

from ..solids import Array, Solid, unit

_ASIDE = np.float32(1e-6)
"""A line of no length would seem to part anything."""
_STEPS, _AT_ONCE = 12, 20_000


def suspects(solids: Sequence[Solid], movers: int, indices: Array) -> list[list[int]]:
    """Two solids and a frame's index, in order of time. The first `movers` of the solids are those that move."""
    centres, reaches, halves, axes = (
        np.stack([getattr(each, name)[indices * each.moves] for each in solids], axis=1, dtype=np.float32)
        for name in ("centres", "reaches", "halves", "axes")
    )
    allowed = np.array([each.allowance for each in solids], np.float32)
    shifts = np.abs(np.diff(centres, axis=0, prepend=np.inf)).sum(axis=2)
    has_moved = shifts + np.abs(np.diff(axes.reshape(*shifts.shape, 9), axis=0, prepend=0)).sum(axis=2) > 1e-3
    lows, highs = ((centres + way * (reaches - allowed[:, None] / 2)).transpose(0, 2, 1).copy() for way in (-1, 1))
    near = [_near(lows[n], highs[n], has_moved[n], movers, n) for n in range(len(indices))]
    near, found = np.concatenate([np.zeros((0, 3), int), *near]), []
    radii = np.array([each.radius if number < movers else np.inf for number, each in enumerate(solids)], np.float32)
    for start in range(0, len(near), _AT_ONCE):
        rows = near[start : start + _AT_ONCE]
        for shape in ("balls", "boxes", "hulls"):  # the cheapest first
            pair, step = rows[:, :2].T, rows[:, 2]
            limit, apart = allowed[pair].min(axis=0), centres[step, pair[1]] - centres[step, pair[0]]
            if shape == "balls":
                depths = radii[pair].sum(axis=0) - np.linalg.norm(apart, axis=1)
            elif shape == "boxes":
                depths = box_depths(apart, axes[step, pair], halves[step, pair])
            else:
                outlines = [_outlines(solids, each) for each in pair]
                depths = _hull_depths(apart, axes[step, pair], halves[step, pair], outlines, limit)
            rows = rows[depths > limit]
        found += [[first, second, int(indices[step])] for first, second, step in rows.tolist()]
    return found


def box_depths(apart: Array, axes: Array, halves: Array) -> Array:
    """How far pairs of boxes are into each other, along the normals of their faces."""
    between = np.abs(axes[0].transpose(0, 2, 1) @ axes[1])
    first = halves[0] + np.einsum("pij,pj->pi", between, halves[1]) - np.abs(np.einsum("pij,pi->pj", axes[0], apart))
    second = halves[1] + np.einsum("pij,pi->pj", between, halves[0]) - np.abs(np.einsum("pij,pi->pj", axes[1], apart))
    return np.minimum(first, second).min(axis=1, initial=np.inf)


def _near(lows: Array, highs: Array, has_moved: Array, movers: int, step: int) -> Array:
    """Pairs whose bounds overlap, unless both lie as they did before. The bounds have a row for each axis."""
    is_near = has_moved[:movers, None] | has_moved
    for low, high in zip(lows, highs, strict=True):
        is_near &= (low[:movers, None] < high) & (low < high[:movers, None])
    first, second = np.divmod(np.flatnonzero(is_near), len(has_moved))
    return np.column_stack([first, second, np.full(len(first), step)])[first < second]


def _outlines(solids: Sequence[Solid], chosen: Array) -> Array:
    numbers, places = np.unique(chosen, return_inverse=True)
    outlines = [solids[number].outline for number in numbers]
    most = max(map(len, outlines), default=1)
    return np.array([np.resize(each, (most, 3)) for each in outlines], np.float32).reshape(-1, most, 3)[places]


def _hull_depths(apart: Array, axes: Array, halves: Array, outlines: Sequence[Array], limit: Array) -> Array:
    """The least overlap of their hulls along some lines: their axes, then those on which Gilbert's algorithm comes."""
    first, second = (outlines[n] * halves[n][:, None] @ axes[n].transpose(0, 2, 1) for n in (0, 1))
    second += apart[:, None]
    lines = np.concatenate([unit(apart + _ASIDE)[..., None], axes[0], axes[1]], axis=2)
    mine, theirs = first @ lines, second @ lines
    depths = np.minimum(mine.max(axis=1) - theirs.min(axis=1), theirs.max(axis=1) - mine.min(axis=1)).min(
        axis=1, initial=np.inf
    )
    left, nearest = np.flatnonzero(depths > limit), apart[depths > limit]
    for _ in range(_STEPS):
        line, each = unit(nearest + _ASIDE), np.arange(len(left))
        mine, theirs = (first[left] @ line[..., None])[..., 0], (second[left] @ line[..., None])[..., 0]
        corner = second[left][each, theirs.argmin(axis=1)] - first[left][each, mine.argmax(axis=1)]
        depths[left] = np.minimum(depths[left], -(corner * line).sum(axis=1))
        toward = corner + line * limit[left, None] - nearest
        share = np.clip(-(nearest * toward).sum(axis=1) / np.maximum((toward**2).sum(axis=1), 1e-12), 0, 1)
        is_open = depths[left] > limit[left]
        left, nearest = left[is_open], (nearest + share[:, None] * toward)[is_open]
    return depths
