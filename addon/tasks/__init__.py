"""Finding a task, reading it and starting it."""

from . import catalogue, datasets, operators, panels, properties, reading, references, thumbnails

CLASSES = (
    *properties.CLASSES,
    *datasets.CLASSES,
    *operators.CLASSES,
    *references.CLASSES,
    *panels.CLASSES,
    *reading.CLASSES,
)


def register() -> None:
    properties.register()


def unregister() -> None:
    properties.unregister()
    catalogue.forget()
    thumbnails.forget()
