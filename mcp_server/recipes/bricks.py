"""Brick walls and tiled floors

The Brick texture is flat in X and Y, so it smears into stripes on a wall: feed it (X + Y, Z). With Scale at 1 its
sizes are in metres. For floor tiles, feed it the position as it is, and set its offset to 0.
Keywords: masonry, mortar, grout, tile, paving, facade, brickwork, procedural texture, material,
砖 砖墙 红砖 瓷砖 地砖 墙面 砖缝 材质
"""

import bmesh
import bpy
from mathutils import Matrix

material = bpy.data.materials.new("Brick")
material.use_nodes = True
nodes, link = material.node_tree.nodes, material.node_tree.links.new
shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Roughness"].default_value = 0.9

split, along, upright = (nodes.new(f"ShaderNode{kind}") for kind in ("SeparateXYZ", "Math", "CombineXYZ"))
along.operation = "ADD"
link(nodes.new("ShaderNodeNewGeometry").outputs["Position"], split.inputs["Vector"])
link(split.outputs["X"], along.inputs[0])
link(split.outputs["Y"], along.inputs[1])
link(along.outputs["Value"], upright.inputs["X"])
link(split.outputs["Z"], upright.inputs["Y"])

bricks = nodes.new("ShaderNodeTexBrick")
sizes = {"Scale": 1, "Brick Width": 0.225, "Row Height": 0.075, "Mortar Size": 0.006, "Mortar Smooth": 0.3}
colors = {"Color1": (0.36, 0.1, 0.045, 1), "Color2": (0.15, 0.045, 0.03, 1), "Mortar": (0.42, 0.39, 0.34, 1)}
for name, value in (sizes | colors).items():
    bricks.inputs[name].default_value = value
link(upright.outputs["Vector"], bricks.inputs["Vector"])
link(bricks.outputs["Color"], shader.inputs["Base Color"])
bump = nodes.new("ShaderNodeBump")
bump.invert, bump.inputs["Distance"].default_value = True, 0.005  # Fac is 1 in the mortar
link(bricks.outputs["Fac"], bump.inputs["Height"])
link(bump.outputs["Normal"], shader.inputs["Normal"])

work, mesh = bmesh.new(), bpy.data.meshes.new("Brick wall")
bmesh.ops.create_cube(work, size=1, matrix=Matrix.Diagonal((2, 0.225, 1.2, 1)))
work.to_mesh(mesh)
work.free()
mesh.materials.append(material)
wall = bpy.data.objects.new("Brick wall", mesh)
bpy.context.scene.collection.objects.link(wall)
wall.location.z = 0.6
