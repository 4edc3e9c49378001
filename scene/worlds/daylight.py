"""VWE's two suns and its flat sky."""

import math

import bpy

_SUNS = {
    "Key sun": (3.0, (1.0, 0.95, 0.85), 5, (55, 0, 45)),
    "Fill sun": (0.8, (0.7, 0.85, 1.0), 30, (30, 0, 225)),
}
_SKY, _SKY_STRENGTH = (0.6, 0.7, 0.9, 1), 1.2


def add_daylight(scene: bpy.types.Scene) -> None:
    for name, (strength, colour, angle, rotation) in _SUNS.items():
        sun = bpy.data.lights.new(name, "SUN")
        sun.energy, sun.color, sun.angle = strength, colour, math.radians(angle)
        scene.collection.objects.link(lamp := bpy.data.objects.new(name, sun))
        lamp.rotation_euler, lamp.location.z = [math.radians(each) for each in rotation], 10
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.use_nodes = True
    background = next(node for node in scene.world.node_tree.nodes if node.type == "BACKGROUND")
    background.inputs[0].default_value, background.inputs[1].default_value = _SKY, _SKY_STRENGTH
    scene.render.engine, scene.cycles.use_denoising = "CYCLES", True
    scene.view_settings.view_transform = "AgX"
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
