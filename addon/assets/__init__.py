"""Searching a library of assets, and placing them in the scene's map."""

from . import operators, panels, searching

CLASSES = (*operators.CLASSES, *panels.CLASSES)


def register() -> None:
    searching.register()


def unregister() -> None:
    searching.unregister()
