import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from worldwright import api
from worldwright.judge.blenderworld.scoring import DIMENSIONS, compute_score

VERDICTS = st.lists(st.tuples(st.integers(1, 3), st.sampled_from(["pass", "fail", "unjudged"])), min_size=1)
RATINGS = st.dictionaries(st.sampled_from(DIMENSIONS), st.integers(1, 10))


def test_the_formula():
    verdicts = [(3, "pass")] * 7 + [(2, "pass"), (3, "fail")]
    score = compute_score(verdicts, dict.fromkeys(DIMENSIONS, 8))
    assert (score.rubric_score, score.dimension_score, score.score) == pytest.approx((88.4615, 80, 84.2308), abs=1e-4)


def test_with_nothing_judged_the_range_is_all_that_a_scored_task_can_get():
    score = compute_score([(3, "unjudged")], {})
    assert (score.score, score.rubric_score, score.dimension_score) == (None, None, None)
    assert (score.score_min, score.score_max) == (5, 100)


@given(VERDICTS, RATINGS, st.randoms())
def test_every_way_of_judging_the_rest_lands_within_the_range(verdicts, ratings, random):
    bounds = compute_score(verdicts, ratings)

    def completed(ruling, rating):
        rulings = [(weight, ruling() if given == "unjudged" else given) for weight, given in verdicts]
        return compute_score(rulings, {name: ratings.get(name) or rating() for name in DIMENSIONS}).score

    anyhow = completed(lambda: random.choice(["pass", "fail"]), lambda: random.randint(1, 10))
    assert bounds.score_min <= anyhow <= bounds.score_max
    assert (completed(lambda: "fail", lambda: 1), completed(lambda: "pass", lambda: 10)) == (
        bounds.score_min,
        bounds.score_max,
    )
    is_complete = len(ratings) == 8 and all(ruling != "unjudged" for _, ruling in verdicts)
    assert (bounds.score is not None) == is_complete


def test_the_published_judgements_give_the_published_scores(samples):
    folder = samples / "blenderworld"
    files = sorted(folder.glob("verdicts/*/*.json"))
    assert len(files) == 12
    for file in files:
        published = json.loads((folder / file.stem / file.parent.name / "scores.json").read_text())
        ours = api.score(file.stem, file, dataset=folder / "dataset")
        expected = published["score"], published["rubric"], published["dimension"]
        assert (ours["score"], ours["rubric_score"], ours["dimension_score"]) == pytest.approx(expected, abs=1e-4)
