"""Words are passed on as they come, and once."""

from types import SimpleNamespace

import pytest
from worldwright.agent.record import Action, Record, Step
from worldwright.batch.chat.news import Follower
from worldwright.cli.chat.commands import command_in


def test_a_turn_is_told_piece_by_piece_and_again_only_after_a_retry():
    line, record, follower = SimpleNamespace(text="", reasoning=""), Record(), Follower(None)
    conversation = SimpleNamespace(record=record, agent=SimpleNamespace(line=line))

    def news(**heard):
        vars(line).update(heard)
        return "".join(each.text for each in follower.news(conversation))

    assert [news(reasoning="Hm."), news(text="One"), news(text="One h"), news()] == ["Hm.", "\nOne", " h", ""]
    assert [news(text="", reasoning=""), news(text="Two")] == ["", "\nTwo"]
    record.steps.append(Step("turn", "Two huts.", reasoning="Hm."))
    assert news(text="") == " huts.\n"
    record.steps[0].actions = [Action("1", "add", {})]
    assert news() == ""
    record.steps[0].actions[0].result = "Added 2.\nMore."
    assert [news(text="Done"), news()] == ["add: Added 2.\nDone", ""]


@pytest.mark.parametrize(
    ("line", "command"),
    [("/EXIT", ("/quit", "")), ('/save  "a b"', ("/save", "a b")), ("/home/me/a.glb is the model", None), ("a", None)],
)
def test_a_command_is_told_from_a_message(line, command):
    assert command_in(line) == command
