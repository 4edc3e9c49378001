"""What an attempt's scene remembers, in a custom property that is saved and undone with it."""

import bpy

from ..bridge.attempts import AttemptRecord
from ..bridge.codec import decode

RECORD = "_worldwright"
"""Blender's panels hide a custom property that starts with an underscore."""
REFERENCES = "_worldwright_references"
"""Marks the collection that shows the task's reference images, which is no part of the work."""


def record_of(scene: bpy.types.Scene) -> AttemptRecord | None:
    try:
        return decode(AttemptRecord, scene[RECORD].to_dict())
    except (AttributeError, KeyError, TypeError):
        return None
