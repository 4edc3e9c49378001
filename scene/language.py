"""Blender names new objects and nodes in the interface's language, and scripts know them by their English names."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy

from .overrides import overridden


@contextmanager
def english_names() -> Iterator[None]:
    preferences = bpy.context.preferences
    if bpy.app.translations.locale.startswith("en") or not preferences.view.use_translate_new_dataname:
        yield
        return
    with (
        overridden(preferences, is_dirty=preferences.is_dirty),
        overridden(preferences.view, use_translate_new_dataname=False),
    ):
        yield
