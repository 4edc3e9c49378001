"""A rigid body that rolls across the floor without slipping

A body turns about its origin, so move that to its axis. It has no starting speed: lead it by keys for three frames,
turning by distance over radius, and let go. A faceted hull bumps to a halt; the cylinder shape rolls true.
Role: motion
Keywords: roll, barrel, can, wheel, cylinder, momentum, 滚动 滚过 翻滚 圆柱
"""

import math

import bpy
from mathutils import Matrix, Vector

SPEED = 0.2  # 0.05 to 1: metres a second; less if it would leave the view or the surface
HEADING = -25.0  # -180 to 180: degrees; 0 is to the right, -90 towards the camera
SLOWING = 0.05  # 0 to 0.3: the share of its speed that it loses each second

scene, fps = bpy.context.scene, bpy.context.scene.render.fps
found = {obj.get("role"): obj for obj in scene.objects if obj.type == "MESH"}
if (ground := found.get("ground")) is None:
    bpy.ops.mesh.primitive_plane_add(size=6)
    ground = bpy.context.object
    ground.name, ground["role"] = "Floor", "ground"
if (body := found.get("subject")) is None:
    bpy.ops.mesh.primitive_cylinder_add(vertices=48, radius=0.04, depth=0.15)
    body = bpy.context.object
    body.name, body["role"] = "Can", "subject"
bpy.context.view_layer.update()
body.data.transform(Matrix.Translation(-(Vector(body.bound_box[0]) + Vector(body.bound_box[6])) / 2))
radius, is_round = body.dimensions.y / 2, abs(body.dimensions.x - body.dimensions.y) < 0.05 * body.dimensions.y

if scene.rigidbody_world is None:
    bpy.ops.rigidbody.world_add()
world = scene.rigidbody_world
world.substeps_per_frame, world.solver_iterations = 300, 20  # with long steps, a rolling cylinder speeds up
world.point_cache.frame_start, world.point_cache.frame_end = scene.frame_start, scene.frame_end
is_slab = 0 < ground.dimensions.z < 0.2
for obj, kind, shape in [
    (ground, "PASSIVE", "BOX" if is_slab else "MESH"),
    (body, "ACTIVE", "CYLINDER" if is_round else "CONVEX_HULL"),
]:
    with bpy.context.temp_override(object=obj, active_object=obj):
        bpy.ops.rigidbody.object_add(type=kind)
    rigid = obj.rigid_body
    rigid.collision_shape, rigid.friction, rigid.use_margin, rigid.collision_margin = shape, 1, True, 0.0005
rigid.mass, rigid.linear_damping, rigid.angular_damping = 0.4, SLOWING, SLOWING

way = Vector((math.cos(math.radians(HEADING)), math.sin(math.radians(HEADING)), 0))
seconds = (scene.frame_end - scene.frame_start) / fps
span = min(SPEED * seconds, 0.62 * scene.camera.location.xy.length if scene.camera else 3)
into = ground.matrix_world.inverted()
while span > 0.05 and not all(
    ground.ray_cast(into @ (way * span * end + Vector((0, 0, 50))), (0, 0, -1))[0] for end in (-0.7, 0.7)
):
    span *= 0.9
start = ground.matrix_world @ ground.ray_cast(into @ (Vector((0, 0, 50)) - way * span * 0.45), (0, 0, -1))[1]
for step in range(4):
    travelled = span / seconds * step / fps
    body.location = start + way * travelled + Vector((0, 0, radius))
    lying = Matrix.Rotation(math.radians(HEADING), 3, "Z") @ Matrix.Rotation(math.pi / 2, 3, "X")
    body.rotation_euler = (lying @ Matrix.Rotation(-travelled / radius, 3, "Z")).to_euler("XYZ", body.rotation_euler)
    rigid.kinematic = step < 3
    for owner, path in [(body, "location"), (body, "rotation_euler"), (rigid, "kinematic")]:
        owner.keyframe_insert(path, frame=scene.frame_start + step)
scene.frame_set(scene.frame_start)
