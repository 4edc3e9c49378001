"""An undo, a redo or another file swaps all of Blender's data, also in the middle of our work."""

from collections.abc import Callable
from typing import Any

import bpy

from ..scene.leftovers import sweep
from . import session


@bpy.app.handlers.persistent
def _before_undo(*_: Any) -> None:
    _interrupt("The work was stopped by an undo. Start it again.")


@bpy.app.handlers.persistent
def _before_load(*_: Any) -> None:
    session.notices.clear()  # they are about the file that is being left
    _interrupt("The work was stopped, as another file was opened. Go back to its file, and start it again.")


@bpy.app.handlers.persistent
def _after_swap(*_: Any) -> None:
    sweep()


def _interrupt(reason: str) -> None:
    """Unless the swap is a job's own, such as the rolling back of a client's script."""
    if session.is_open():
        from ..bridge.local import current_job

        try:
            current_job()
        except LookupError:
            session.interrupt(reason)


def _handlers() -> list[tuple[list[Any], Callable[..., None]]]:
    handlers = bpy.app.handlers
    return [
        *((each, _before_undo) for each in (handlers.undo_pre, handlers.redo_pre)),
        (handlers.load_pre, _before_load),
        *((each, _after_swap) for each in (handlers.undo_post, handlers.redo_post, handlers.load_post)),
    ]


def register() -> None:
    for handlers, handler in _handlers():
        handlers.append(handler)


def unregister() -> None:
    for handlers, handler in _handlers():
        handlers.remove(handler)
