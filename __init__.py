"""Worldwright: build a 3D scene from a brief, see it and have it scored.

The Python interface is `worldwright.api`; every other module is internal.
"""

__version__ = "0.2.0"


def register() -> None:
    """Called by Blender. Importing this package anywhere else must not import bpy."""
    from . import addon

    addon.register()


def unregister() -> None:
    from . import addon

    addon.unregister()
