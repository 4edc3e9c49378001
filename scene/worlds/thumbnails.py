"""A small picture of one model."""

from pathlib import Path

import bpy
from mathutils import Vector

from ...bridge.requests import OpenFile
from ...bridge.worlds import DrawModel
from ..files import open_file
from ..rendering import Renderer, set_samples
from ..stand_in import stand_in
from .daylight import add_daylight
from .meshes import mesh_of

_FROM = Vector((0.62, -0.9, 0.6)).normalized()
_SAMPLES, _MARGIN = 12, 1.08


def draw_model(request: DrawModel) -> None:
    open_file(OpenFile())
    scene, mesh = bpy.context.scene, mesh_of(request.model, is_required=True)
    add_daylight(scene)
    scene.collection.objects.link(obj := bpy.data.objects.new("model", mesh))
    scene.render.film_transparent, scene.cycles.use_denoising = True, False
    scene.view_settings.view_transform, scene.view_settings.exposure = "Standard", -0.5
    bpy.context.view_layer.update()
    turn = _FROM.to_track_quat("Z", "Y")
    step = len(mesh.vertices) // 5000 + 1
    axes = list(zip(*(turn.inverted() @ vertex.co for vertex in mesh.vertices[:][::step]), strict=True))
    low, high = (Vector([extreme(axis) for axis in axes]) for extreme in (min, max))
    reach = max(obj.dimensions.length, 1e-3)
    with stand_in(scene) as copy:
        copy.set_size(request.pixels)
        set_samples(copy.scene, _SAMPLES)
        camera, optics = copy.camera, copy.camera.data
        camera.location, camera.rotation_euler = turn @ ((low + high) / 2) + 2 * reach * _FROM, turn.to_euler()
        optics.type, optics.ortho_scale = "ORTHO", _MARGIN * max((high - low).xy)
        optics.clip_start, optics.clip_end = reach / 10, 4 * reach
        Renderer(copy, "CPU").write(Path(request.path))
