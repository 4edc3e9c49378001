"""An artist's own brief, as an attempt and as a task for the commands."""

from dataclasses import replace

import pytest
from PIL import Image
from support.cli import worldwright_json
from worldwright.benchmark_data.authoring import add_task
from worldwright.common.errors import InputError
from worldwright.judge.checks.presets import Lights, Size
from worldwright.mcp_server.own_brief import OwnBrief, OwnCriterion, new_record

BRIEF = OwnBrief(
    "方块",
    "做一个方块。",
    [
        OwnCriterion("R01", "", 3, Size(None, "height", 1, 5)),
        OwnCriterion("R04", "有两盏灯。", 2, Lights("exactly", 2)),
        OwnCriterion("R02", "好看。", 1),
    ],
)


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "照片.png")
    return tmp_path / "照片.png"


def test_resuming_writes_the_task_afresh_and_keeps_the_outputs(tmp_path, photo):
    record = new_record(tmp_path / "work")
    first = replace(BRIEF, references=[photo]).resume(record, tmp_path / "work")
    assert [(path.name, path.is_file()) for path in first.references] == [("照片.png", True)]
    (first.folder.outputs / "final.png").touch()
    second = replace(BRIEF, title="Cube", text="A cube.", criteria=BRIEF.criteria[1:]).resume(record, tmp_path / "new")
    assert (second.folder, second.task.task_id) == (first.folder, first.task.task_id)
    assert (second.task.brief, [each.id for each in second.task.criteria]) == ("A cube.\n", ["R04", "R02"])
    assert [path.name for path in second.folder.path.rglob("*.png")] == ["final.png"]


def test_an_attempt_from_another_computer_gets_a_folder_here(tmp_path):
    record = new_record(tmp_path)
    attempt = BRIEF.resume(replace(record, folder=rf"C:\Users\Mei\{record.attempt_id}"), tmp_path / "work")
    assert attempt.folder.path == tmp_path / "work" / record.attempt_id
    assert attempt.task.criteria[0].text == "The subject is 1 m high, ± 5%."


def test_a_record_that_names_some_other_folder_touches_nothing(tmp_path):
    (tmp_path / "Documents" / "inputs").mkdir(parents=True)
    record = replace(new_record(tmp_path), folder=str(tmp_path / "Documents"))
    for damaged in (record, replace(record, attempt_id="Documents")):
        with pytest.raises(InputError, match="damaged"):
            BRIEF.resume(damaged, tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["Documents", "inputs"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"text": " \n"}, "The brief is empty. Write it"),
        ({"criteria": []}, "no criteria. Add one"),
        ({"criteria": [OwnCriterion("R07", " ", 1)]}, "Criterion R07: it has no wording"),
        (
            {"criteria": [OwnCriterion("R08", "Flat.", 1, Size(None, "depth", 0, 5))]},
            "Criterion R08: the depth is zero",
        ),
        ({"format_version": 99}, "newer Worldwright"),
    ],
)
def test_what_is_wanting_is_named(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        replace(BRIEF, **change).resume(new_record(tmp_path), tmp_path)
    assert not any(tmp_path.iterdir())


def test_the_commands_accept_a_saved_task(tmp_path, photo, build):
    task = add_task(replace(BRIEF, references=[photo]).draft("cube"), tmp_path)
    blend = build("box('Cube'), light()", tmp_path / "cube.blend")
    assert [each["task_id"] for each in worldwright_json("tasks", task)] == ["cube"]
    assert worldwright_json("verify", task)["criteria"] == 3
    run = ("--dataset", task, "--submission", blend, "--output", tmp_path / "run", "--resolution", 64, "--samples", 1)
    [result] = worldwright_json("evaluate", *run)["results"]
    assert {each["id"]: each["verdict"] for each in result["criteria"]} == {
        "R01": "pass",
        "R04": "fail",
        "R02": "unjudged",
    }
