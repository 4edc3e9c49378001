"""Checking 240 frames of 200 rigid bodies, beside only stepping through them in the same Blender."""

import statistics
import time

from worldwright.bridge.motion import CheckMotion
from worldwright.bridge.requests import OpenFile, RunCode
from worldwright.bridge.worker import WorkerBlender

SCENE = """
import bpy, random
chance, scene = random.Random(1), bpy.context.scene
scene.frame_end = 240
bpy.ops.mesh.primitive_plane_add(size=100)
bpy.ops.rigidbody.object_add(type="PASSIVE")
for number in range(200):
    place = (number % 5 * 0.9, number // 5 % 5 * 0.9, 1 + number // 25 * 0.9)
    bpy.ops.mesh.{}, location=place, rotation=[chance.random() for _ in "xyz"])
    bpy.ops.rigidbody.object_add()
bpy.ops.object.camera_add(location=(2, -20, 6), rotation=(1.4, 0, 0))
scene.camera = bpy.context.object
"""
SHAPES = {"cubes": "primitive_cube_add(size=0.5", "icospheres": "primitive_ico_sphere_add(radius=0.3"}
STEP = RunCode("import bpy\nfor frame in range(1, 241): bpy.context.scene.frame_set(frame)")
BAKE = "bpy.ops.ptcache.bake_all(bake=True)"


def seconds(blender, script, request):
    blender.ask(OpenFile())
    blender.ask(RunCode(script))
    began = time.perf_counter()
    blender.ask(request)
    return time.perf_counter() - began


with WorkerBlender() as worker:
    for shape, call in SHAPES.items():
        for state, ending in {"unbaked": "", "baked": BAKE}.items():
            script = SCENE.format(call) + ending
            pairs = [[seconds(worker, script, each) for each in (STEP, CheckMotion())] for _ in range(3)]
            step, check = map(statistics.median, zip(*pairs, strict=True))
            print(f"{shape}, {state}: stepping {step:.2f} s, checking {check:.2f} s, {check / step:.1f} times")
