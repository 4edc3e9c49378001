"""Rigid bodies: blocks that fall and settle

Bodies must not overlap at the start, and each origin must be at its centre. Bake, or jumping to a frame shows the
starting pose. Read the result from matrix_world: location never changes.
Keywords: physics, simulation, gravity, drop, collide, collision, bounce, dominoes, pile, stack, topple, mass, friction,
刚体 物理 模拟 重力 碰撞 掉落 下落 堆叠 多米诺 烘焙
"""

import random

import bmesh
import bpy
from mathutils import Matrix

scene = bpy.context.scene
scene.frame_start, scene.frame_end = 1, 72
if scene.rigidbody_world is None:
    bpy.ops.rigidbody.world_add()
world = scene.rigidbody_world
world.substeps_per_frame, world.solver_iterations = 20, 20  # small, fast things pass through each other with fewer
world.point_cache.frame_start, world.point_cache.frame_end = scene.frame_start, scene.frame_end


def add_body(name: str, size: tuple, location: tuple, kind: str) -> bpy.types.Object:
    work, mesh = bmesh.new(), bpy.data.meshes.new(name)
    bmesh.ops.create_cube(work, size=1, matrix=Matrix.Diagonal((*size, 1)))
    work.to_mesh(mesh)
    work.free()
    obj = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(obj)
    obj.location = location
    with bpy.context.temp_override(object=obj, active_object=obj):
        bpy.ops.rigidbody.object_add(type=kind)
    body = obj.rigid_body
    body.collision_shape = "BOX"  # CONVEX_HULL for other solids, MESH for a bowl that stands still
    body.mass, body.friction, body.restitution = 600 * size[0] * size[1] * size[2], 0.8, 0.2  # wood: 600 kg/m3
    body.use_margin, body.collision_margin = True, 0.001  # the default is 4 cm
    return obj


add_body("Floor", (3, 3, 0.1), (0, 0, -0.05), "PASSIVE")
chance = random.Random(1)
for index in range(10):
    location = (chance.uniform(-0.1, 0.1), chance.uniform(-0.1, 0.1), 0.2 + 0.27 * index)
    block = add_body("Block", (0.15, 0.15, 0.15), location, "ACTIVE")
    block.rotation_euler = [chance.uniform(-1, 1) for _ in range(3)]

with bpy.context.temp_override(point_cache=world.point_cache):
    bpy.ops.ptcache.free_bake()  # an earlier bake would hide any change
    bpy.ops.ptcache.bake(bake=True)
