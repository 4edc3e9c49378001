"""BlenderWorld's formula, and the range that it leaves while something is unjudged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..verdicts import Ruling

DIMENSIONS = (
    "scene_fidelity",
    "physics",
    "style_color",
    "realism",
    "layout_spatial",
    "proportion_scale",
    "lighting_material",
    "completeness",
)
LOWEST_RATING, HIGHEST_RATING = 1, 10


@dataclass(frozen=True)
class Score:
    """Each of the first three is None until everything that it rests on has been judged."""

    score: float | None
    rubric_score: float | None
    dimension_score: float | None
    score_min: float
    score_max: float


def compute_score(verdicts: Sequence[tuple[int, Ruling]], ratings: Mapping[str, int | None]) -> Score:
    """`verdicts` pairs each criterion's weight with its ruling."""
    total = sum(weight for weight, _ in verdicts)
    rubric_low = 100 * sum(weight for weight, ruling in verdicts if ruling == "pass") / total
    rubric_high = 100 * sum(weight for weight, ruling in verdicts if ruling != "fail") / total
    dimension_low, dimension_high = (
        10 * sum(ratings.get(name) or unrated for name in DIMENSIONS) / len(DIMENSIONS)
        for unrated in (LOWEST_RATING, HIGHEST_RATING)
    )
    low, high = (rubric_low + dimension_low) / 2, (rubric_high + dimension_high) / 2
    return Score(
        score=low if low == high else None,
        rubric_score=rubric_low if rubric_low == rubric_high else None,
        dimension_score=dimension_low if dimension_low == dimension_high else None,
        score_min=low,
        score_max=high,
    )
