"""Brushed metal

Metallic is 1, never in between. The brushing is anisotropy (Cycles only) plus noise stretched along the grain.
Metal only mirrors its surroundings: under a black world it looks black.
Keywords: stainless steel, aluminium, aluminum, brass, copper, gold, chrome, anisotropic, scratches, material,
拉丝 金属 不锈钢 铝 黄铜 金色 各向异性 材质
"""

import bmesh
import bpy

COLOR = (0.62, 0.62, 0.64, 1)  # brass (0.89, 0.68, 0.3), copper (0.93, 0.52, 0.38), gold (1, 0.77, 0.34)
material = bpy.data.materials.new("Brushed metal")
material.use_nodes = True
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Base Color"].default_value = COLOR
shader.inputs["Metallic"].default_value = 1
shader.inputs["Anisotropic"].default_value = 0.7
shader.inputs["Anisotropic Rotation"].default_value = 0.25  # highlights spread across the grooves
tangent = nodes.new("ShaderNodeTangent")
tangent.direction_type, tangent.axis = "RADIAL", "Z"
link(tangent.outputs["Tangent"], shader.inputs["Tangent"])

stretch, grooves = nodes.new("ShaderNodeMapping"), nodes.new("ShaderNodeTexNoise")
stretch.inputs["Scale"].default_value = (4, 4, 900)  # lines per metre: fine along Z, long around it
grooves.inputs["Scale"].default_value = 1
link(nodes.new("ShaderNodeTexCoord").outputs["Object"], stretch.inputs["Vector"])
link(stretch.outputs["Vector"], grooves.inputs["Vector"])
roughness = nodes.new("ShaderNodeMapRange")
roughness.inputs["To Min"].default_value, roughness.inputs["To Max"].default_value = 0.15, 0.5
link(grooves.outputs["Fac"], roughness.inputs["Value"])
link(roughness.outputs["Result"], shader.inputs["Roughness"])

work, mesh = bmesh.new(), bpy.data.meshes.new("Canister")
bmesh.ops.create_cone(work, cap_ends=True, segments=64, radius1=0.05, radius2=0.05, depth=0.13)
work.to_mesh(mesh)
work.free()
mesh.shade_smooth()
mesh.materials.append(material)
canister = bpy.data.objects.new("Canister", mesh)
bpy.context.scene.collection.objects.link(canister)
canister.location.z = 0.065
bevel = canister.modifiers.new("Bevel", "BEVEL")
bevel.width, bevel.segments, bevel.harden_normals = 0.003, 4, True
