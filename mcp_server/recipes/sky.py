"""Sky and sun, from noon to sunset

The physical sky is blinding at strength 1. Its own sun and a sun lamp together give two shadows: keep only the
lamp, and aim it where the sky glows. A scene may have no world, or share one, so make a new one.
Keywords: daylight, outdoor lighting, sunrise, golden hour, dusk, world, environment, HDRI, Nishita, horizon,
天空 太阳 阳光 日光 日落 日出 黄昏 夕阳 环境光 世界 室外光照
"""

import math

import bpy
from mathutils import Vector

ELEVATION = math.radians(14)  # noon 60, golden hour 10, sunset 2
AZIMUTH = math.radians(60)  # clockwise from +Y, seen from above
scene = bpy.context.scene
scene.render.engine = "CYCLES"

scene.world = bpy.data.worlds.new("Sky")
scene.world.use_nodes = True
tree = scene.world.node_tree
background = next(node for node in tree.nodes if node.type == "BACKGROUND")
sky = tree.nodes.new("ShaderNodeTexSky")  # the default type is physical; its name differs between versions
sky.sun_disc, sky.sun_elevation, sky.sun_rotation = False, ELEVATION, AZIMUTH
tree.links.new(sky.outputs["Color"], background.inputs["Color"])
background.inputs["Strength"].default_value = 0.15

light = bpy.data.lights.new("Sun", "SUN")
whiteness = min(1, ELEVATION / math.radians(35))
light.color = Vector((1, 0.45, 0.2)).lerp(Vector((1, 0.96, 0.9)), whiteness)
light.energy, light.angle = 4, math.radians(0.5)  # a wider angle softens shadows
sun = bpy.data.objects.new("Sun", light)
scene.collection.objects.link(sun)
sun.rotation_euler = (math.pi / 2 - ELEVATION, 0, math.pi - AZIMUTH)
