"""The agent, building in the scene that is open."""

from . import conversations, operators, panels, properties

CLASSES = (*properties.CLASSES, *operators.CLASSES, *panels.CLASSES)


def register() -> None:
    properties.register()
    conversations.register()


def unregister() -> None:
    conversations.unregister()
    properties.unregister()
