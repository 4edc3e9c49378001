"""Render the thumbnails of the starter scenes and clips from their examples, or of those that are named."""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from worldwright.batch.examples import build_example
from worldwright.benchmark_data.datasets import STARTER_FOLDER, load_tasks, select_tasks, starter_thumbnail
from worldwright.bridge.requests import RunCode
from worldwright.bridge.worker import WorkerBlender

SIZE = 256
THUMBNAILS = STARTER_FOLDER.with_name("thumbnails")
RENDER = """
import bpy
scene = bpy.context.scene
render = scene.render
scene.frame_set({frame} or scene.frame_current)
render.resolution_percentage = -(-100 * {size} // min(render.resolution_x, render.resolution_y))
render.image_settings.file_format, render.filepath = "PNG", {path!r}
scene.cycles.samples = 24
bpy.ops.render.render(write_still=True)
"""


def main() -> None:
    with WorkerBlender() as blender, tempfile.TemporaryDirectory() as folder:
        still = Path(folder, "still.png")
        for task in select_tasks(load_tasks(None), sys.argv[1:]):
            if task.benchmark == "vwe":
                continue
            build_example(task, Path(folder), blender)
            frame = 48 if task.benchmark == "code4d" else None
            blender.ask(RunCode(RENDER.format(size=SIZE, path=str(still), frame=frame)))
            target = starter_thumbnail(task) if frame is None else THUMBNAILS / f"{task.task_id}.jpg"
            with Image.open(still) as picture:
                ImageOps.fit(picture.convert("RGB"), (SIZE, SIZE)).save(target, quality=80, optimize=True)
            print(f"{target}: {target.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
