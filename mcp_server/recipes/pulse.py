"""A soft body that pulses to a steady beat as it drifts

A soft body has no muscles. Squeeze its goal with a shape key, hold the top firmly to that goal and the trailing parts
loosely, and they follow late, as if through water. Switch its gravity off, since it floats.
Role: motion
Keywords: softbody, pulsate, swim, contract, throb, rhythm, jelly, 软体 脉动 收缩 游动 漂浮 律动
"""

import math

import bpy
from mathutils import Vector

PERIOD = 1.5  # 0.8 to 3: seconds for one beat
SQUEEZE = 0.3  # 0.1 to 0.45: how far the rim closes, as a share of its width
DRIFT = 0.6  # 0 to 1: how far it travels in the clip, as a share of its height

scene = bpy.context.scene
if (body := next((obj for obj in scene.objects if obj.get("role") == "subject"), None)) is None:
    bpy.ops.mesh.primitive_uv_sphere_add(segments=24, ring_count=12, radius=0.25, location=(0, 0, 1))
    body = bpy.context.object
    body.name, body["role"] = "Jelly", "subject"
points = [vertex.co.copy() for vertex in body.data.vertices]
top, height = max(p.z for p in points), max(p.z for p in points) - min(p.z for p in points)
bell = top - max(points, key=lambda p: p.xy.length).z or height  # it ends where the body is widest

body.shape_key_add(name="Basis")
squeeze, goal = body.shape_key_add(name="Squeeze", from_mix=False), body.vertex_groups.new(name="Goal")
for index, (point, moved) in enumerate(zip(points, squeeze.data, strict=True)):
    depth, trail = min(1, (top - point.z) / bell), max(0, top - bell - point.z) / height
    narrow = 1 - SQUEEZE * depth * math.cos(7 * trail) * (1 - trail)  # the tentacles billow as the rim closes
    moved.co = (point.x * narrow, point.y * narrow, point.z + 0.5 * SQUEEZE * bell * (1 - depth))
    goal.add([index], 0.98 - 0.55 * min(1, 1.5 * trail), "REPLACE")

start, frames = body.location.copy(), scene.frame_end - scene.frame_start
for step in range(frames + 1):
    beat, t = math.tau * step / scene.render.fps / PERIOD, step / max(frames, 96)
    squeeze.value = 0.5 - 0.5 * math.cos(beat + 0.5 * (1 - math.cos(beat)))  # closes fast, opens slowly
    surge = 0.02 * (1 - math.cos(beat))
    body.location = start + height * Vector((DRIFT * (t - 0.5), 0, 0.15 * DRIFT * t + surge))
    body.rotation_euler.y = 0.15 * DRIFT + 0.05 * math.sin(beat / 3)
    for owner, path in [(squeeze, "value"), (body, "location"), (body, "rotation_euler")]:
        owner.keyframe_insert(path, frame=scene.frame_start + step)

modifier = body.modifiers.new("Soft body", "SOFT_BODY")
soft = modifier.settings
soft.vertex_group_goal, soft.goal_default, soft.goal_spring, soft.goal_friction = goal.name, 1, 0.9, 8
soft.mass, soft.friction, soft.pull, soft.push = 0.3, 2, 0.3, 0.1
soft.effector_weights.gravity = soft.effector_weights.all = 0
soft.collision_collection = bpy.data.collections.new("No colliders")  # testing against a terrain is very slow
modifier.point_cache.frame_start, modifier.point_cache.frame_end = scene.frame_start, scene.frame_end
scene.frame_set(scene.frame_start)
