"""Leaves that spin down and settle on a pile

A leaf falls like a stone unless damping stands in for the air. A rigid body has no starting spin, so key a turn for
two frames and let go. Drop it no higher than it can fall in the time, and use a box shape: a thin hull shivers.
Role: motion
Keywords: autumn, flutter, drift down, litter, petals, 落叶 飘落 落叶堆 凋零
"""

import math
import random

import bpy
from mathutils import Euler, Matrix, Vector

COUNT = 60  # 5 to 90: leaves that fall
SPEED = 1.0  # 0.8 to 2: metres a second
SPIN = 6.0  # 2 to 10: radians a second
RADIUS = 1.1  # 0.6 to 2: metres, of the patch that they land on
PILE = True  # flag: a bed of leaves lies there already

scene, chance = bpy.context.scene, random.Random(7)
found = {obj.get("role"): obj for obj in scene.objects if obj.type == "MESH"}
if (ground := found.get("ground")) is None:
    bpy.ops.mesh.primitive_plane_add(size=12)
    ground = bpy.context.object
    ground.name, ground["role"] = "Ground", "ground"
bpy.context.view_layer.update()


def add(name: str, mesh: bpy.types.Mesh) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, mesh)
    scene.collection.objects.link(obj)
    return obj


def make_body(obj: bpy.types.Object, kind: str, shape: str) -> bpy.types.RigidBodyObject:
    with bpy.context.temp_override(object=obj, active_object=obj):
        bpy.ops.rigidbody.object_add(type=kind)
    body = obj.rigid_body
    body.collision_shape, body.friction, body.use_margin, body.collision_margin = shape, 1, True, 0.001
    return body


def somewhere(reach: float) -> Vector:
    turn, out = chance.uniform(0, math.tau), reach * math.sqrt(chance.random())
    start = ground.matrix_world.inverted() @ Vector((out * math.cos(turn), out * math.sin(turn), 50))
    return ground.matrix_world @ ground.ray_cast(start, (0, 0, -1))[1]


leaf = found.get("subject")
if leaf is None or leaf.dimensions.z > 0.04:  # the subject is something else
    leaf = add("Leaf", bpy.data.meshes.new("Leaf"))
    outline = [(0, -0.08, 0), (0, 0.1, 0), (0.05, 0.02, 0.008), (0.04, -0.04, 0.008)]
    leaf.data.from_pydata(outline + [(-x, y, z) for x, y, z in outline[2:]], [], [(0, 3, 2, 1), (0, 1, 4, 5)])
    leaf.data.materials.append(material := bpy.data.materials.new("Dry leaf"))
    material.diffuse_color, material.roughness = (0.8, 0.36, 0.03, 1), 0.8
half = max(vertex.co.z for vertex in leaf.data.vertices) / 2
leaf.data.transform(Matrix.Translation((0, 0, -half)))  # a box shape is centred on the origin
if scene.rigidbody_world is None:
    bpy.ops.rigidbody.world_add()
world = scene.rigidbody_world
world.substeps_per_frame, world.solver_iterations = max(80, world.substeps_per_frame), 20
world.point_cache.frame_start, world.point_cache.frame_end = scene.frame_start, scene.frame_end
make_body(ground, "PASSIVE", "MESH")
if PILE:  # each face of this mesh carries one leaf, and it is flat enough for the others to lie on
    corners = []
    for _ in range(round(380 * RADIUS**2)):
        at = somewhere(RADIUS * chance.uniform(0.7, 1.45)) + Vector((0, 0, half + chance.uniform(0, 0.003)))
        turn = Euler((0, 0, chance.uniform(0, math.tau))).to_matrix()
        corners += [at + turn @ Vector(corner) for corner in [(0.001, 0, 0), (0, 0.001, 0), (-0.001, -0.001, 0)]]
    pile = add("Leaf pile", bpy.data.meshes.new("Leaf pile"))
    pile.data.from_pydata(corners, [], [range(i, i + 3) for i in range(0, len(corners), 3)])
    pile.instance_type, add("Fallen leaf", leaf.data).parent = "FACES", pile
    pile.show_instancer_for_render = False

fps = scene.render.fps
highest = max(0.2, SPEED * ((scene.frame_end - scene.frame_start) / fps - 2.2))  # leaves time to settle and lie still
for index in range(COUNT):
    obj = add("Leaf", leaf.data) if index else leaf
    drop = 0.1 + highest * (1 - 0.7 * index / COUNT)
    obj.location = somewhere(RADIUS) + Vector((0, 0, drop))
    obj.rotation_euler = (chance.uniform(-0.7, 0.7), chance.uniform(-0.7, 0.7), chance.uniform(0, math.tau))
    body = make_body(obj, "ACTIVE", "BOX")
    body.mass, body.linear_damping, body.angular_damping = 0.01, 1 - math.exp(-9.81 / SPEED), 0.2
    body.use_deactivation, body.deactivate_linear_velocity, body.deactivate_angular_velocity = True, 0.1, 1
    axis = Vector((chance.uniform(-0.5, 0.5), chance.uniform(-0.5, 0.5), chance.choice((-1, 1))))
    for step in range(3):
        body.kinematic = step < 2
        for owner, path in [(obj, "rotation_euler"), (body, "kinematic")]:
            owner.keyframe_insert(path, frame=scene.frame_start + step)
        obj.rotation_euler.rotate(Matrix.Rotation(SPIN / fps, 3, axis))
    for delay, damping in [(0.3, 0.2), (0.5, 0.9999)]:  # once it is down, the litter drags on it
        body.angular_damping = damping
        body.keyframe_insert("angular_damping", frame=scene.frame_start + fps * (drop / SPEED + delay))
scene.frame_set(scene.frame_start)
