"""Fog and light shafts in a volume

Fog in the world swallows the sun and sky, so fill a box. Link only the Volume output: a surface would hide it.
Shafts need a small, strong light, something to cut it, and a dark background. Look along the slats, not across them.
Keywords: volumetric, mist, haze, smoke, atmosphere, god rays, beam, sunbeam, spotlight, dust,
雾 雾气 薄雾 体积光 光束 光柱 丁达尔 烟雾 氛围 聚光灯
"""

import math

import bmesh
import bpy
from mathutils import Matrix

scene = bpy.context.scene


def add_box(name: str, size: tuple, location: tuple) -> bpy.types.Object:
    work, mesh = bmesh.new(), bpy.data.meshes.new(name)
    bmesh.ops.create_cube(work, size=1, matrix=Matrix.Diagonal((*size, 1)))
    work.to_mesh(mesh)
    work.free()
    obj = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(obj)
    obj.location = location
    return obj


material = bpy.data.materials.new("Fog")
material.use_nodes = True
nodes = material.node_tree.nodes
nodes.remove(next(node for node in nodes if node.type == "BSDF_PRINCIPLED"))
volume = nodes.new("ShaderNodeVolumeScatter")
volume.inputs["Density"].default_value = 0.08  # per metre: about 0.5 / the depth of the scene
volume.inputs["Anisotropy"].default_value = 0.4  # brighter when looking towards the light
output = next(node for node in nodes if node.type == "OUTPUT_MATERIAL")
material.node_tree.links.new(volume.outputs["Volume"], output.inputs["Volume"])
fog = add_box("Fog", (6, 6, 4), (0, 0, 1.99))  # dips into the floor, so that their faces do not coincide
fog.data.materials.append(material)
fog.display_type = "WIRE"

for index in range(5):
    add_box("Slat", (0.26, 2.2, 0.04), (index * 0.45 - 1.5, 0, 3.6))
light = bpy.data.lights.new("Shafts", "SPOT")
light.energy, light.color = 15000, (1, 0.85, 0.65)
light.spot_size, light.shadow_soft_size = math.radians(22), 0.01
spot = bpy.data.objects.new("Shafts", light)
scene.collection.objects.link(spot)
spot.location, spot.rotation_euler = (-1.95, 0, 9), (0, math.radians(-14), 0)
