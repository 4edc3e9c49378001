"""How to ask a Blender for something. Standard library only, so that any Blender can be a worker."""
