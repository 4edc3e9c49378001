"""Shape keys: morphing a mesh over time

The first key is the rest shape, so add it before any other. Move the points of the key, not those of the mesh.
Keywords: blend shape, morph target, squash and stretch, deform, inflate, breathe, expression, keyframe animation,
形态键 形状键 变形动画 挤压 拉伸 表情 膨胀
"""

import bmesh
import bpy
from mathutils import Matrix

RADIUS, SQUASH = 0.1, 0.55
scene = bpy.context.scene
scene.frame_start, scene.frame_end = 1, 24
work, mesh = bmesh.new(), bpy.data.meshes.new("Ball")
bmesh.ops.create_uvsphere(work, u_segments=48, v_segments=24, radius=RADIUS, matrix=Matrix.Translation((0, 0, RADIUS)))
work.to_mesh(mesh)
work.free()
mesh.shade_smooth()
ball = bpy.data.objects.new("Ball", mesh)
scene.collection.objects.link(ball)

ball.shape_key_add(name="Basis")
squash = ball.shape_key_add(name="Squash", from_mix=False)
widen = SQUASH**-0.5  # keeps the volume
for point in squash.data:
    point.co = (point.co.x * widen, point.co.y * widen, point.co.z * SQUASH)
for frame, value in [(1, 0), (13, 1), (25, 0)]:  # back at rest one frame past the end, so that it loops
    squash.value = value
    squash.keyframe_insert("value", frame=frame)
