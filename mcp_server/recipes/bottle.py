"""A bottle of coloured glass with a paper band and a cap

Glass blocks lamps, which leaves a black shadow and a dull inside: let shadow rays through, tinted. Keep band and cap in
the same mesh, so that the whole can become one rigid body.
Role: object
Keywords: beer, wine, flask, amber, brown, 瓶子 玻璃瓶 酒瓶 啤酒瓶
"""

import math

import bpy

HEIGHT = 0.24  # 0.15 to 0.35: metres, from base to cap
RADIUS = 0.035  # 0.025 to 0.05: metres, of the body
GLASS = (0.62, 0.27, 0.05)  # colour: of the glass
PAPER = (0.8, 0.7, 0.5)  # colour: of the paper
BAND = True  # flag: paper half way round the body, which shows it turning

SIDES = 48
outside = [(0.01, 0.015), (0.75, 0), (0.94, 0.008), (1, 0.03), (1, 0.16), (1, 0.44), (1, 0.54), (0.96, 0.59)]
outside += [(0.8, 0.64), (0.56, 0.69), (0.45, 0.75), (0.37, 0.93), (0.43, 0.945), (0.43, 0.965), (0.45, 0.97)]
outside += [(0.43, 1), (0.01, 1)]
hollow = [(0.01, 0.96), (0.27, 0.95), (0.35, 0.74), (0.48, 0.68), (0.72, 0.63), (0.87, 0.58), (0.9, 0.53)]
hollow += [(0.9, 0.06), (0.8, 0.04), (0.01, 0.04)]
outline = outside + hollow  # radius and height, as shares of the whole
turns = [math.tau * side / SIDES for side in range(SIDES)]
corners = [(RADIUS * r * math.cos(turn), RADIUS * r * math.sin(turn), HEIGHT * z) for r, z in outline for turn in turns]
pairs = [(index, index - index % SIDES + (index + 1) % SIDES) for index in range(len(corners) - SIDES)]
mesh = bpy.data.meshes.new("Bottle")
mesh.from_pydata(corners, [], [(a, b, b + SIDES, a + SIDES) for a, b in pairs])
mesh.shade_smooth()
for face in mesh.polygons:
    row, side = divmod(face.index, SIDES)
    face.material_index = 2 if 13 <= row <= 15 else int(BAND and row == 4 and side >= SIDES / 2)

for name, color, settings in [
    ("Bottle glass", GLASS, {"Transmission Weight": 1, "Roughness": 0.03}),
    ("Paper", PAPER, {"Roughness": 0.7}),
    ("Cap", (0.8, 0.55, 0.2), {"Metallic": 1, "Roughness": 0.3}),
]:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    for socket, value in {"Base Color": (*color, 1), **settings}.items():
        shader.inputs[socket].default_value = value
    mesh.materials.append(material)

tree = mesh.materials[0].node_tree
shader, output = (next(n for n in tree.nodes if n.type == kind) for kind in ("BSDF_PRINCIPLED", "OUTPUT_MATERIAL"))
mix, clear = tree.nodes.new("ShaderNodeMixShader"), tree.nodes.new("ShaderNodeBsdfTransparent")
clear.inputs["Color"].default_value = (*(part**0.3 for part in GLASS), 1)  # a ray crosses four surfaces
tree.links.new(tree.nodes.new("ShaderNodeLightPath").outputs["Is Shadow Ray"], mix.inputs[0])
tree.links.new(shader.outputs[0], mix.inputs[1])
tree.links.new(clear.outputs[0], mix.inputs[2])
tree.links.new(mix.outputs[0], output.inputs["Surface"])
bottle = bpy.data.objects.new("Bottle", mesh)
bpy.context.scene.collection.objects.link(bottle)
bottle["role"] = "subject"
