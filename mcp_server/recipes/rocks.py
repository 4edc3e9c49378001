"""Rocks and boulders

Noise on a sphere gives a potato. Slice flat facets off it first, then roughen it, and sink it into the ground a little.
Keywords: stone, pebble, rubble, gravel, crag, asteroid, nature, irregular, organic shape, noise displacement,
岩石 石头 石块 巨石 碎石 鹅卵石 假山
"""

import random

import bmesh
import bpy
from mathutils import Vector, noise

material = bpy.data.materials.new("Rock")
material.use_nodes = True
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Roughness"].default_value = 0.9
grit, ramp, bump = nodes.new("ShaderNodeTexNoise"), nodes.new("ShaderNodeValToRGB"), nodes.new("ShaderNodeBump")
for name, value in {"Scale": 7, "Detail": 10, "Roughness": 0.7}.items():
    grit.inputs[name].default_value = value
dark, light = ramp.color_ramp.elements
dark.position, dark.color, light.position, light.color = 0.3, (0.07, 0.065, 0.055, 1), 0.7, (0.28, 0.25, 0.21, 1)
bump.inputs["Distance"].default_value = 0.03
link(nodes.new("ShaderNodeTexCoord").outputs["Object"], grit.inputs["Vector"])
link(grit.outputs["Fac"], ramp.inputs["Fac"])
link(grit.outputs["Fac"], bump.inputs["Height"])
link(ramp.outputs["Color"], shader.inputs["Base Color"])
link(bump.outputs["Normal"], shader.inputs["Normal"])

chance = random.Random(2)
for x, y, radius in [(0, 0, 0.7), (1, -0.3, 0.4), (0.3, -0.85, 0.22)]:
    work, mesh = bmesh.new(), bpy.data.meshes.new("Rock")
    bmesh.ops.create_icosphere(work, subdivisions=5, radius=1)
    cuts = [(Vector([chance.gauss(0, 1) for _ in "xyz"]).normalized(), chance.uniform(0.6, 0.9)) for _ in range(24)]
    for vertex in work.verts:
        for normal, distance in cuts:
            vertex.co /= max(1, vertex.co.dot(normal) / distance)
        vertex.co *= radius * (1 + 0.05 * noise.fractal(vertex.co * 2.5 + Vector((x, y, 0)), 1, 2, 4))
        vertex.co.z *= 0.75
    work.to_mesh(mesh)
    work.free()
    mesh.shade_smooth()
    mesh.materials.append(material)
    rock = bpy.data.objects.new("Rock", mesh)
    bpy.context.scene.collection.objects.link(rock)
    rock.location = (x, y, radius * 0.3)
