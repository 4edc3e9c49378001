"""The bpy code that answers the bridge's requests. It needs nothing but Blender and its numpy."""
