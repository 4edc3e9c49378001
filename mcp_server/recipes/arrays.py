"""Arrays: a straight fence and a spiral staircase

An Array modifier's relative offset is on by default and adds to the others. For a ring, the offset object must share
the origin and scale of the arrayed one, or the copies drift and grow.
Keywords: repeat, duplicate, copies, row, grid, radial, circular pattern, spokes, stairs, steps, pickets, columns,
阵列 重复 复制 环形 排列 楼梯 台阶 栅栏 围栏
"""

import math

import bmesh
import bpy
from mathutils import Matrix

scene = bpy.context.scene


def add_array(name: str, size: tuple, centre: tuple, count: int) -> tuple[bpy.types.Object, bpy.types.ArrayModifier]:
    work, mesh = bmesh.new(), bpy.data.meshes.new(name)
    bmesh.ops.create_cube(work, size=1, matrix=Matrix.LocRotScale(centre, None, size))  # the origin stays at 0
    work.to_mesh(mesh)
    work.free()
    obj = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(obj)
    array = obj.modifiers.new("Array", "ARRAY")
    array.count, array.use_relative_offset = count, False
    obj.modifiers.new("Bevel", "BEVEL").width = 0.005
    return obj, array


for name, size, centre, count, step in [
    ("Pickets", (0.09, 0.02, 1.1), (1.5, 0, 0.55), 14, (0.15, 0, 0)),
    ("Rails", (2.1, 0.04, 0.07), (2.475, 0.03, 0.3), 2, (0, 0, 0.55)),
]:
    _, array = add_array(name, size, centre, count)
    array.use_constant_offset, array.constant_offset_displace = True, step

STEPS, RISE = 14, 0.18  # with no rise, a flat ring
stairs, array = add_array("Stairs", (1, 0.5, RISE), (0.5, 0, RISE / 2), STEPS)
for vertex in stairs.data.vertices:
    vertex.co.y *= 0.3 + 0.7 * vertex.co.x  # a wedge, narrow at the axis
turn = bpy.data.objects.new("Stair turn", None)
scene.collection.objects.link(turn)
turn.parent, turn.location.z, turn.rotation_euler.z = stairs, RISE, math.tau / STEPS
array.use_object_offset, array.offset_object = True, turn
