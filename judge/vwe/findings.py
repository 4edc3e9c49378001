"""What upstream's reward misses. None of it changes the reward."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...benchmark_data.vwe.maps import Entry, Map, distance, entries_of, fixed_entries, is_vector
from ...bridge.findings import Finding, in_words
from ...bridge.worlds import Contacts
from .boxes import is_of
from .rules import changes_between
from .staging import Stage

_RESIZED, _NEAR = 0.05, 0.1
_MOST_PAIRS = 4


def new_keys(start: Stage, end: Stage) -> list[str]:
    """What the starting world had is not the builder's doing."""
    old = {actor.key for actor in start.actors}
    return [
        each.key for each in end.actors if each.key not in old and not is_of(each.entry, "effect", "flying", "aquatic")
    ]


def contact_findings(contacts: Contacts, stage: Stage) -> Iterator[Finding]:
    actors = {actor.key: actor for actor in stage.actors}
    pairs = [[actors[key] for key in pair] for pair in contacts.colliding if actors.keys() >= set(pair)]
    pairs = [pair for pair in pairs if not any(is_of(each.entry, "terrain", "ground", "effect") for each in pair)]
    if told := [" and ".join(label_of(each.instance) for each in pair) for pair in pairs]:
        more = f"; and {len(told) - _MOST_PAIRS} more" * (len(told) > _MOST_PAIRS)
        names = list(dict.fromkeys(label_of(each.instance) for pair in pairs for each in pair))
        message = f"These run into each other: {'; '.join(told[:_MOST_PAIRS])}{more}."
        yield Finding.about("collision", "warning", names, message, "Move them apart.", value=len(told))
    afloat = {
        key: gap for key, gap in contacts.floating.items() if key in actors and not is_of(actors[key].entry, "hanging")
    }
    if afloat:
        names, gap = [label_of(actors[key].instance) for key in afloat], max(afloat.values())
        message = f"Nothing holds up {{names}}: the gap below is up to {in_words(gap)}."
        yield Finding.about("floating", "warning", names, message, "Lower it onto the ground.", value=gap, unit="m")


def map_findings(rules: Sequence[Any], initial: Map, end: Stage) -> Iterator[Finding]:
    """`rules` are those of a verified case, whose request asks for nothing else."""
    final = end.world.map
    if unplaced := list(end.world.unplaced(end.library)):
        yield Finding.about("unplaced", "error", unplaced, "{names}", "Correct the entry, or name the assets folder.")
    if not rules:
        return
    changes, moves = changes_between(initial, final), [each for each in rules if each.get("type") == "position_delta"]
    pairs, copies = list(changes.kept), []
    for move in moves:
        name, old = move["element_name"], _at(fixed_entries(initial), move["element_name"], move["original_pos"], _NEAR)
        new = _at(changes.added, name, move["expected_pos"], move.get("tolerance", 0.5))
        if old and new:
            pairs.append((old, new))
            copies += [label_of(new)] * (_at(changes.removed, name, move["original_pos"], _NEAR) is None)
    if copies:
        message = "The original is still in place, so this is a copy and no move: {names}."
        yield Finding.about("copy_not_move", "warning", copies, message, "Delete the original.")
    if resized := [label_of(new) for old, new in pairs if _is_resized(old, new)]:
        message = "The request did not ask to resize {names}."
        yield Finding.about("unrequested_resizing", "warning", resized, message, "Give it its Extend back.")
    turns = [each for each in rules if each.get("type") == "rotation_z"]
    asked = [_at(fixed_entries(initial), each["element_name"], each["original_pos"], 1) for each in turns]
    if turned := [label_of(new) for old, new in pairs if old.get("rotate") != new.get("rotate") and old not in asked]:
        message = "The request did not ask to change the rotation of {names}."
        yield Finding.about("unrequested_rotation", "note", turned, message, "Give it its rotate back.")
    before, after = ([each for each in entries_of(world) if "num" in each] for world in (initial, final))
    if changed := [str(each.get("name")) for each in (*before, *after) if (each in before) != (each in after)]:
        message = "The scatter of {names} was changed, which no rule sees."
        yield Finding.about("scatter_changed", "warning", list(dict.fromkeys(changed)), message, "Put it back.")


def _at(entries: Sequence[Entry], name: str, pos: Any, reach: float) -> Entry | None:
    return next((each for each in entries if each.get("name") == name and distance(each["pos"], pos) <= reach), None)


def _is_resized(old: Entry, new: Entry) -> bool:
    if not (is_vector(old.get("Extend")) and is_vector(new.get("Extend"))):
        return old.get("Extend") != new.get("Extend")
    return any(abs(a - b) > _RESIZED * abs(a) + 0.005 for a, b in zip(old["Extend"], new["Extend"], strict=True))


def label_of(entry: Entry) -> str:
    return f"{entry.get('name')} at {entry['pos']}"
