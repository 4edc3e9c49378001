"""What in the file is the attempt's, and what is the artist's and must not be touched."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import bpy

from ..ownership import Uses
from ..records import is_scene_of
from .census import Census, all_blocks, differences
from .workspace import MADE_BY, workspace

_NUMBER = re.compile(r"\.\d{3,}$")
_MOST_NAME_NOTES = 5


@dataclass
class _Known:
    """By `session_uid`, for the attempt in hand."""

    attempt_id: str | None = None
    ours: set[int] = field(default_factory=set)
    """So that a mesh stays the attempt's after its object is deleted."""
    spare: set[int] = field(default_factory=set)
    """What the artist has in no scene. It stays theirs when the attempt uses it."""
    pinned: set[int] = field(default_factory=set)
    """What has a fake user that no script gave it."""

    def now(self) -> "_Known":
        if self.attempt_id != workspace.focus.attempt_id or self.attempt_id is None:
            self.attempt_id, self.ours, self.spare = workspace.focus.attempt_id, set(), set()
        return self


_known = _Known()


def extras() -> list[tuple[str, bpy.types.ID]]:
    """What the builder made to be kept though the scene does not use it."""
    return [(collection, block) for collection, block in _marked() if _stands_alone(collection, block)]


def own_blocks(scene: bpy.types.Scene | None) -> list[bpy.types.ID]:
    """Those that would go with this scene, as nothing else in the file needs them."""
    known, uses = _known.now(), Uses()
    roots = {block for _, block in _marked()} | ({scene} if scene else set())
    blocks = [block for _, block in all_blocks()]
    used = uses.within(roots)
    shown = uses.within(each for each in bpy.data.scenes if each not in roots)
    others = [block for block in blocks if block not in used and block.session_uid not in known.ours]
    known.spare.update(block.session_uid for block in others if block not in shown)
    known.pinned = {block.session_uid for block in blocks if block.use_fake_user and block not in roots}
    kept = [block for block in blocks if block.session_uid in known.spare]
    kept += [block for block in blocks if block.session_uid in known.pinned and block not in used]
    needed = shown | uses.within(block for block in kept if block in used or block.use_fake_user)
    ours = [block for block in blocks if (block in used or block.session_uid in known.ours) and block not in needed]
    known.ours.update(block.session_uid for block in ours)
    return ours


def adopt(before: Census, after: Census) -> None:
    """Whatever a script added is the attempt's. What nothing uses is marked, so as to be known after a crash."""
    if (known := _known.now()).attempt_id is None:
        return
    known.ours.update(after.keys() - before.keys())
    for uid in known.ours & after.keys():
        block = after[uid].block
        if after[uid].collection == "scenes":  # not the attempt's one scene, or the artist's copy of it would be ours
            is_loose = uid not in before and not _is_only_attempt_scene(block)
        else:
            is_loose = not block.users or (_stands_alone(after[uid].collection, block) and uid not in known.pinned)
        if is_loose and not block.library:
            block[MADE_BY] = known.attempt_id


@contextmanager
def sparing(protected: Census) -> Iterator[None]:
    """Scripts often purge unused data. Lend the artist's a user meanwhile, so that it does not count as unused."""
    unused = {uid: entry.block for uid, entry in protected.items() if not entry.block.users}
    for block in unused.values():
        block.use_fake_user = True
    try:
        yield
    finally:
        for _, block in all_blocks() if unused else ():
            if block.session_uid in unused:
                block.use_fake_user = False


def _marked() -> list[tuple[str, bpy.types.ID]]:
    attempt_id = workspace.focus.attempt_id
    return [(name, block) for name, block in all_blocks() if block.get(MADE_BY) == attempt_id] if attempt_id else []


def _is_only_attempt_scene(scene: bpy.types.Scene) -> bool:
    attempt_id = workspace.focus.attempt_id
    return [each for each in bpy.data.scenes if is_scene_of(attempt_id, each)] == [scene]


def _stands_alone(collection: str, block: bpy.types.ID) -> bool:
    return collection in ("scenes", "texts") or bool(block.use_fake_user)


def give_names_back(protected: Census) -> None:
    """Blender may answer `obj.name = "Camera"` by renaming the artist's camera. Undo just that."""
    for collection, block in list(all_blocks()):
        entry = protected.get(block.session_uid)
        taker = entry and entry.name != block.name and getattr(bpy.data, collection).get(entry.name)
        if entry and taker and taker.session_uid not in protected:
            spare, block.name = block.name, "\x7f"
            taker.name, block.name = spare, entry.name


def names_taken(protected: Census, before: Census, after: Census) -> list[str]:
    """Looking up the name that it asked for would give a script the artist's object."""
    theirs = {
        (each.collection, each.name) for each in protected.values() if each.collection in ("objects", "materials")
    }
    notes = {
        wanted: f"The name {wanted} is taken outside the attempt, so yours is {entry.name}."
        for uid, entry in (after.items() if theirs else ())
        if (uid not in before or before[uid].name != entry.name)
        and (entry.collection, wanted := _NUMBER.sub("", entry.name)) in theirs
    }
    return list(notes.values())[:_MOST_NAME_NOTES]


def damage(protected: Census, after: Census) -> list[str]:
    return differences(protected, {uid: entry for uid, entry in after.items() if uid in protected})
