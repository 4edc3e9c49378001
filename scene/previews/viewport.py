"""What an artist's 3D viewport shows."""

from pathlib import Path

import bpy
import gpu  # type: ignore[import-not-found, unused-ignore]
import numpy as np

from ...bridge.previews import DrawViewport


def draw_viewport(request: DrawViewport) -> bool:
    """Drawn off screen, so it does not matter whether the window is covered."""
    areas = _viewports()
    if not areas:
        return False
    window, area = max(areas, key=lambda pair: pair[1].width * pair[1].height)
    space = area.spaces.active
    region = next(region for region in reversed(area.regions) if region.type == "WINDOW")
    scale = request.longest_side / max(region.width, region.height)
    width, height = (max(1, round(side * scale)) for side in (region.width, region.height))
    with bpy.context.temp_override(window=window, area=area, region=region):
        view = region.data
        view.update()  # a script may have moved the view since it was last drawn
        canvas = gpu.types.GPUOffScreen(width, height)
        try:
            canvas.draw_view3d(
                window.scene,
                window.view_layer,
                space,
                region,
                view.view_matrix,
                view.window_matrix,
                do_color_management=True,
            )
            pixels = gpu.types.Buffer("UBYTE", width * height * 4)
            with canvas.bind():
                gpu.state.active_framebuffer_get().read_color(0, 0, width, height, 4, 0, "UBYTE", data=pixels)
        finally:
            canvas.free()
    rows = np.asarray(pixels, np.uint8).reshape(height, width, 4)[::-1, :, :3]
    Path(request.path).write_bytes(b"P6 %d %d 255\n" % (width, height) + rows.tobytes())
    return True


def _viewports() -> list[tuple[bpy.types.Window, bpy.types.Area]]:
    """Those that show the context's scene. Without a display a file still has its windows, and drawing one aborts."""
    if bpy.app.background:
        return []
    scene = bpy.context.scene
    return [
        (window, area)
        for window in bpy.context.window_manager.windows
        if window.scene == scene
        for area in window.screen.areas
        if area.type == "VIEW_3D" and not _is_path_traced(area.spaces.active, scene)
    ]


def _is_path_traced(space: bpy.types.SpaceView3D, scene: bpy.types.Scene) -> bool:
    """Cycles draws only into a real viewport."""
    return space.shading.type == "RENDERED" and scene.render.engine == "CYCLES"
