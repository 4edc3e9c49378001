"""BlenderWorld's formula, and the range that it leaves while something is unjudged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..verdicts import Ruling, Scale

MEANINGS = {
    "scene_fidelity": "Is this the scene that was asked for, with its main objects where one would know them?",
    "physics": "Does everything rest on or join something, with thickness, and without passing through?",
    "style_color": "Can each object be told by its outline, and are the colours the wanted ones?",
    "realism": "Is the picture believable and clean, in whatever style was asked for?",
    "layout_spatial": "Do positions, directions and spacing follow the brief or the reference?",
    "proportion_scale": "Are things the right size for each other and for the space?",
    "lighting_material": "Are light, shadows and surfaces plausible?",
    "completeness": "Is everything there that was asked for, in about the right numbers?",
}
DIMENSIONS = tuple(MEANINGS)
RATING_SCALE = "2 is broken, 4 a loose likeness, 6 passable with plain faults, 8 good, 10 flawless"
LOWEST_RATING, HIGHEST_RATING = 1, 10
SCALE = Scale(MEANINGS, range(LOWEST_RATING, HIGHEST_RATING + 1), RATING_SCALE)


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
