"""Files of verdicts and of checks, as people write and save them."""

import json

import pytest
from worldwright import api
from worldwright.benchmark_data.datasets import load_tasks, select_tasks
from worldwright.common.errors import InputError
from worldwright.judge.blenderworld.scoring import DIMENSIONS
from worldwright.judge.checks.loading import load_checks
from worldwright.judge.side_files import locate_side_files

[LAMP] = select_tasks(load_tasks(None), ["desk_lamp"])


@pytest.fixture
def save(tmp_path):
    def write(content, name="file.json", encoding="utf-8"):
        (tmp_path / name).write_text(json.dumps(content, indent=1), encoding=encoding, newline="\r\n")
        return tmp_path / name

    return write


@pytest.mark.parametrize(("passed", "rating"), [(1, 7), ("1", "7"), (True, 7.0), ("Pass", 7)])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_verdicts_in_any_spelling_give_one_score(save, passed, rating, encoding):
    content = {
        "rubric_scores": [{"id": criterion.id.lower(), "score": passed} for criterion in LAMP.criteria],
        "dimension_scores": [{"id": name.upper(), "score": rating} for name in DIMENSIONS],
    }
    assert api.score("desk_lamp", save(content, encoding=encoding))["score"] == 85


def test_null_leaves_a_criterion_open(save):
    content = {"rubric_scores": [{"id": "R01", "score": None}], "dimension_scores": [{"id": "physics", "score": None}]}
    assert api.score("desk_lamp", save(content)) == api.score("desk_lamp", save({"rubric_scores": []}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"rubric_scores": [{"id": "R99", "score": 1}]}, "no criterion 'R99'"),
        ({"rubric_scores": [{"id": "R01", "score": 0.5}]}, "no verdict"),
        ({"rubric_scores": [{"id": "R01", "score": 1}, {"id": "r01", "score": 0}]}, "scored twice"),
        ({"dimension_scores": [{"id": "physic", "score": 5}]}, "Did you mean 'physics'"),
        ({"dimension_scores": [{"id": "physics", "score": 11}]}, "whole number from 1 to 10"),
        ({"dimension_scores": [{"id": "physics", "score": True}]}, "whole number"),
        ({"rubric_scores": [], "task_id": "other"}, "it is for 'other'"),
        ({"rubric_scores": [], "format_version": 2}, "newer Worldwright"),
        ({"scores": []}, "rubric_scores"),
        ([], "JSON object"),
    ],
)
def test_wrong_verdicts_are_refused(save, content, message):
    with pytest.raises(InputError, match=f"file.json.*{message}"):
        api.score("desk_lamp", save(content))


def test_a_side_file_replaces_the_checks_of_the_criteria_that_it_names(save):
    checks = load_checks(LAMP, save({"criteria": {"r01": [], "R10": {"of": "scene", "expect": {"fps": 24}}}}))
    assert (len(checks.criteria["R01"]), len(checks.criteria["R10"])) == (0, 1)
    assert checks.criteria["R02"] == load_checks(LAMP, None).criteria["R02"]


def test_a_side_file_finds_its_task(save, tmp_path):
    ids = ["a", "b"]
    assert locate_side_files(save({"task_id": "B"}), ids, ids, "--checks") == {"b": tmp_path / "file.json"}
    assert locate_side_files(save({}, "A.JSON"), ids, ids, "--checks") == {"a": tmp_path / "A.JSON"}
    assert locate_side_files(tmp_path, ids, ids, "--checks") == {"a": tmp_path / "A.JSON"}
    with pytest.raises(InputError, match="which of the tasks"):
        locate_side_files(save({}), ids, ids, "--checks")
    with pytest.raises(InputError, match="no file there is named after a task"):
        locate_side_files(tmp_path, ["c"], ["c", "d"], "--checks")
