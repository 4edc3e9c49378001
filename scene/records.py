"""What an attempt's scene remembers, in a custom property that is saved and undone with it."""

from typing import TYPE_CHECKING

import bpy

from .compat import add_on_properties

if TYPE_CHECKING:
    from ..bridge.attempts import AttemptRecord

RECORD = "_worldwright"
"""Blender's panels hide a custom property that starts with an underscore."""
AGENTS_RECORD = "_worldwright_agent"
"""The same for a scene that answers no task, in which the agent has worked."""
RECORDS = (RECORD, AGENTS_RECORD)
WORLD = "_worldwright_world"
"""The map that its placed assets stand for, as JSON text."""
BRIEF = "worldwright_brief"
"""The panel's properties for a brief of the artist's own."""
REFERENCES = "_worldwright_references"
"""Marks the collection that shows the task's reference images, which is no part of the work."""


def is_scene_of(attempt_id: str | None, scene: bpy.types.Scene) -> bool:
    return any(scene.get(key, {}).get("attempt_id") == attempt_id for key in RECORDS)


def record_of(scene: bpy.types.Scene, key: str = RECORD) -> "AttemptRecord | None":
    if key not in scene:
        return None
    from ..bridge.attempts import AttemptRecord  # only now, to keep Blender's start-up short
    from ..bridge.codec import decode

    try:
        return decode(AttemptRecord, scene[key].to_dict())
    except (AttributeError, TypeError):
        return None


def texts_of_brief(scene: bpy.types.Scene) -> list[bpy.types.Text]:
    return [value for value in add_on_properties(scene).get(BRIEF, {}).values() if isinstance(value, bpy.types.Text)]
