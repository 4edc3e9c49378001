"""A single withered leaf, lobed and spotted

A flat leaf vanishes when seen edge on, so curl it a little. Drive the spots from object coordinates, or they swim over
the leaf as it moves.
Role: object
Keywords: dry, yellowed, blade, midrib, oak, maple, 叶子 叶片 枯叶 黄叶 斑点
"""

import math

import bpy

LENGTH = 0.16  # 0.06 to 0.25: metres, from stalk to tip
WIDTH = 0.7  # 0.35 to 0.9: as a share of the length
LOBES = 3  # 0 to 5: on each side
CURL = 0.06  # 0.02 to 0.12: how far the edges rise, as a share of the length
BLADE = (0.62, 0.38, 0.03)  # colour: of the leaf
SPOTS = (0.2, 0.06, 0.015)  # colour: of the spots
SPOTTED = 0.4  # 0 to 1: how much of it the spots cover

ROWS, corners = 21, []
for t in (row / (ROWS - 1) for row in range(ROWS)):
    along = max(0, (t - 0.15) / 0.85)  # the rest is stalk
    half = 0.008 + WIDTH / 2 * math.sin(math.pi * along**0.8) * (0.82 + 0.18 * math.cos(math.tau * LOBES * along))
    for across in (-1, -0.5, 0, 0.5, 1):
        x = across * half
        corners.append((LENGTH * x, LENGTH * (t - 0.5 + 0.25 * abs(x)), LENGTH * CURL * (2 * x / WIDTH) ** 2))
mesh = bpy.data.meshes.new("Leaf")
mesh.from_pydata(corners, [], [(i, i + 1, i + 6, i + 5) for i in range(len(corners) - 5) if i % 5 < 4])
mesh.shade_smooth()

material = bpy.data.materials.new("Leaf")
material.use_nodes = True
new, link = material.node_tree.nodes.new, material.node_tree.links.new
shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Roughness"].default_value = 0.7
blotches, ramp = new("ShaderNodeTexNoise"), new("ShaderNodeValToRGB")
blotches.inputs["Scale"].default_value = 5 / LENGTH
spot, blade = ramp.color_ramp.elements
spot.position, spot.color = 0.25 + 0.3 * SPOTTED, (*SPOTS, 1)
blade.position, blade.color = spot.position + 0.08, (*BLADE, 1)
link(new("ShaderNodeTexCoord").outputs["Object"], blotches.inputs["Vector"])
link(blotches.outputs["Fac"], ramp.inputs[0])
vary, hue = new("ShaderNodeHueSaturation"), new("ShaderNodeMapRange")  # so that no two copies are alike
hue.inputs["To Min"].default_value, hue.inputs["To Max"].default_value = 0.44, 0.51
link(new("ShaderNodeObjectInfo").outputs["Random"], hue.inputs["Value"])
link(hue.outputs[0], vary.inputs["Hue"])
link(ramp.outputs["Color"], vary.inputs["Color"])
link(vary.outputs[0], shader.inputs["Base Color"])
through, mix = new("ShaderNodeBsdfTranslucent"), new("ShaderNodeMixShader")  # or its underside is black
mix.inputs[0].default_value = 0.3
link(vary.outputs[0], through.inputs["Color"])
link(mix.outputs[0], shader.outputs[0].links[0].to_socket)
link(shader.outputs[0], mix.inputs[1])
link(through.outputs[0], mix.inputs[2])
mesh.materials.append(material)
leaf = bpy.data.objects.new("Leaf", mesh)
bpy.context.scene.collection.objects.link(leaf)
leaf["role"] = "subject"
