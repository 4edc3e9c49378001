"""The conversation that a scene has, found again from what the scene remembers."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import bpy

from ...scene.records import AGENTS_RECORD, record_of
from .. import session
from ..attempt import current
from ..preferences import output_folder, preferences

if TYPE_CHECKING:
    from ...agent.conversation import Conversation
    from ...mcp_server.call import Call

_open: dict[str, "Conversation"] = {}
_asked: set[str] = set()


def key_of(scene: bpy.types.Scene) -> str | None:
    record = record_of(scene) or record_of(scene, AGENTS_RECORD)
    return record.attempt_id if record else None


def place_of(context: bpy.types.Context) -> str:
    return f"agent {key_of(current.shown_scene(context))}"


def working() -> "Conversation | None":
    """One at a time, as the names that scripts leave are the window's."""
    return next((each for key, each in _open.items() if session.activity(f"agent {key}")), None)


def shown(context: bpy.types.Context) -> "Conversation | None":
    """None also while it is being read from disk."""
    scene = current.shown_scene(context)
    if (key := key_of(scene)) is None:
        return None
    if key not in _open and key not in _asked and not session.activity(place_of(context)):
        _asked.add(key)
        session.run(f"conversation {key}", "Loading the conversation", opening(scene))
    return _open.get(key)


def opening(scene: bpy.types.Scene) -> Callable[["Call"], "Conversation"]:
    """Work, for any thread, that finds the conversation of a scene that has a key."""
    key, plain, output = str(key_of(scene)), record_of(scene, AGENTS_RECORD), output_folder()
    resume = current.resuming(scene) if record_of(scene) else None

    def find(call: "Call") -> "Conversation":
        from ...agent.conversation import Conversation, attempt_without_task

        attempt = resume(call) if resume else plain and attempt_without_task(plain, output)
        assert attempt
        conversation = _open.get(key) or _open.setdefault(key, Conversation.about(attempt))
        conversation.attempt = attempt  # an artist's own brief may have been reworded
        return conversation

    return find


def give_a_key(scene: bpy.types.Scene) -> None:
    if key_of(scene) is None:
        from ...agent.conversation import new_record

        scene[AGENTS_RECORD] = vars(new_record(output_folder()))


def _news() -> object:
    news = []
    for each in list(_open.values()):
        each.asks_first = preferences().approve_scripts
        agent, record = each.agent, each.record
        results = [action.result is None for step in record.steps[-2:] for action in step.actions]
        live = agent and (agent.doing, len(agent.line.text), len(agent.line.reasoning))
        news.append((len(record.steps), record.status, results, live, each.approval is None, len(each.inbox)))
    return news


def register() -> None:
    session.watchers.append(_news)


def unregister() -> None:
    session.watchers.remove(_news)
    _open.clear()
    _asked.clear()
