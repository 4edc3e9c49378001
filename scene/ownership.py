"""Which data-blocks a scene needs."""

from collections import defaultdict
from collections.abc import Iterable

import bpy


class Uses:
    """Who uses what in the whole file, as it is now."""

    def __init__(self) -> None:
        self._used: dict[bpy.types.ID, list[bpy.types.ID]] = defaultdict(list)
        for block, users in bpy.data.user_map().items():
            if not isinstance(block, bpy.types.Scene):  # a driver or a strip that names a scene does not bring it along
                for user in users:
                    self._used[user].append(block)
        for scene in bpy.data.scenes:
            self._used[scene] += [scene.background_set] if scene.background_set else []

    def within(self, roots: Iterable[bpy.types.ID]) -> set[bpy.types.ID]:
        """The roots, and all that they use."""
        found = set(roots)
        pending = list(found)
        while pending:
            fresh = [block for block in self._used.get(pending.pop(), ()) if block not in found]
            found.update(fresh)
            pending += fresh
        return found


def used_by(roots: Iterable[bpy.types.ID]) -> set[bpy.types.ID]:
    return Uses().within(roots)
