"""Worldwright: build a 3D scene from a brief, see it and have it scored.

The Python interface is `worldwright.api`; every other module is internal.
"""

__version__ = "0.1.0"
