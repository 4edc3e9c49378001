"""Terrain: mountains, with rock on the steep slopes

One layer of noise gives blobs: add ridges at several scales. Keep height() to stand things on the ground.
Keywords: landscape, hill, valley, island, ground, heightfield, displacement, cliff, dune, outdoor, slope,
地形 山脉 山 丘陵 山谷 地面 岛屿 风景 悬崖
"""

import math

import bpy
from mathutils import noise

SIZE, PEAK, STEPS = 400, 85, 200


def height(x: float, y: float) -> float:
    ridges = noise.ridged_multi_fractal((x / 150, y / 150, 3.7), 1.1, 2.1, 6, 0.9, 2) / 1.4
    inland = max(0, 1 - (math.hypot(x, y) / (SIZE / 2)) ** 2) ** 2  # sinks to 0 at the rim
    return PEAK * ridges * inland


ticks = [SIZE * (i / (STEPS - 1) - 0.5) for i in range(STEPS)]
corners = [row * STEPS + column for row in range(STEPS - 1) for column in range(STEPS - 1)]
faces = [(i, i + 1, i + STEPS + 1, i + STEPS) for i in corners]
mesh = bpy.data.meshes.new("Terrain")
mesh.from_pydata([(x, y, height(x, y)) for y in ticks for x in ticks], [], faces)
mesh.shade_smooth()
bpy.context.scene.collection.objects.link(bpy.data.objects.new("Terrain", mesh))

material = bpy.data.materials.new("Grass and rock")
material.use_nodes = True
mesh.materials.append(material)
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Roughness"].default_value = 0.95
shader.inputs["Specular IOR Level"].default_value = 0.1
rubble, bump = nodes.new("ShaderNodeTexNoise"), nodes.new("ShaderNodeBump")
rubble.inputs["Scale"].default_value, rubble.inputs["Detail"].default_value = 0.15, 8
bump.inputs["Distance"].default_value = 2
link(nodes.new("ShaderNodeTexCoord").outputs["Object"], rubble.inputs["Vector"])
link(rubble.outputs["Fac"], bump.inputs["Height"])
link(bump.outputs["Normal"], shader.inputs["Normal"])
slope, cover = nodes.new("ShaderNodeSeparateXYZ"), nodes.new("ShaderNodeValToRGB")
link(bump.outputs["Normal"], slope.inputs["Vector"])
link(slope.outputs["Z"], cover.inputs["Fac"])  # 1 where flat, 0 on a cliff
rock, grass = cover.color_ramp.elements
rock.position, rock.color = 0.72, (0.13, 0.11, 0.09, 1)
grass.position, grass.color = 0.88, (0.05, 0.11, 0.02, 1)
link(cover.outputs["Color"], shader.inputs["Base Color"])
