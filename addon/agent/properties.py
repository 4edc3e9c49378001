"""What is being typed. It is the window's, and is not saved."""

from typing import Any

import bpy
from bpy.props import CollectionProperty, PointerProperty, StringProperty

_PROPERTY = "worldwright_agent"


class WORLDWRIGHT_PG_agent_reference(bpy.types.PropertyGroup):
    path: StringProperty(name="Image", description="A picture of what is to be built")


class WORLDWRIGHT_PG_agent_draft(bpy.types.PropertyGroup):
    prompt: StringProperty(name="Message", description="What to build or change, as you would tell another artist")
    references: CollectionProperty(type=WORLDWRIGHT_PG_agent_reference)


def draft_of(context: bpy.types.Context) -> Any:
    return getattr(context.window_manager, _PROPERTY)


def register() -> None:
    setattr(bpy.types.WindowManager, _PROPERTY, PointerProperty(type=WORLDWRIGHT_PG_agent_draft, options={"SKIP_SAVE"}))


def unregister() -> None:
    delattr(bpy.types.WindowManager, _PROPERTY)


CLASSES = (WORLDWRIGHT_PG_agent_reference, WORLDWRIGHT_PG_agent_draft)
