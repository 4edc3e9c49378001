"""Rendering the judge's views in an artist's own window, which stays alive meanwhile."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import bpy

from ...bridge.local import Steps
from ...bridge.requests import RenderViews
from ...bridge.views import Rendering
from ..rendering import render_views
from ..windows import showing
from ..write_ban import ban_liftable
from .workspace import wait_for_the_artist, working_scene

_LONGER_THAN_A_DRAWING = 1.0
"""In seconds."""


def render_working_scene(request: RenderViews) -> Steps[Rendering]:
    """The window shows a copy throughout, so unlike other handlers this one is not switched back between steps."""
    yield from wait_for_the_artist()
    with showing(working_scene()), _drawing_undisturbed(), ban_liftable():
        return (yield from render_views(request, in_window=not bpy.app.background))


@contextmanager
def _drawing_undisturbed() -> Iterator[None]:
    """Keep the render thread from taking the GIL in the middle of a `draw`, so that `write_ban` is seldom needed."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(_LONGER_THAN_A_DRAWING)
    try:
        yield
    finally:
        sys.setswitchinterval(before)
