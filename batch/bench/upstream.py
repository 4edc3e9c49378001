"""Upstream's ways of rendering, as scripts for a new process. They use none of our own code in `scene/`."""

import json
import time
from collections.abc import Sequence
from pathlib import Path

from ...bridge.codec import encode
from ...bridge.requests import OpenFile, RunCode
from ...bridge.views import RenderSettings, View
from ...bridge.worker import WorkerBlender
from ...judge.vwe.staging import Stage
from .comparing import Timing

_WORLD = """
from math import radians
from mathutils import Matrix
parts = {}
for model in GIVEN["models"]:
    before = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=model["path"], loglevel=50)
    imported = set(bpy.data.objects) - before
    bpy.context.view_layer.update()
    meshes = [obj for obj in imported if obj.type == "MESH"]
    parts[model["key"]] = [(obj.data, obj.matrix_world.copy() if model["keeps_nodes"] else Matrix()) for obj in meshes]
    bpy.data.batch_remove(imported)
for each in GIVEN["placements"]:
    scene.collection.objects.link(holder := bpy.data.objects.new(each["name"], None))
    holder.location, holder.rotation_euler, holder.scale = each["location"], each["rotation"], each["scale"]
    for mesh, matrix in parts[each["model"]]:
        scene.collection.objects.link(obj := bpy.data.objects.new(mesh.name, mesh))
        obj.parent, obj.matrix_basis = holder, matrix
for strength, colour, angle, turn in ((3, (1, 0.95, 0.85), 5, (55, 0, 45)), (0.8, (0.7, 0.85, 1), 30, (30, 0, 225))):
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.energy, sun.color, sun.angle = strength, colour, radians(angle)
    scene.collection.objects.link(lamp := bpy.data.objects.new("Sun", sun))
    lamp.rotation_euler = list(map(radians, turn))
scene.world = bpy.data.worlds.new("Sky")
scene.world.use_nodes = True
sky = scene.world.node_tree.nodes["Background"].inputs
sky[0].default_value, sky[1].default_value = (0.6, 0.7, 0.9, 1), 1.2
bpy.ops.file.pack_all()
bpy.ops.wm.save_as_mainfile(filepath=GIVEN["folder"] + "/scene.blend", copy=True)
"""
_VIEWS = """
render, settings, authors = scene.render, GIVEN["settings"], scene.camera
render.engine, scene.cycles.samples, render.resolution_percentage = "CYCLES", settings["samples"], 100
render.resolution_x, render.resolution_y = settings["resolution"], round(settings["resolution"] / settings["aspect"])
render.image_settings.file_format, scene.cycles.denoiser = "PNG", "OPENIMAGEDENOISE"
scene.cycles.device = "CPU" if GIVEN["device"] == "CPU" else "GPU"
if GIVEN["device"] != "CPU":
    preferences = bpy.context.preferences.addons["cycles"].preferences
    preferences.compute_device_type = GIVEN["device"]
    for device in preferences.get_devices_for_type(GIVEN["device"]):
        device.use = device.type == GIVEN["device"]
scene.collection.objects.link(camera := bpy.data.objects.new("View", bpy.data.cameras.new("View")))
scene.timeline_markers.clear()
for view in GIVEN["views"]:
    scene.camera = authors if view["kind"] == "author" else camera
    camera.location, camera.rotation_euler, camera.data.lens = view["location"], view["rotation"], view["lens"]
    camera.data.clip_start, camera.data.clip_end = view["clip"]
    render.filepath = f"{GIVEN['folder']}/{view['name']}.png"
    bpy.ops.render.render(write_still=True)
"""


def render_as_upstream(
    source: Stage | Path, views: Sequence[View], settings: RenderSettings, folder: Path, blender_bin: str | None
) -> Timing:
    """A world is built with each asset imported once, and saved. A .blend is opened. `settings` name the device."""
    folder.mkdir(parents=True)
    given = {
        "views": encode(list(views)),
        "settings": encode(settings),
        "folder": str(folder),
        "device": settings.device,
    }
    given |= encode(source.request()) if isinstance(source, Stage) else {}
    script = f"import bpy, json\nGIVEN, scene = json.loads({json.dumps(given)!r}), bpy.context.scene\n"
    began = time.perf_counter()
    with WorkerBlender(blender_bin) as blender:
        blender.ask(OpenFile(None if isinstance(source, Stage) else str(source)))
        blender.ask(RunCode(script + _WORLD * isinstance(source, Stage) + _VIEWS))
    return Timing("baseline", time.perf_counter() - began, device=settings.device or "")
