"""The leaderboard and the agreement between judges, from stored files."""

import csv
import json
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cli import worldwright
from worldwright import api
from worldwright.batch.comparing.statistics import cohens_kappa, spearman
from worldwright.judge.blenderworld.scoring import DIMENSIONS

MARKUP = "<img src=x onerror=alert(1)>"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


@pytest.fixture
def rivals(run, tmp_path):
    """Two runs of six tasks. They differ on R2 of every other one."""
    other = type(run)(tmp_path / "=rival")
    for number in range(6):
        modality = ("text", "image")[number // 5]
        folder = run.add(f"t{number}", ("pass", "pass", "fail"), rating=3 + number, modality=modality)
        write(folder / "task.json", {"metadata": {"category": MARKUP}})
        other.add(f"t{number}", ("pass", ("pass", "fail")[number % 2], "fail"), rating=1, modality=modality)
    return run, other


def test_kappa_and_spearman_match_worked_examples():
    assert cohens_kappa([[20, 5], [10, 15]]) == pytest.approx(0.4)
    assert spearman([(1, 5), (2, 6), (3, 7), (4, 8), (5, 7)]) == pytest.approx(0.8207826817)
    assert (cohens_kappa([[9, 0], [0, 0]]), spearman([(1, 2), (2, 2), (3, 2)])) == (None, None)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=12))
def test_rank_correlation_is_symmetric_and_blind_to_scale(pairs):
    assert spearman(pairs) == pytest.approx(spearman([(b**3, 2 * a) for a, b in pairs]))


def test_runs_are_ranked_with_intervals_that_repeat(rivals, tmp_path):
    paths, output = [each.path for each in rivals], tmp_path / "out"
    comparison = api.compare(paths, output)
    tables = {(table["by"], table["group"]): table["rows"] for table in comparison["leaderboard"]}
    assert list(tables) == [("overall", "overall"), ("modality", "image"), ("modality", "text"), ("category", MARKUP)]
    best, last = tables["overall", "overall"]
    mean = statistics.fmean((50 + 10 * rating) / 2 for rating in range(3, 9))
    assert (best["source"], best["score"], last["best_rank"]) == ("my run #1", pytest.approx(mean), 2)
    assert 40 < best["interval"][0] < mean < best["interval"][1] < 65
    assert (best["lead_over_next"][0] > 0, tables["modality", "image"][0]["interval"]) == (True, None)
    [agreement] = comparison["agreement"]
    assert (agreement["criteria"]["agreement"], agreement["criteria"]["kappa"]) == pytest.approx((15 / 18, 2 / 3))
    assert [(each["task_id"], each["id"]) for each in agreement["disagreements"]] == [
        (f"t{n}", "R2") for n in (1, 3, 5)
    ]
    assert api.compare(paths, output) == comparison
    assert {row["source"] for row in csv.DictReader((output / "comparison.csv").open())} == {"my run #1", "'=rival"}


def test_an_error_is_a_range_and_practice_is_left_out(rivals, tmp_path):
    run, other = rivals
    run.add("t6", status="error", score_min=None, score_max=None, error="An outage.")
    other.add("t6", ("pass",), rating=10)
    run.add("t7", ("pass",), rating=10, mode="practice")
    other.add("t7", ("pass",), rating=10)
    comparison = api.compare([run.path, other.path], tmp_path / "out")
    ours = next(row for row in comparison["leaderboard"][0]["rows"] if row["source"] == run.path.name)
    assert (ours["score"], ours["score_max"] - ours["score_min"]) == (None, pytest.approx(100 / 7))
    assert ("t7" in comparison["common_tasks"], "practice" in comparison["caveats"][0]) == (False, True)
    assert "t7" in api.compare([run.path, other.path], tmp_path / "out", include_practice=True)["common_tasks"]


def test_a_run_is_checked_against_people_and_against_an_official_run(rivals, tmp_path):
    run, official = rivals[0], tmp_path / "official"
    write(official / "plan.json", {"task_ids": [f"t{number}" for number in range(6)]})
    scores = [{"id": "r1", "score": 1}, {"id": "R2", "score": 0}, {"id": "R3", "score": 0}]
    for number in range(6):
        folder, ratings = official / "tasks" / f"t{number}", [{"id": name, "score": 9 - number} for name in DIMENSIONS]
        write(folder / "result.json", {"task_id": folder.name, "ok": number < 5, "score": 60 - number})
        judgement = {"model": "theirs", "rubric_scores": scores, "dimension_scores": ratings}
        write(folder / "evaluation/judge_vlm/judgement.json", judgement)
    write(tmp_path / "people" / "T0.json", {"judge": "Me", "rubric_scores": scores[:2]})
    printed = worldwright("report", run.path, official, tmp_path / "people", "--output", tmp_path / "out")
    theirs, people, _ = json.loads((tmp_path / "out" / "comparison.json").read_text())["agreement"]
    assert (theirs["criteria"]["n"], theirs["criteria"]["kappa"]) == (15, pytest.approx(0.4))
    assert (theirs["scores"]["spearman"], theirs["submissions"]["not_judged_by_both"]) == (pytest.approx(-1), ["t5"])
    assert (people["criteria"]["n"], people["criteria"]["agreement"], people["criteria"]["unjudged"]) == (2, 0.5, 1)
    assert ("66.7%" in printed.stdout, "scores its own outages as 0" in printed.stderr) == (True, True)


def test_judges_of_different_submissions_are_not_said_to_agree(rivals, tmp_path):
    for each, digest in zip(rivals, "ab", strict=True):
        write(each.path / "tasks" / "t1" / "submission_archive.json", {"file_sha256": {"final.blend": digest}})
    [agreement] = api.compare([each.path for each in rivals], tmp_path / "out")["agreement"]
    assert (agreement["submissions"]["different"], agreement["criteria"]["n"]) == (["t1"], 15)


def test_what_is_no_run_and_what_is_not_ours_are_refused(rivals, tmp_path):
    paths = [each.path for each in rivals]
    (mine := tmp_path / "comparison.csv").write_text("mine")
    with pytest.raises(api.WorldwrightError, match="is not from Worldwright"):
        api.compare(paths, tmp_path)
    with pytest.raises(api.WorldwrightError, match="nowhere: no such file or folder"):
        api.compare([*paths, tmp_path / "nowhere"], tmp_path / "out")
    assert mine.read_text() == "mine"


def test_the_page_shows_the_leaderboard_and_keeps_names_as_text(rivals, tmp_path, visit):
    api.compare([each.path for each in rivals], tmp_path / "out")
    page = visit(tmp_path / "out" / "comparison.html")
    text = page.locator("body").inner_text()
    assert all(words in text for words in ("=rival", "52.5", "83.3%", "0.67"))
    page.get_by_text("By task category").click()
    assert MARKUP in page.locator("body").inner_text()
    assert page.locator("img").count() == 0
