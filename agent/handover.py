"""What a fresh conversation is told of the one before, which had grown too long or could not be carried on."""

import json
import re
from collections.abc import Iterator

from .history import pictures_in
from .record import Action, Record, Step

_RECENT_TURNS, _MOST_HELPERS, _MOST_PICTURES = 5, 40, 8
_LONGEST_ENTRY = 900
_HELPER = re.compile(r"^def (\w+)(\(.*\)):", re.MULTILINE)


def handover(record: Record, scene: str, memory: str, *, is_brief: bool) -> Step:
    """`is_brief` leaves out all but the user's words and their first picture."""
    messages, turns = record.of_kind("message"), record.of_kind("turn")
    references, latest = pictures_in(messages)[-_MOST_PICTURES:], pictures_in(turns)[-1:]
    sections = [
        "\n\nLater, the user said:\n".join(step.text for step in messages),
        "You have been at work on this already, and the earlier conversation is put away. Carry on from where you are.",
    ]
    if is_brief:
        return Step("handover", "\n\n".join(sections), references[:1])
    recent = record.of_kind("turn", "note")[-_RECENT_TURNS:]
    sections += [
        memory,
        f"The scene now:\n{scene}",
        f"Checkpoints: {', '.join(record.revisions.of_checkpoints) or 'none'}.",
        (helpers := _helpers(turns)) and f"Functions that your scripts defined: {helpers}.",
        "The last steps, shortened:\n" + "\n".join(line for step in recent for line in _retold(step)),
        "The last picture below is the latest that you saw." * len(latest),
    ]
    return Step("handover", "\n\n".join(filter(None, sections)), references + latest)


def _helpers(turns: list[Step]) -> str:
    scripts = (str(each.arguments.get("code", "")) for step in turns for each in step.actions if not each.is_error)
    found = {name: name + parameters for script in scripts for name, parameters in _HELPER.findall(script)}
    return ", ".join(list(found.values())[-_MOST_HELPERS:])


def _retold(step: Step) -> Iterator[str]:
    if step.text:
        yield f"{'You said' if step.kind == 'turn' else 'You were told'}: {_cut(step.text)}"
    yield from map(_action, step.actions)


def _action(action: Action) -> str:
    arguments = _cut(json.dumps(action.arguments, ensure_ascii=False))
    return f"You called {action.name}({arguments}), which answered: {_cut(action.result or '')}"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_ENTRY else f"{text[:_LONGEST_ENTRY]}…"
