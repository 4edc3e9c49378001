"""Rain in slanting streaks that end at the ground

Round drops do not show: draw each as the streak that a shutter sees, turned along its velocity. Rain only where the
camera looks, and start just early enough that the air is full at the first frame.
Role: motion
Keywords: rainstorm, downpour, drizzle, shower, storm, raindrops, weather, 雨 下雨 暴雨 雨滴 雨丝
"""

import math

import bmesh
import bpy
from mathutils import Matrix, Vector

DROPS = 4500  # 500 to 9000: each second
SLANT = 0.4  # -0.7 to 0.7: sideways speed as a share of the falling speed; positive is to the right
STREAK = 0.5  # 0.15 to 0.9: metres, the length of a drop's streak

SPEED = 8
scene = bpy.context.scene
if (ground := next((obj for obj in scene.objects if obj.get("role") == "ground"), None)) is None:
    bpy.ops.mesh.primitive_plane_add(size=60)
    ground = bpy.context.object
    ground.name, ground["role"] = "Ground", "ground"
ground.modifiers.new("Collision", "COLLISION")
ground.collision.use_particle_kill = True
eye = scene.camera.location if scene.camera else Vector((0, -8, 1.7))
reach = max(4, eye.xy.length)

work, streak = bmesh.new(), bpy.data.meshes.new("Raindrop")
shape = Matrix.Diagonal((0.0005 * reach, STREAK / 2, 0.0005 * reach, 1))  # a particle flies along its object's Y
bmesh.ops.create_icosphere(work, subdivisions=1, radius=1, matrix=Matrix.Translation((0, -STREAK / 2, 0)) @ shape)
work.to_mesh(streak)
work.free()
material = bpy.data.materials.new("Rain")
material.use_nodes, material.cycles.emission_sampling = True, "NONE"
shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
for name, value in {"Alpha": 0.35, "Emission Color": (0.75, 0.85, 1, 1), "Emission Strength": 0.5}.items():
    shader.inputs[name].default_value = value  # refraction would be slow, and invisible at this size
streak.materials.append(material)
drop = bpy.data.objects.new("Raindrop", streak)  # in no collection, so that only its instances show

height, half = eye.z + 0.7 * reach, 0.75 * reach
mesh = bpy.data.meshes.new("Rain")
mesh.from_pydata([(-half, -half, 0), (half, -half, 0), (half, half, 0), (-half, half, 0)], [], [(0, 1, 2, 3)])
mesh.materials.append(material)
cloud = bpy.data.objects.new("Rain", mesh)
scene.collection.objects.link(cloud)
cloud.location = (0.2 * eye.x - 0.55 * SLANT * height, 0.2 * eye.y, height)  # upwind
cloud.show_instancer_for_render = cloud.show_instancer_for_viewport = False
system = cloud.modifiers.new("Rain", "PARTICLE_SYSTEM").particle_system
system.name, rain, fps = "Rain", system.settings, scene.render.fps
head_start = int(fps * (math.sqrt(SPEED**2 + 2 * 9.81 * (height - 1)) - SPEED) / 9.81) - 1  # nothing collides in it
rain.frame_start, rain.frame_end, rain.lifetime = scene.frame_start - head_start, scene.frame_end, fps * height / SPEED
rain.count, rain.distribution = round(DROPS * (rain.frame_end - rain.frame_start) / fps), "RAND"
rain.normal_factor, rain.object_align_factor, rain.factor_random = 0, (SLANT * SPEED, 0, -SPEED), 0.2
rain.render_type, rain.instance_object, rain.particle_size, rain.size_random = "OBJECT", drop, 1, 0.5
rain.use_rotations, rain.rotation_mode, rain.use_dynamic_rotation = True, "VEL", False
rain.effector_weights.all = 0  # deaf to the force fields of other effects
system.point_cache.frame_start, system.point_cache.frame_end = scene.frame_start, scene.frame_end
scene.cycles.transparent_max_bounces = 128  # layers past the limit render black
