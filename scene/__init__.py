"""The bpy code that answers the bridge's requests. It needs nothing but Blender and its numpy."""

import bpy

MINIMUM_VERSION = (4, 2)

# Importing bpy here also makes `mathutils` and `bmesh` importable, which the bpy module provides only then.
if bpy.app.version < MINIMUM_VERSION:
    raise ImportError(f"Blender {bpy.app.version_string} is too old")
