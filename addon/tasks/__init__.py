"""Finding a task, reading it and starting it."""

from . import operators

CLASSES = (*operators.CLASSES,)
