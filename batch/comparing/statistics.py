"""The statistics of a comparison. Each is None where it is not defined."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

SEED = 0
RESAMPLES = 10_000
CONFIDENCE = 0.95
FEWEST_TO_RESAMPLE = 5
FEWEST_TO_CORRELATE = 3
_RESAMPLES_AT_ONCE = 500
_DECIMALS = 9  # the same score, summed in another order, is still a tie

Numbers = NDArray[np.float64]


def cohens_kappa(confusion: ArrayLike) -> float | None:
    """Of a square table of counts. If both sides only ever gave one and the same answer, chance explains it all."""
    counts = np.asarray(confusion, dtype=np.int64)
    total = int(counts.sum())
    by_chance = int(counts.sum(axis=0) @ counts.sum(axis=1))
    return None if by_chance == total**2 else (total * int(counts.trace()) - by_chance) / (total**2 - by_chance)


def spearman(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Ties share their mean rank. Two pairs always give ±1, and a side that never varies has no order."""
    if len(pairs) < FEWEST_TO_CORRELATE:
        return None
    first, second = map(_ranks, np.transpose(pairs))
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else None


def resampled_means(values: Numbers) -> Numbers | None:
    """Means over the last axis, the tasks, for each resample. Every row meets the same draws, so rows are paired."""
    tasks = values.shape[-1]
    if tasks < FEWEST_TO_RESAMPLE:
        return None
    random, chances = np.random.default_rng(SEED), np.full(tasks, 1 / tasks)
    draws = (random.multinomial(tasks, chances, _RESAMPLES_AT_ONCE) for _ in range(RESAMPLES // _RESAMPLES_AT_ONCE))
    return np.concatenate([values @ counts.T.astype(float) for counts in draws], axis=-1) / tasks


def interval(lows: Numbers, highs: Numbers) -> tuple[float, float]:
    """From the resampled means of a lower and an upper bound, so it holds however the open part is judged."""
    tail = (1 - CONFIDENCE) / 2
    return float(settled(np.quantile(lows, tail))), float(settled(np.quantile(highs, 1 - tail)))


def settled(values: ArrayLike) -> Numbers:
    """Without the noise of floating point."""
    return np.round(np.asarray(values, dtype=float), _DECIMALS)


def _ranks(values: Numbers) -> Numbers:
    _, places, counts = np.unique(settled(values), return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2).astype(float)[places]
