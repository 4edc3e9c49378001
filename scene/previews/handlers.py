"""Which function answers which of this package's requests."""

from ...bridge import previews
from ...bridge.local import Handlers
from .shooting import camera_aspect, render_previews
from .viewport import draw_viewport

HANDLERS: Handlers = {
    previews.CameraAspect: camera_aspect,
    previews.RenderPreviews: render_previews,
    previews.DrawViewport: draw_viewport,
}
