"""Water with ripples, and colour that deepens

A refracting surface blocks lamps, which leaves the bed dark: let shadow rays through. Tint by absorption in a closed
body, and sink its sides and bottom into the banks. Water needs a sky to reflect.
Keywords: lake, pond, pool, river, sea, ocean, wave, liquid, reflection, underwater, material,
水 水面 湖 池塘 泳池 河 海 海洋 波纹 波浪 液体 倒影
"""

import bmesh
import bpy
from mathutils import Matrix

WIDTH, LENGTH, DEPTH = 6, 4, 0.8
material = bpy.data.materials.new("Water")
material.use_nodes = True
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
output = next(node for node in nodes if node.type == "OUTPUT_MATERIAL")
for name, value in {"Base Color": (1, 1, 1, 1), "Transmission Weight": 1, "Roughness": 0.02, "IOR": 1.333}.items():
    shader.inputs[name].default_value = value

ripples, bump = nodes.new("ShaderNodeTexNoise"), nodes.new("ShaderNodeBump")
ripples.inputs["Scale"].default_value, ripples.inputs["Distortion"].default_value = 2.5, 0.6  # ripples per metre
bump.inputs["Distance"].default_value = 0.06  # their height; 0.005 is nearly a mirror
link(nodes.new("ShaderNodeNewGeometry").outputs["Position"], ripples.inputs["Vector"])
link(ripples.outputs["Fac"], bump.inputs["Height"])
link(bump.outputs["Normal"], shader.inputs["Normal"])

mix = nodes.new("ShaderNodeMixShader")
link(nodes.new("ShaderNodeLightPath").outputs["Is Shadow Ray"], mix.inputs[0])
link(shader.outputs["BSDF"], mix.inputs[1])
link(nodes.new("ShaderNodeBsdfTransparent").outputs["BSDF"], mix.inputs[2])
link(mix.outputs["Shader"], output.inputs["Surface"])
tint = nodes.new("ShaderNodeVolumeAbsorption")
tint.inputs["Color"].default_value, tint.inputs["Density"].default_value = (0.1, 0.65, 0.75, 1), 1.2
link(tint.outputs["Volume"], output.inputs["Volume"])

work, mesh = bmesh.new(), bpy.data.meshes.new("Water")
bmesh.ops.create_cube(work, size=1, matrix=Matrix.Diagonal((WIDTH, LENGTH, DEPTH, 1)))
work.to_mesh(mesh)
work.free()
mesh.materials.append(material)
water = bpy.data.objects.new("Water", mesh)
bpy.context.scene.collection.objects.link(water)
water.location.z = DEPTH / 2 - 0.01  # its bottom lies just under a bed at 0
