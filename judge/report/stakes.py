"""What would close a range: how many of its points rest on each open criterion and dimension."""

from dataclasses import dataclass

from ..result import Result


@dataclass(frozen=True)
class Stakes:
    """Points by id, which add up to the range's width. None where the run does not say how they are split."""

    criteria: dict[str, float | None]
    dimensions: dict[str, float | None]


def stakes_of(result: Result, dimension_weight: float | None) -> Stakes | None:
    """`dimension_weight` is the share of the score that the plan gives to dimensions. None if no range is open."""
    if result.status != "partial" or result.score_min is None or result.score_max is None:
        return None
    width = result.score_max - result.score_min
    criteria = {each.id: each.weight for each in result.criteria if each.verdict == "unjudged"}
    dimensions = {each.id: 1 for each in result.dimensions if each.score is None}
    if not result.dimensions:  # such a score is no sum of its criteria
        return Stakes(dict.fromkeys(criteria), {})
    if not (criteria and dimensions):
        return Stakes(_share_out(width, criteria), _share_out(width, dimensions))
    if dimension_weight is None:
        return Stakes(dict.fromkeys(criteria), dict.fromkeys(dimensions))
    open_share = sum(criteria.values()) / sum(each.weight for each in result.criteria)
    on_criteria = 100 * (1 - dimension_weight) * open_share
    return Stakes(_share_out(on_criteria, criteria), _share_out(width - on_criteria, dimensions))


def _share_out(points: float, weights: dict[str, int]) -> dict[str, float | None]:
    total = sum(weights.values()) or 1
    return {key: points * weight / total for key, weight in weights.items()}
