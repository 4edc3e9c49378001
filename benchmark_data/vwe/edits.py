"""Upstream's three edits, with all their silences. Each returns a new map."""

from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from typing import Any

from .maps import Entry, Map, lists_of, type_id_of

_DEFAULT_GROUP, _DEFAULT_LIST = "默认场景", "新增组件"


def add(world: Map, items: Sequence[Any]) -> Map:
    world, added = (
        _with_lists_of_its_own(world),
        [_with_its_id(each) for each in items if isinstance(each, dict) and type_id_of(each)],
    )
    if added:
        if not world:
            world[_DEFAULT_GROUP] = {}
        first = next(lists_of(world), None)
        (next(iter(world.values())).setdefault(_DEFAULT_LIST, []) if first is None else first).extend(added)
    return world


def delete(world: Map, items: Sequence[Any]) -> Map:
    return _rewritten(world, lambda entry: [] if any(matches(entry, item) for item in items) else [entry])


def rotation_and_translation(world: Map, corrections: Sequence[Any]) -> Map:
    """A match is replaced, not merged, and by nothing if its replacement has no name."""

    def replacement(entry: Entry) -> list[Any]:
        for each in reversed(corrections):
            if isinstance(each, dict) and matches(entry, each.get("original_data")):
                new = deepcopy(each.get("modified_data"))
                return new if isinstance(new, list) else [new] if isinstance(new, dict) and "name" in new else []
        return [entry]

    return _rewritten(world, replacement)


def matches(entry: Any, wanted: Any) -> bool:
    are_entries = isinstance(entry, dict) and isinstance(wanted, dict) and bool(wanted)
    return are_entries and all(entry.get(key) == wanted.get(key) for key in ("name", "pos", "Extend"))


def _rewritten(world: Map, replacement: Callable[[Entry], list[Any]]) -> Map:
    world = _with_lists_of_its_own(world)
    for listed in lists_of(world):
        listed[:] = [new for entry in listed for new in replacement(entry)]
    return world


def _with_lists_of_its_own(world: Map) -> Map:
    """Entries are shared, as nothing changes one in place."""
    return {
        name: {key: copy(each) for key, each in group.items()} if isinstance(group, dict) else group
        for name, group in world.items()
    }


def _with_its_id(item: Entry) -> Entry:
    dropped = () if item.get("type_id") else ("typeId",)
    return {key: deepcopy(value) for key, value in item.items() if key not in dropped} | {"type_id": type_id_of(item)}


EDITS = {edit.__name__: edit for edit in (add, delete, rotation_and_translation)}
