"""Every data-block of the file at one moment, and an account of what differs from another moment."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

import bpy

from .traits import Traits, traits_of

_NOT_CONTENT = frozenset({"all_ids", "brushes", "libraries", "palettes", "screens", "window_managers", "workspaces"})
_NAMES_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Entry:
    collection: str
    """Its collection of `bpy.data`."""
    name: str
    traits: Traits
    block: bpy.types.ID = field(compare=False)
    """An undo or a removal may have made it invalid."""


Census = dict[int, Entry]
"""By `session_uid`, which outlasts renaming and undo."""


@cache
def content_collections() -> list[str]:
    properties = bpy.data.bl_rna.properties
    names = [
        each.identifier for each in properties if each.type == "COLLECTION" and each.identifier not in _NOT_CONTENT
    ]
    return sorted(names, key=lambda name: name != "objects")


def all_blocks() -> Iterator[tuple[str, bpy.types.ID]]:
    for collection in content_collections():
        for block in getattr(bpy.data, collection):
            if collection != "images" or block.type not in ("RENDER_RESULT", "COMPOSITING"):
                yield collection, block


def take_census() -> Census:
    return {
        block.session_uid: Entry(collection, block.name, traits_of(block, collection), block)
        for collection, block in all_blocks()
    }


def differences(before: Census, after: Census) -> list[str]:
    """A line each for what was added, changed and removed."""
    added = [(entry.collection, entry.name) for uid, entry in after.items() if uid not in before]
    removed = [(entry.collection, entry.name) for uid, entry in before.items() if uid not in after]
    changed = [
        (entry.collection, f"{entry.name} ({', '.join(_aspects(before[uid], entry))})")
        for uid, entry in after.items()
        if before.get(uid, entry) != entry
        # It goes without saying that a new object has joined some collection.
        and not ((added or removed) and list(_aspects(before[uid], entry)) == ["members"])
    ]
    groups = {"Added": added, "Changed": changed, "Removed": removed}
    return [f"{verb} {_listed(names)}." for verb, names in groups.items() if names]


def _aspects(old: Entry, new: Entry) -> Iterator[str]:
    if old.name != new.name:
        yield f"was {old.name}"
    yield from (name for name in old.traits | new.traits if old.traits.get(name) != new.traits.get(name))


def _listed(names: Iterable[tuple[str, str]]) -> str:
    by_collection = defaultdict(list)
    for collection, name in names:
        by_collection[collection.replace("_", " ")].append(name)
    phrases = []
    for collection, members in by_collection.items():
        more = f" and {len(members) - _NAMES_SHOWN:,} more" if len(members) > _NAMES_SHOWN else ""
        phrases.append(f"{collection}: {', '.join(members[:_NAMES_SHOWN])}{more}")
    return "; ".join(phrases)
