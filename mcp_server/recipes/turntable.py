"""Turntable: a seamless loop at constant speed

Keys ease in and out unless made linear. Key 360 degrees one frame PAST the end, or the loop shows a pose twice.
Keywords: spin, rotate, rotation, revolve, orbit, 360, looping animation, keyframe, interpolation, fcurve,
转台 转盘 旋转 匀速 无缝循环 环绕 动画 关键帧 线性插值
"""

import math

import bmesh
import bpy

SECONDS, FPS = 5, 24
scene = bpy.context.scene
scene.render.fps, scene.render.fps_base = FPS, 1
scene.frame_start, scene.frame_end = 1, SECONDS * FPS

pivot = bpy.data.objects.new("Turntable", None)
scene.collection.objects.link(pivot)
for frame, angle in [(scene.frame_start, 0), (scene.frame_end + 1, math.tau)]:
    pivot.rotation_euler.z = angle
    pivot.keyframe_insert("rotation_euler", index=2, frame=frame)

action = pivot.animation_data.action
holder = action if hasattr(action, "fcurves") else action.layers[0].strips[0].channelbags[0]  # Blender 4, or 5
for curve in holder.fcurves:
    curve.extrapolation = "LINEAR"  # keeps motion blur even across the seam
    for key in curve.keyframe_points:
        key.interpolation = "LINEAR"
scene.frame_set(scene.frame_start)

# Parent the subject's top-level objects to the pivot. To orbit a still subject, parent the camera instead.
work, mesh = bmesh.new(), bpy.data.meshes.new("Subject")
bmesh.ops.create_cube(work, size=0.2)
work.to_mesh(mesh)
work.free()
subject = bpy.data.objects.new("Subject", mesh)
scene.collection.objects.link(subject)
subject.location.z, subject.parent = 0.1, pivot
