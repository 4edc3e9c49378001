"""A label wrapped round a can, with UVs

A mesh made in code has no UVs, and these belong to face corners, not vertices. Lift a decal a fraction of a millimetre,
or it fights with the surface beneath. Match the picture's proportions to the label's.
Keywords: decal, sticker, logo, UV map, unwrap, cylindrical mapping, bottle, jar, packaging, poster, alpha,
标签 贴纸 贴花 商标 包装 罐子 展开 纹理坐标
"""

import math

import bmesh
import bpy
import numpy as np

RADIUS, HEIGHT, LABEL_HEIGHT, ARC, STEPS = 0.033, 0.115, 0.07, math.radians(160), 32
scene = bpy.context.scene
work, mesh = bmesh.new(), bpy.data.meshes.new("Can")
bmesh.ops.create_cone(work, cap_ends=True, segments=96, radius1=RADIUS, radius2=RADIUS, depth=HEIGHT)
work.to_mesh(mesh)
work.free()
can = bpy.data.objects.new("Can", mesh)
scene.collection.objects.link(can)
can.location.z = HEIGHT / 2
mesh.shade_smooth()
mesh.set_sharp_from_angle(angle=math.radians(30))

uvs = [(step / STEPS, v) for step in range(STEPS + 1) for v in (0, 1)]
lifted = RADIUS + 0.0002
around = [((u - 0.5) * ARC, (v - 0.5) * LABEL_HEIGHT) for u, v in uvs]  # centred on -Y, reading left to right
points = [(lifted * math.sin(angle), -lifted * math.cos(angle), z) for angle, z in around]
mesh = bpy.data.meshes.new("Label")
mesh.from_pydata(points, [], [(i, i + 2, i + 3, i + 1) for i in range(0, 2 * STEPS, 2)])
mesh.uv_layers.new().data.foreach_set("uv", [value for loop in mesh.loops for value in uvs[loop.vertex_index]])
mesh.shade_smooth()
label = bpy.data.objects.new("Label", mesh)
scene.collection.objects.link(label)
label.parent = can

rows, columns = 256, round(256 * RADIUS * ARC / LABEL_HEIGHT)
y, x = np.mgrid[0:rows, 0:columns]
reach = np.hypot(x - columns / 2, y - rows / 2)[..., None] / rows
pixels = np.where((reach < 0.22) | (abs(reach - 0.3) < 0.015), (1, 0.75, 0.15, 1), (0.05, 0.3, 0.25, 1))
image = bpy.data.images.new("Label", columns, rows, alpha=True)  # or bpy.data.images.load(path)
image.pixels.foreach_set(pixels.astype(np.float32).ravel())
image.pack()
material = bpy.data.materials.new("Label")
material.use_nodes = True
mesh.materials.append(material)
shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
texture = material.node_tree.nodes.new("ShaderNodeTexImage")
texture.image, texture.extension = image, "EXTEND"
material.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
material.node_tree.links.new(texture.outputs["Alpha"], shader.inputs["Alpha"])
