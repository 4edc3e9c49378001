"""What an evaluation found, and the artist's own verdicts."""

import bpy

from . import details, operators, panels, shown

CLASSES = (*operators.CLASSES, *panels.CLASSES, *details.CLASSES)


def register() -> None:
    bpy.types.WindowManager.worldwright_verdicts = bpy.props.EnumProperty(
        name="Show",
        items=[
            ("all", "All", "Every criterion"),
            ("fail", "Failed", "The criteria that are not met"),
            ("unjudged", "Open", "The criteria that no measurement settles, which are yours to judge"),
        ],
    )


def unregister() -> None:
    del bpy.types.WindowManager.worldwright_verdicts
    shown.forget()
