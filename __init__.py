"""Worldwright: build a 3D scene from a brief, see it and have it scored.

The Python interface is `worldwright.api`; every other module is internal.
"""

import signal
import sys
from contextlib import suppress

__version__ = "0.2.0"

# Python ignores this signal, but not within Blender: there, writing to a client, a provider or a worker that has gone
# would end the program, and the artist's work with it.
if "bpy" in sys.modules and hasattr(signal, "SIGPIPE") and signal.getsignal(signal.SIGPIPE) == signal.SIG_DFL:
    with suppress(ValueError):  # only the main thread may
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)


def register() -> None:
    """Called by Blender. Importing this package anywhere else must not import bpy."""
    from . import addon

    addon.register()


def unregister() -> None:
    from . import addon

    addon.unregister()
