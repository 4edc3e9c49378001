"""Make the README's picture of the panel. It needs Xvfb, and a Blender program named in WORLDWRIGHT_TEST_BLENDER."""

import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from support.panel import open_window  # noqa: E402
from support.serving import over_http  # noqa: E402
from support.windows import virtual_screen  # noqa: E402

PICTURE = Path(__file__).with_name("panel.jpg")
TASK, SIZE = "toy_locomotive", (1440, 960)
LOOK_THROUGH_THE_CAMERA = """
bpy.context.preferences.system.viewport_aa = "8"
space = viewport().spaces.active
space.region_3d.view_perspective, space.region_3d.view_camera_zoom = "CAMERA", 14
space.region_3d.view_camera_offset = (0.06, 0)
space.overlay.show_floor = space.overlay.show_axis_x = space.overlay.show_axis_y = space.overlay.show_extras = False
space.overlay.show_cursor = space.overlay.show_relationship_lines = False
space.shading.type = "MATERIAL"
space.shading.use_scene_lights = space.shading.use_scene_world = True
"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        virtual_screen("{}x{}".format(*SIZE)) as display,
        open_window(Path(home), display, size=SIZE) as window,
    ):
        window.open_sidebar()
        for operator, arguments in (("start_task", {"task_id": TASK}), ("start_server", {})):
            window.press(f"worldwright.{operator}", **arguments)
            window.settle()
        with over_http(window.run("ww.addon.server.serving.running().server.url")) as client:
            client.run((ROOT / "benchmark_data" / "starter" / TASK / "example.py").read_text(encoding="utf-8"))
            client.call("render", samples=8)
        window.press("worldwright.evaluate")
        window.settle()
        window.run(LOOK_THROUGH_THE_CAMERA)
        for _ in range(6):  # the viewport compiles its materials one by one
            window.settle()
        window.screenshot(sidebar_only=False).convert("RGB").save(PICTURE, quality=88, subsampling=0)
    print(f"{PICTURE}: {PICTURE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
