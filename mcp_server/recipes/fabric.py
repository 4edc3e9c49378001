"""Fabric: a woven cushion

Cloth reads as cloth by its sheen, high roughness and soft outline, with no simulation. A weave finer than a pixel
vanishes, so add coarser flecks to the colour.
Keywords: textile, linen, cotton, velvet, wool, upholstery, pillow, sofa, soft, material,
布料 织物 面料 亚麻 天鹅绒 棉 抱枕 靠垫 枕头 沙发 材质
"""

import bmesh
import bpy
from mathutils import Vector, noise

SIDE, THICKNESS = 0.45, 0.15
material = bpy.data.materials.new("Linen")
material.use_nodes = True
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
for name, value in {"Roughness": 0.9, "Specular IOR Level": 0.1, "Sheen Weight": 0.15}.items():  # velvet: sheen 1
    shader.inputs[name].default_value = value
metres = nodes.new("ShaderNodeTexCoord").outputs["Object"]
flecks, ramp = nodes.new("ShaderNodeTexNoise"), nodes.new("ShaderNodeValToRGB")
flecks.inputs["Scale"].default_value = 260
dark, light = ramp.color_ramp.elements
dark.position, dark.color, light.position, light.color = 0.3, (0.3, 0.07, 0.03, 1), 0.7, (0.45, 0.13, 0.05, 1)
link(metres, flecks.inputs["Vector"])
link(flecks.outputs["Fac"], ramp.inputs["Fac"])
link(ramp.outputs["Color"], shader.inputs["Base Color"])
weave, bump = nodes.new("ShaderNodeTexVoronoi"), nodes.new("ShaderNodeBump")
weave.inputs["Scale"].default_value, weave.inputs["Randomness"].default_value = 400, 0.2  # threads per metre
bump.invert, bump.inputs["Distance"].default_value = True, 0.0005
link(metres, weave.inputs["Vector"])
link(weave.outputs["Distance"], bump.inputs["Height"])
link(bump.outputs["Normal"], shader.inputs["Normal"])

work, mesh = bmesh.new(), bpy.data.meshes.new("Cushion")
bmesh.ops.create_cube(work, size=2)
bmesh.ops.subdivide_edges(work, edges=work.edges, cuts=15, use_grid_fill=True)
for vertex in work.verts:
    x, y, z = vertex.co
    plump = 0.05 + 0.95 * max(0, (1 - x * x) * (1 - y * y)) ** 0.45
    crease = 0.012 * noise.noise(Vector((x, y, 0)) * 3) * (1 - plump)
    vertex.co = (x * (0.92 + 0.08 * y * y) * SIDE / 2, y * (0.92 + 0.08 * x * x) * SIDE / 2, z * plump * THICKNESS / 2)
    vertex.co.z += crease
work.to_mesh(mesh)
work.free()
mesh.shade_smooth()
mesh.materials.append(material)
cushion = bpy.data.objects.new("Cushion", mesh)
bpy.context.scene.collection.objects.link(cushion)
cushion.location.z = THICKNESS / 2
cushion.modifiers.new("Smooth", "SUBSURF")
