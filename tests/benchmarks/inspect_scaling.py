"""How `inspect --json` grows with the number of objects, beside what Blender needs just to open the same file.

Every object has a mesh of its own, with UVs; there are 50 materials, and one object in a hundred is animated.
They stand on a floor before a camera, so the findings have work to do. Each figure is the best of three runs.
"""

import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

from worldwright.bridge.requests import OpenFile, RunCode, SaveCopy
from worldwright.bridge.worker import WorkerBlender

SCENE = """
import bpy, random
random.seed(1)
bpy.ops.mesh.primitive_uv_sphere_add(segments=8, ring_count=6, radius=0.4)
seed = bpy.context.object
materials = [bpy.data.materials.new(f"Material {index}") for index in range(50)]
for material in materials:
    material.use_nodes = True
side = round(COUNT ** 0.5)
bpy.ops.mesh.primitive_plane_add(size=4 * side, location=(0, 0, -0.4))
bpy.ops.object.camera_add(location=(side / 2, -side, side), rotation=(1, 0, 0))
bpy.context.scene.camera = bpy.context.object
for index in range(COUNT - 3):
    mesh = seed.data.copy()
    mesh.name = f"Z {index:06}"  # Blender keeps data sorted by name, and appending is its quick case
    mesh.materials.append(materials[index % 50])
    obj = bpy.data.objects.new(f"Object {index:06}", mesh)
    obj.location, obj.rotation_euler.z = (index % side + 1, index // side, 0), random.random()
    bpy.context.scene.collection.objects.link(obj)
    if index % 100 == 0:
        obj.keyframe_insert("rotation_euler", frame=1)
        obj.rotation_euler.z += 6
        obj.keyframe_insert("rotation_euler", frame=250)
"""


def seconds(*command):
    run = partial(subprocess.run, [sys.executable, "-P", *command], check=True, stdout=subprocess.DEVNULL)
    return min(timeit.repeat(run, number=1, repeat=3))


def main():
    counts = [int(count) for count in sys.argv[1:]] or [5_000, 50_000]
    print("objects  inspect  open only  ms an object  against the first")
    first = None
    with tempfile.TemporaryDirectory() as folder:
        for count in counts:
            path = str(Path(folder) / f"{count}.blend")
            with WorkerBlender() as blender:
                blender.ask(OpenFile())
                blender.ask(RunCode(f"COUNT = {count}{SCENE}"))
                blender.ask(SaveCopy(path))
            opening = seconds("-c", f"import bpy, os; bpy.ops.wm.open_mainfile(filepath={path!r}); os._exit(0)")
            inspecting = seconds("-m", "worldwright", "inspect", path, "--json")
            each = inspecting / count
            first = first or each
            print(f"{count:7,}  {inspecting:5.1f} s  {opening:7.1f} s  {1000 * each:12.2f}  {each / first:17.2f}")


if __name__ == "__main__":
    main()
