"""Polished marble with veins

Plain noise gives clouds. A vein is the thin band where distorted noise crosses one value: take the distance from it.
Keywords: stone, countertop, slab, plinth, pedestal, statue, jade, cracks, glossy, procedural texture, material,
大理石 石材 台面 底座 玉石 抛光 裂纹 材质
"""

import bmesh
import bpy
from mathutils import Matrix

material = bpy.data.materials.new("Marble")
material.use_nodes = True
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Roughness"].default_value = 0.12

slant, noise = nodes.new("ShaderNodeMapping"), nodes.new("ShaderNodeTexNoise")
slant.vector_type = "TEXTURE"  # stretches first and turns second, so that the veins run on a diagonal
slant.inputs["Rotation"].default_value, slant.inputs["Scale"].default_value = (0, 0.5, 0.6), (3, 1, 1)
for name, value in {"Scale": 5, "Detail": 8, "Roughness": 0.6, "Distortion": 0.6}.items():
    noise.inputs[name].default_value = value
link(nodes.new("ShaderNodeTexCoord").outputs["Object"], slant.inputs["Vector"])
link(slant.outputs["Vector"], noise.inputs["Vector"])
fold, ramp = nodes.new("ShaderNodeMath"), nodes.new("ShaderNodeValToRGB")
fold.operation, fold.inputs[1].default_value = "PINGPONG", 0.5  # peaks where the noise is 0.5
link(noise.outputs["Fac"], fold.inputs[0])
link(fold.outputs["Value"], ramp.inputs["Fac"])
stone, vein = ramp.color_ramp.elements
stone.position, stone.color, vein.position, vein.color = 0.43, (0.8, 0.79, 0.76, 1), 0.5, (0.14, 0.14, 0.15, 1)
ramp.color_ramp.elements.new(0.49).color = (0.58, 0.58, 0.58, 1)
link(ramp.outputs["Color"], shader.inputs["Base Color"])

work, mesh = bmesh.new(), bpy.data.meshes.new("Slab")
bmesh.ops.create_cube(work, size=1, matrix=Matrix.Diagonal((0.6, 0.4, 0.08, 1)))
work.to_mesh(mesh)
work.free()
mesh.materials.append(material)
slab = bpy.data.objects.new("Slab", mesh)
bpy.context.scene.collection.objects.link(slab)
slab.location.z = 0.04
slab.modifiers.new("Bevel", "BEVEL").width = 0.003
