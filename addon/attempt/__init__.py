"""The attempt that the scene is: evaluating, rendering and exporting it."""

from . import current, operators, panels

CLASSES = (*operators.CLASSES, *panels.CLASSES)


def unregister() -> None:
    current.forget()
