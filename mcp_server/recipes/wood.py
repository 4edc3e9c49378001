"""Wood with grain and varnish

Default texture coordinates stretch with each object's box. Use Object coordinates on an unscaled object, so that the
grain is in metres, and run it along the board. Each object gets its own cut of the log.
Keywords: wooden, timber, oak, walnut, pine, plank, floorboard, table, furniture, procedural texture, material,
木 木纹 木头 木材 木质 木地板 橡木 胡桃木 家具 材质
"""

import bmesh
import bpy
from mathutils import Matrix

material = bpy.data.materials.new("Oak")
material.use_nodes = True
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Roughness"].default_value, shader.inputs["Coat Weight"].default_value = 0.5, 0.15

stretch = nodes.new("ShaderNodeMapping")
stretch.inputs["Scale"].default_value = (0.07, 1, 1)  # the grain runs along X
link(nodes.new("ShaderNodeTexCoord").outputs["Object"], stretch.inputs["Vector"])
link(nodes.new("ShaderNodeObjectInfo").outputs["Random"], stretch.inputs["Location"])
rings = nodes.new("ShaderNodeTexWave")
rings.wave_type, rings.rings_direction, rings.wave_profile = "RINGS", "X", "SAW"
for name, value in {"Scale": 16, "Distortion": 22, "Detail": 3, "Detail Scale": 0.7}.items():
    rings.inputs[name].default_value = value
fibres = nodes.new("ShaderNodeTexNoise")
fibres.inputs["Scale"].default_value, fibres.inputs["Detail"].default_value = 250, 3
grain = nodes.new("ShaderNodeMix")  # mixes floats, unless its data_type is changed
for texture, socket in [(rings, "A"), (fibres, "B")]:
    link(stretch.outputs["Vector"], texture.inputs["Vector"])
    link(texture.outputs["Fac"], grain.inputs[socket])
ramp = nodes.new("ShaderNodeValToRGB")
light, dark = ramp.color_ramp.elements
light.position, light.color = 0.25, (0.42, 0.22, 0.08, 1)  # walnut (0.16, 0.07, 0.03)
dark.position, dark.color = 0.85, (0.14, 0.055, 0.018, 1)  # walnut (0.04, 0.015, 0.008)
link(grain.outputs["Result"], ramp.inputs["Fac"])
link(ramp.outputs["Color"], shader.inputs["Base Color"])
bump = nodes.new("ShaderNodeBump")
bump.inputs["Distance"].default_value = 0.0002
link(fibres.outputs["Fac"], bump.inputs["Height"])
link(bump.outputs["Normal"], shader.inputs["Normal"])

work, mesh = bmesh.new(), bpy.data.meshes.new("Board")
bmesh.ops.create_cube(work, size=1, matrix=Matrix.Diagonal((0.7, 0.14, 0.025, 1)))
work.to_mesh(mesh)
work.free()
mesh.materials.append(material)
for index in range(3):
    board = bpy.data.objects.new("Board", mesh)
    bpy.context.scene.collection.objects.link(board)
    board.location = (0, index * 0.141, 0.0125)
    board.modifiers.new("Bevel", "BEVEL").width = 0.002
