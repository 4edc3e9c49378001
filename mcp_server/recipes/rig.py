"""Rig: an armature that bends a skinned mesh

Bones can be made only in Edit Mode, and references to them die on leaving it. Automatic weights fail on untidy
meshes, so compute them: one vertex group a bone, of the same name. Pose bones use quaternions unless told otherwise.
Keywords: rigging, skeleton, skinning, weight paint, joint, deform, character, arm, tail, tentacle, pose animation,
骨骼 骨架 绑定 蒙皮 权重 关节 姿势 角色
"""

import math

import bpy

BONES, LENGTH, RINGS, SIDES = 8, 0.6, 33, 16
scene = bpy.context.scene
rig = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))
scene.collection.objects.link(rig)
bpy.context.view_layer.objects.active = rig
bpy.ops.object.mode_set(mode="EDIT")
names, parent = [f"Bone {index + 1}" for index in range(BONES)], None
for index, name in enumerate(names):
    bone = rig.data.edit_bones.new(name)
    bone.head, bone.tail = (0, 0, LENGTH * index / BONES), (0, 0, LENGTH * (index + 1) / BONES)
    bone.parent, bone.use_connect = parent, parent is not None
    parent = bone
bpy.ops.object.mode_set(mode="OBJECT")

circle = [(math.cos(math.tau * i / SIDES), math.sin(math.tau * i / SIDES)) for i in range(SIDES)]
rings = [(0.05 * math.sqrt(1.002 - i / (RINGS - 1)), LENGTH * i / (RINGS - 1)) for i in range(RINGS)]
points = [(x * radius, y * radius, z) for radius, z in rings for x, y in circle]
edges = [(i, i - i % SIDES + (i + 1) % SIDES) for i in range(len(points) - SIDES)]
caps = [range(SIDES)[::-1], range(len(points) - SIDES, len(points))]
mesh = bpy.data.meshes.new("Tentacle")
mesh.from_pydata(points, [], [(a, b, b + SIDES, a + SIDES) for a, b in edges] + caps)
mesh.shade_smooth()
mesh.set_sharp_from_angle(angle=math.radians(60))
skin = bpy.data.objects.new("Tentacle", mesh)
scene.collection.objects.link(skin)
skin.parent = rig
skin.modifiers.new("Armature", "ARMATURE").object = rig
for index, name in enumerate(names):
    group = skin.vertex_groups.new(name=name)
    for vertex in mesh.vertices:
        along = min(max(vertex.co.z / LENGTH * BONES - 0.5, 0), BONES - 1)
        if (weight := 1 - abs(along - index)) > 0:  # fades into the next bone, and the two add up to 1
            group.add([vertex.index], weight, "REPLACE")

for name in names[1:]:
    pose = rig.pose.bones[name]
    pose.rotation_mode = "XYZ"  # a bone's own Y runs along it
    for frame, degrees in [(1, 14), (25, -14), (49, 14)]:
        pose.rotation_euler.z = math.radians(degrees)
        pose.keyframe_insert("rotation_euler", frame=frame)
