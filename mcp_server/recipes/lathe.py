"""Lathe: a glazed vase spun from a profile

Trace the outside up and the inside down, from axis to axis, so that the wall has thickness and the ends close.
Subdivision melts corners: put two points close together wherever an edge must stay crisp.
Keywords: revolve, screw modifier, surface of revolution, bottle, bowl, cup, mug, plate, pot, wine glass, chess piece,
ceramic, porcelain, pottery, 车削 旋转体 轮廓 花瓶 瓶子 碗 杯子 陶瓷 瓷器 釉
"""

import bpy

# Each point is a radius and a height.
OUTSIDE = [(0, 0), (0.04, 0), (0.045, 0), (0.046, 0.006), (0.09, 0.09), (0.085, 0.16), (0.025, 0.21), (0.025, 0.26)]
LIP = [(0.042, 0.286), (0.041, 0.29), (0.036, 0.288)]
INSIDE = [(0.02, 0.26), (0.02, 0.208), (0.08, 0.157), (0.085, 0.09), (0.04, 0.01), (0, 0.01)]
profile = OUTSIDE + LIP + INSIDE

mesh = bpy.data.meshes.new("Vase")
mesh.from_pydata([(radius, 0, z) for radius, z in profile], [(i, i + 1) for i in range(len(profile) - 1)], [])
vase = bpy.data.objects.new("Vase", mesh)
bpy.context.scene.collection.objects.link(vase)
screw = vase.modifiers.new("Lathe", "SCREW")
screw.axis, screw.steps, screw.render_steps = "Z", 24, 24
screw.use_merge_vertices, screw.merge_threshold = True, 0.0001  # the default, 1 cm, would eat a small foot
screw.use_normal_flip = True  # traced this way round, the faces would point inward
smooth = vase.modifiers.new("Smooth", "SUBSURF")
smooth.levels = smooth.render_levels = 2

glaze = bpy.data.materials.new("Celadon glaze")
glaze.use_nodes = True
shader = next(node for node in glaze.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Base Color"].default_value = (0.16, 0.38, 0.3, 1)
shader.inputs["Roughness"].default_value = 0.3
shader.inputs["Coat Weight"].default_value = 1
mesh.materials.append(glaze)
