"""Rendering the judge's views in an artist's own window, which stays alive meanwhile."""

import bpy

from ...bridge.local import Steps
from ...bridge.requests import RenderViews
from ...bridge.views import Rendering
from ..rendering import render_views
from ..windows import showing
from .workspace import wait_for_the_artist, working_scene


def render_working_scene(request: RenderViews) -> Steps[Rendering]:
    """The window shows a copy throughout, so unlike other handlers this one is not switched back between steps."""
    yield from wait_for_the_artist()
    with showing(working_scene()):
        return (yield from render_views(request, in_window=not bpy.app.background))
