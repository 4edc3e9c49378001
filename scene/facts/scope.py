"""Which of a file's data-blocks the facts are about."""

from collections.abc import Iterable

import bpy

from ..ownership import used_by


class Scope:
    """What one scene uses; or with no scene, the whole file."""

    def __init__(self, scene: bpy.types.Scene | None) -> None:
        self._blocks: set[bpy.types.ID] | None = None
        if scene is not None:
            self._blocks = used_by([scene])
            self._blocks |= {block.library for block in self._blocks if block.library}

    def __contains__(self, block: bpy.types.ID) -> bool:
        return self._blocks is None or block in self._blocks

    def of(self, blocks: Iterable[bpy.types.ID]) -> list[bpy.types.ID]:
        return [block for block in blocks if block in self]

    def names(self, blocks: Iterable[bpy.types.ID]) -> list[str]:
        return [block.name for block in self.of(blocks)]
