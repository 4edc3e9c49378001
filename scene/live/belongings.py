"""What in the file is the attempt's, and what is the artist's and must not be touched."""

import bpy

from ..ownership import Uses
from .census import Census, all_blocks, differences
from .workspace import MADE_BY, workspace

_once_ours: dict[str | None, set[int]] = {}
"""For the attempt in hand, so that a mesh stays its own after its object is deleted."""


def extras() -> list[tuple[str, bpy.types.ID]]:
    """What the builder made to be kept though the scene does not use it."""
    attempt_id = workspace.focus.attempt_id
    return [(name, block) for name, block in all_blocks() if block.get(MADE_BY) == attempt_id] if attempt_id else []


def own_blocks(scene: bpy.types.Scene | None) -> list[bpy.types.ID]:
    """Those that would go with this scene, as nothing else in the file needs them."""
    attempt_id, uses = workspace.focus.attempt_id, Uses()
    if attempt_id not in _once_ours:
        _once_ours.clear()
    known = _once_ours.setdefault(attempt_id, set())
    roots = {block for _, block in extras()} | ({scene} if scene else set())
    blocks = [block for _, block in all_blocks()]
    used = uses.within(roots)
    kept = [
        block
        for block in blocks
        if block not in roots and (isinstance(block, bpy.types.Scene) or (block.use_fake_user and block not in used))
    ]
    needed = uses.within(kept)
    ours = [block for block in blocks if (block in used or block.session_uid in known) and block not in needed]
    if attempt_id:
        known.update(block.session_uid for block in ours)
    return ours


def adopt(before: Census, after: Census) -> None:
    """Whatever a script added is the attempt's."""
    if (attempt_id := workspace.focus.attempt_id) is None:
        return
    for uid, entry in after.items():
        if uid not in before:
            _once_ours.setdefault(attempt_id, set()).add(uid)
            stands_alone = entry.collection in ("scenes", "texts") or entry.block.use_fake_user
            if stands_alone and not entry.block.library:
                entry.block[MADE_BY] = attempt_id


def give_names_back(protected: Census) -> list[str]:
    """Blender may answer `obj.name = "Camera"` by renaming the artist's camera. Undo just that, and say so."""
    notes = []
    for collection, block in list(all_blocks()):
        entry = protected.get(block.session_uid)
        taker = entry and entry.name != block.name and getattr(bpy.data, collection).get(entry.name)
        if entry and taker and taker.session_uid not in protected:
            spare, block.name = block.name, "\x7f"
            taker.name, block.name = spare, entry.name
            notes.append(f"The name {entry.name} is taken outside the attempt, so yours is {taker.name}.")
    return notes


def damage(protected: Census, after: Census) -> list[str]:
    return differences(protected, {uid: entry for uid, entry in after.items() if uid in protected})
