"""A model judge, as an MCP client meets it."""

import json

import pytest
from support.cli import worldwright
from support.judging import fair_judge, judge_but
from support.providers import KEY, Status
from support.scenes import BOTTLE, PRELUDE
from support.serving import over_stdio

SMALL = ("--resolution", 32, "--samples", 1)


def test_a_client_chooses_and_tests_the_judge_and_an_unchanged_scene_is_replayed(provider, tmp_path):
    provider.script = fair_judge
    with over_stdio(tmp_path, "--output", tmp_path / "work", *SMALL) as client:
        assert "No model judges" in client.call("judge_model").text
        chosen = client.call("judge_model", model="anthropic:m", test=True).text
        assert ("anthropic:m answers at" in chosen, "$ANTHROPIC_API_KEY" in chosen, KEY in chosen) == (
            True,
            True,
            False,
        )
        assert KEY not in json.dumps(client.value("dict(__import__('os').environ)"))
        client.call("load_task", task_id="desk_lamp")
        client.run(PRELUDE + BOTTLE)
        first, asked = client.call("evaluate").text, len(provider.seen) + len(provider.checks)
        assert ("dimensions 70.0" in first, "judge: I saw R" in first) == (True, True)
        again = client.call("evaluate").text
        assert (again.splitlines()[0], "No tokens were used" in again) == (first.splitlines()[0], True)
        assert f"Used so far: {len(provider.seen) + 1} calls" in client.call("judge_model").text
        assert len(provider.seen) + len(provider.checks) == asked


@pytest.mark.slow
def test_in_benchmark_mode_the_judge_is_the_operators_and_an_outage_ends_no_attempt(provider, tmp_path):
    provider.script = judge_but(dimensions=lambda _: Status(503))
    flags = ("--output", tmp_path / "work", "--mode", "benchmark", "--judge-model", "openai:m", *SMALL)
    with over_stdio(tmp_path, *flags) as client:
        assert "only the operator" in client.refusal("judge_model", model="chat:lenient")
        client.call("load_task", task_id="desk_lamp")
        client.run(PRELUDE + BOTTLE)
        assert "The attempt is still open" in client.refusal("evaluate")
        provider.script, provider.seen = fair_judge, []
        assert "The attempt has ended" in client.call("evaluate").text
        assert len(provider.seen) == 1
    provider.key = "another"
    assert "answered 401" in worldwright("serve", "--stdio", *flags, status=2).stderr
