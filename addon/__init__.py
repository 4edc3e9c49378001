"""The extension's front door: panels, operators and preferences. Each feature keeps its three side by side.

Registering imports nothing heavy, so modules here import the layers below inside the functions that need them.
"""

import bpy

from . import (
    agent,
    assets,
    attempt,
    brief,
    command_line,
    health,
    icons,
    judge,
    models,
    motion,
    preferences,
    results,
    server,
    session,
    status,
    swaps,
    tasks,
)

_FEATURES = (
    preferences,
    health,
    icons,
    session,
    swaps,
    status,
    attempt,
    agent,
    results,
    tasks,
    assets,
    motion,
    brief,
    models,
    judge,
    server,
    command_line,
)
"""Each may have `CLASSES`, `register` and `unregister`."""


def register() -> None:
    for feature in _FEATURES:
        for kind in getattr(feature, "CLASSES", ()):
            bpy.utils.register_class(kind)
        if hasattr(feature, "register"):
            feature.register()


def unregister() -> None:
    for feature in reversed(_FEATURES):
        if hasattr(feature, "unregister"):
            feature.unregister()
        for kind in reversed(getattr(feature, "CLASSES", ())):
            bpy.utils.unregister_class(kind)
