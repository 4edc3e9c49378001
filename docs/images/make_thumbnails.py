"""Render the thumbnail.jpg of each starter task from its example.py. Takes a minute or two on a CPU."""

import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from worldwright.benchmark_data.datasets import STARTER_FOLDER
from worldwright.bridge.requests import OpenFile, RunCode
from worldwright.bridge.worker import WorkerBlender

SIZE = 256
RENDER = """
import bpy
scene = bpy.context.scene
render = scene.render
render.resolution_percentage = -(-100 * {size} // min(render.resolution_x, render.resolution_y))
render.image_settings.file_format, render.filepath = "PNG", {path!r}
scene.cycles.samples = 24
bpy.ops.render.render(write_still=True)
"""


def main() -> None:
    with WorkerBlender() as blender, tempfile.TemporaryDirectory() as folder:
        still = Path(folder, "still.png")
        for example in sorted(STARTER_FOLDER.glob("*/example.py")):
            blender.ask(OpenFile())
            blender.ask(RunCode(example.read_text(encoding="utf-8")))
            blender.ask(RunCode(RENDER.format(size=SIZE, path=str(still))))
            target = example.with_name("thumbnail.jpg")
            with Image.open(still) as picture:
                ImageOps.fit(picture.convert("RGB"), (SIZE, SIZE)).save(target, quality=85, optimize=True)
            print(f"{target}: {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
