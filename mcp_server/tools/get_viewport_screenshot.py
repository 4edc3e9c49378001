"""One picture: the viewport if there is one, and else a preview."""

import tempfile
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ...bridge.previews import CameraAspect, DrawViewport, RenderPreviews, Tile
from ...common.pictures import on_checker, read_picture
from ..call import Call
from ..exposure import Exposure
from ..reply import Reply
from ..tool import tool
from ..viewpoints import NAMED

_LONGEST_SIDE = 2000
_USUAL_ASPECT = 4 / 3


@tool(read_only=True)
def get_viewport_screenshot(
    call: Call, max_size: Annotated[int, Field(ge=16, description="Long side in pixels")] = 1000
) -> Reply:
    """What Blender's 3D viewport shows. Without a window, a quick render from the scene's camera, or else from an
    angle. `look` shows more."""
    side = min(max_size, _LONGEST_SIDE)
    with tempfile.TemporaryDirectory(prefix="worldwright-") as folder:
        drawn, rendered = str(Path(folder, "viewport.ppm")), str(Path(folder, "preview.png"))
        if call.ask(DrawViewport(drawn, side)):
            return Reply("The 3D viewport, in its own shading.", [read_picture(drawn)])
        camera = call.ask(CameraAspect())
        aspect = camera or _USUAL_ASPECT
        width, height = (max(4, round(side * min(1, share))) for share in (aspect, 1 / aspect))
        tile = Tile(rendered, width, height, NAMED["camera" if camera else "three_quarter"])
        previews = call.ask(RenderPreviews([tile], device=call.workshop.device, may_be_empty=True))
        picture = read_picture(rendered)
    source = f"the scene's camera ({previews.cameras[0]})" if camera else "a three-quarter view, as there is no camera"
    lines = [f"No viewport can show this scene, so this is a quick render from {source}: {Exposure.of(picture)}."]
    if previews.cut_away[0]:
        lines.append("What stood before the subject is cut away.")
    lines += previews.notes if previews.subject else ["Nothing in the scene renders yet."]
    return Reply("\n".join(lines), [on_checker(picture)])
