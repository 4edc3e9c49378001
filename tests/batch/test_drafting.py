import json

import pytest
from support.archives import write_files
from support.cli import worldwright
from support.datasets import bundle_files
from support.providers import Status, in_turn
from worldwright import api
from worldwright.benchmark_data.datasets import load_tasks
from worldwright.judge.checks.loading import load_checks
from worldwright.judge.checks.schema import Check
from worldwright.judge.models.drafting_prompt import EXAMPLE

ROLES = {"seat": {"description": "What one sits on", "names": ["seat"]}}
SOUND = {"of": {"plays": "seat"}, "expect": {"height": "40 mm ± 10%"}}
SETTLING = {"of": "image", "expect": {"width": 64}, "settles": True}
BROKEN = {"of": "subject", "expect": {"beauty": 3}}


def answer(**criteria):
    return {"roles": ROLES, "criteria": {key: {"note": "", "checks": checks} for key, checks in criteria.items()}}


@pytest.fixture
def draft(tmp_path, provider):
    dataset = write_files(tmp_path / "tasks", bundle_files())

    def run(*replies, **options):
        provider.script = in_turn(*replies)
        options = {"dataset": dataset, "task_ids": "bw_0001", "judge_model": "openai:m"} | options
        return api.draft_checks(tmp_path / "checks", **options)["tasks"][0]

    return run


def test_the_example_in_the_prompt_is_valid():
    assert [Check.model_validate(check) for entry in EXAMPLE["criteria"].values() for check in entry["checks"]]


def test_a_faulty_check_is_asked_for_again_and_an_edited_file_is_kept(draft, provider, tmp_path):
    row = draft(answer(R01=[SOUND], R02=[BROKEN]), answer(R02=[SETTLING]))
    assert (row["status"], row["checked_criteria"], row["settled_criteria"], row["roles"]) == (
        "drafted",
        2,
        1,
        ["seat"],
    )
    assert ("beauty" in provider.seen[1].text, '"id": "R01"' in provider.seen[1].text) == (True, False)
    path, task = (
        tmp_path / "checks" / "bw_0001.json",
        next(t for t in load_tasks(tmp_path / "tasks") if t.task_id == "bw_0001"),
    )
    assert json.dumps(SOUND, ensure_ascii=False) in path.read_text()
    assert list(load_checks(task, path).roles) == ["seat"]

    path.write_text(edited := path.read_text().replace("40 mm", "45 mm"))
    assert (draft(Status(500))["status"], path.read_text(), len(provider.seen)) == ("kept", edited, 2)
    assert draft(answer(R01=[], R02=[]), force=True)["checked_criteria"] == 0
    assert path.with_suffix(".json.1.bak").read_text() == edited


def test_a_criterion_that_lost_a_check_is_not_settled_by_the_others(draft):
    row = draft(answer(R01=[SETTLING, BROKEN], R02=[]))
    assert (row["checked_criteria"], row["settled_criteria"], list(row["left_out"])) == (1, 0, ["R01"])


@pytest.mark.parametrize("reply", ["I would rather not.", Status(500)])
def test_no_usable_answer_writes_no_file(draft, tmp_path, reply):
    assert (draft(reply)["status"], list((tmp_path / "checks").iterdir())) == ("error", [])


def test_the_command_wants_a_model_to_be_named(tmp_path):
    assert "--judge-model" in worldwright("checks", "draft", "--output", tmp_path, status=2).stderr
