"""Blender's undo stack, used from a timer or headless, where nothing pushes to it by itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import bpy

from ..overrides import overridden
from .census import Census

_FEWEST_STEPS = 4
_operators = bpy.ops.ed  # taken now, as scripts are given a guarded one


@dataclass
class History:
    top: Census = field(default_factory=dict)
    """The file as it was at our last step. If it differs now, someone else has been at work."""
    own_steps: int = 0
    """How many steps back from there are ours."""
    _disturbed: bool = False

    def push(self, label: str) -> None:
        _operators.undo_push(message=label)

    def can_undo(self) -> bool:
        return bool(_operators.undo.poll())

    def undo(self) -> None:
        own_steps = self.own_steps
        _operators.undo()
        self.own_steps, self._disturbed = own_steps, True

    def redo(self) -> None:
        _operators.redo()
        self._disturbed = True

    def disturb(self) -> None:
        self._disturbed = True

    def lose_place(self) -> None:
        """The newest step may no longer be ours, though the file looks the same."""
        self.top, self.own_steps = {}, 0

    def _on_undo(self, *_: Any) -> None:
        self.disturb()
        self.lose_place()

    def was_disturbed(self) -> bool:
        """Whether data was swapped since this was last asked, by an undo, a redo or a new file."""
        for handlers in (bpy.app.handlers.undo_post, bpy.app.handlers.redo_post):
            if self._on_undo not in handlers:  # loading a file clears these lists
                handlers.append(self._on_undo)
                self._on_undo()
        disturbed, self._disturbed = self._disturbed, False
        return disturbed

    def forget(self) -> None:
        self._on_undo()
        for handlers in (bpy.app.handlers.undo_post, bpy.app.handlers.redo_post):
            if self._on_undo in handlers:
                handlers.remove(self._on_undo)


history = History()


@contextmanager
def undo_switched_on() -> Iterator[None]:
    """With undo off in the preferences, undoing silently does nothing."""
    preferences = bpy.context.preferences
    if preferences.edit.use_global_undo and preferences.edit.undo_steps >= _FEWEST_STEPS:
        yield
        return
    history.lose_place()
    steps = max(preferences.edit.undo_steps, _FEWEST_STEPS)
    with overridden(preferences, is_dirty=preferences.is_dirty):
        with overridden(preferences.edit, use_global_undo=True, undo_steps=steps):
            yield
        history.own_steps = 0
