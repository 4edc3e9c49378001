"""Concrete, stone and plaster

One flat grey looks like plastic. Vary it at two scales, broad stains and fine pores, and give the bump a real
distance: Blender 4.2's default is a whole metre.
Keywords: cement, stucco, granite, sandstone, asphalt, pavement, rough, weathered, dirt, procedural texture, material,
混凝土 水泥 石材 石头 灰泥 花岗岩 粗糙 污渍 凹凸 材质
"""

import bmesh
import bpy

material = bpy.data.materials.new("Concrete")
material.use_nodes = True
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Roughness"].default_value = 0.85
metres = nodes.new("ShaderNodeNewGeometry").outputs["Position"]  # runs on across objects; not for ones that move


def mottle(scale: float, stops: list[tuple]) -> bpy.types.NodeSocket:
    noise, ramp = nodes.new("ShaderNodeTexNoise"), nodes.new("ShaderNodeValToRGB")
    for name, value in {"Scale": scale, "Detail": 8, "Roughness": 0.7}.items():
        noise.inputs[name].default_value = value
    for element, (position, color) in zip(ramp.color_ramp.elements, stops, strict=True):
        element.position, element.color = position, (*color, 1)
    link(metres, noise.inputs["Vector"])
    link(noise.outputs["Fac"], ramp.inputs["Fac"])
    return ramp.outputs["Color"]


stains = mottle(4, [(0.3, (0.17, 0.165, 0.15)), (0.7, (0.4, 0.39, 0.36))])  # sandstone: (0.5, 0.36, 0.2)
pores = mottle(60, [(0.33, (0.3, 0.3, 0.3)), (0.43, (1, 1, 1))])
both = nodes.new("ShaderNodeMix")
both.data_type, both.blend_type = "RGBA", "MULTIPLY"  # set first: it decides which sockets the names below mean
both.inputs["Factor"].default_value = 1
link(stains, both.inputs["A"])
link(pores, both.inputs["B"])
link(both.outputs["Result"], shader.inputs["Base Color"])
bump = nodes.new("ShaderNodeBump")
bump.inputs["Distance"].default_value = 0.004
link(both.outputs["Result"], bump.inputs["Height"])
link(bump.outputs["Normal"], shader.inputs["Normal"])

work, mesh = bmesh.new(), bpy.data.meshes.new("Block")
bmesh.ops.create_cube(work, size=0.5)
work.to_mesh(mesh)
work.free()
mesh.materials.append(material)
block = bpy.data.objects.new("Block", mesh)
bpy.context.scene.collection.objects.link(block)
block.location.z = 0.25
block.modifiers.new("Chamfer", "BEVEL").width = 0.01
