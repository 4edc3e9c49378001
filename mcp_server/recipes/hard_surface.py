"""Hard surface: a rounded housing with holes and bevelled edges

Razor edges catch no light and look fake. Size the mesh and not the object, or bevels come out uneven. Bevel after
the booleans, and harden the normals so that flat faces stay flat.
Keywords: chamfer, fillet, rounded box, corner, boolean, drill, vent, machine part, device, plastic, smooth shading,
硬表面 倒角 圆角 外壳 机械 零件 打孔 布尔 塑料 平滑着色
"""

import bmesh
import bpy
from mathutils import Matrix

WIDTH, DEPTH, HEIGHT, CORNER = 0.16, 0.1, 0.04, 0.018
scene = bpy.context.scene


def add(name: str, work: bmesh.types.BMesh) -> bpy.types.Object:
    mesh = bpy.data.meshes.new(name)
    work.to_mesh(mesh)
    work.free()
    mesh.shade_smooth()
    obj = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(obj)
    return obj


work = bmesh.new()
bmesh.ops.create_cube(work, size=1, matrix=Matrix.LocRotScale((0, 0, HEIGHT / 2), None, (WIDTH, DEPTH, HEIGHT)))
uprights = [edge for edge in work.edges if edge.verts[0].co.z != edge.verts[1].co.z]
bmesh.ops.bevel(work, geom=uprights, offset=CORNER, segments=10, profile=0.5, affect="EDGES")
housing = add("Housing", work)

work = bmesh.new()
socket = Matrix.Translation((0.038, 0, HEIGHT))
bmesh.ops.create_cone(work, cap_ends=True, segments=48, radius1=0.026, radius2=0.026, depth=0.02, matrix=socket)
for index in range(5):
    slot = Matrix.LocRotScale((-0.058 + index * 0.012, 0, HEIGHT), None, (0.005, 0.06, 0.02))
    bmesh.ops.create_cube(work, size=1, matrix=slot)
cutter = add("Housing cutter", work)
cutter.parent, cutter.hide_render, cutter.display_type = housing, True, "WIRE"  # the holes move with the part
housing.modifiers.new("Holes", "BOOLEAN").object = cutter
bevel = housing.modifiers.new("Bevel", "BEVEL")
bevel.width, bevel.segments, bevel.limit_method, bevel.harden_normals = 0.0012, 3, "ANGLE", True
bevel.use_clamp_overlap = False  # or one sliver left by a boolean shrinks every bevel to nothing

plastic = bpy.data.materials.new("Orange plastic")
plastic.use_nodes = True
shader = next(node for node in plastic.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Base Color"].default_value, shader.inputs["Roughness"].default_value = (0.7, 0.16, 0.02, 1), 0.35
housing.data.materials.append(plastic)
