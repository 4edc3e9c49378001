"""A brief of the artist's own, for the scene that is open."""

from . import list_operators, operators, panels, properties
from .properties import register, unregister
from .reading import own_task

__all__ = ["CLASSES", "own_task", "register", "unregister"]

CLASSES = (*properties.CLASSES, *operators.CLASSES, *list_operators.CLASSES, *panels.CLASSES)
