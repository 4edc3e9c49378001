"""The MCP server in this window."""

import bpy

from .. import session
from ..preferences import preferences
from . import operators, panels, serving

CLASSES = (*operators.CLASSES, *panels.CLASSES)


def register() -> None:
    session.watchers.append(serving.news)
    if not bpy.app.background:
        bpy.app.timers.register(_start_with_blender, first_interval=0.5, persistent=True)


def unregister() -> None:
    session.watchers.remove(serving.news)
    if bpy.app.timers.is_registered(_start_with_blender):
        bpy.app.timers.unregister(_start_with_blender)
    serving.stop()


def _start_with_blender() -> None:
    if preferences().start_server:
        serving.start()
