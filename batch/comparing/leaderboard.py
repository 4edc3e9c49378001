"""Sources ranked on the tasks that they share: overall, by modality and by category."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .sources import ANY_SCORE, Bounds, Entry, Source, StoredTask
from .statistics import interval, resampled_means, settled

_MULTIMODAL = {"image", "video"}


def choose_entrants(sources: Sequence[Source]) -> tuple[list[Source], list[str]]:
    """Who is ranked, and on which tasks. Verdicts on a sample of the tasks must not shrink the runs' table."""
    runs = [set(source.entries) for source in sources if source.kind != "verdicts" and source.entries]
    common = set.intersection(*runs) if runs else set()
    return [source for source in sources if common and common <= set(source.entries)], sorted(common)


def rank(entrants: Sequence[Source], tasks: Mapping[str, StoredTask]) -> list[dict[str, Any]]:
    """One table for each group of `tasks`, which every entrant has."""
    modalities = _grouped({key: {task.modality} for key, task in tasks.items()})
    if set(modalities) >= _MULTIMODAL:
        modalities["image and video"] = [key for key, task in tasks.items() if task.modality in _MULTIMODAL]
    groups = {
        "overall": {"overall": list(tasks)} if tasks else {},
        "modality": modalities,
        "category": _grouped({key: {task.category} for key, task in tasks.items()}),
        "rubric_category": _grouped(
            {key: {demand.category for demand in task.rubric.values()} for key, task in tasks.items()}
        ),
    }
    tables = []
    for by, members in groups.items():
        for group, keys in members.items():
            bounds = [
                [
                    _share_passed(source.entries[key], tasks[key], group)
                    if by == "rubric_category"
                    else source.entries[key].bounds
                    for key in keys
                ]
                for source in entrants
            ]
            tables.append({"by": by, "group": group, "task_count": len(keys), "rows": _rows(entrants, keys, bounds)})
    return tables


def _grouped(labels: Mapping[str, set[str]]) -> dict[str, list[str]]:
    names = sorted(set().union(*labels.values()) - {""})
    return {name: [key for key, own in labels.items() if name in own] for name in names}


def _share_passed(entry: Entry, task: StoredTask, category: str) -> Bounds:
    """The rubric score over one category's criteria."""
    if entry.status not in ("scored", "partial"):
        return entry.bounds if entry.status == "failed" else ANY_SCORE
    weights: Counter[str] = Counter()
    for key, demand in task.rubric.items():
        if demand.category == category:
            weights[entry.ruling(key)] += demand.weight
    return 100 * weights["pass"] / weights.total(), 100 * (weights["pass"] + weights["unjudged"]) / weights.total()


def _rows(entrants: Sequence[Source], keys: Sequence[str], bounds: list[list[Bounds]]) -> list[dict[str, Any]]:
    values = np.array(bounds, dtype=float).transpose(2, 0, 1)  # lower or upper bound, entrant, task
    (lows, highs), resampled = settled(values.mean(axis=-1)), resampled_means(values)
    order = sorted(range(len(entrants)), key=lambda index: (-lows[index], -highs[index]))
    rows = []
    for index, following in zip(order, [*order[1:], None], strict=True):
        low, high, others = lows[index], highs[index], np.arange(len(entrants)) != index
        spread = lead = None
        if resampled is not None:
            least, most = resampled
            spread = list(interval(least[index], most[index]))
            if following is not None:
                lead = list(interval(least[index] - most[following], most[index] - least[following]))
        rows.append(
            {
                "source": entrants[index].name,
                "best_rank": 1 + int((lows[others] > high).sum()),
                "worst_rank": 1 + int((highs[others] > low).sum()),
                "score": float(low) if low == high else None,
                "score_min": float(low),
                "score_max": float(high),
                "interval": spread,
                "lead_over_next": lead,
                "statuses": dict(Counter(entrants[index].entries[key].status for key in keys)),
            }
        )
    return rows
