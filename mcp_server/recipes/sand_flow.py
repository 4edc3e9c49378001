"""Sand that streams down from the crest of a dune

Particles bounce and race unless the ground absorbs the impact and damping holds them to a steady speed. Single grains
are too small to see: release them in tongues, and draw each as a thin thread along its path.
Role: motion
Keywords: granular, grains, slide, avalanche, trickle, slope, silk, 流沙 沙子 沙粒 滑落 颗粒
"""

import math
import random

import bpy
from mathutils import Vector

GRAINS = 3000  # 500 to 4000: threads released each second
WIDTH = 7.0  # 1 to 9: metres of the ridge that give way
SPEED = 0.9  # 0.4 to 1.6: metres a second, roughly
SAND = (0.98, 0.62, 0.28)  # colour: of the moving sand, best a little paler than the ground

scene, chance = bpy.context.scene, random.Random(8)
if (ground := next((obj for obj in scene.objects if obj.get("role") == "ground"), None)) is None:
    ground = bpy.data.objects.new("Dune", bpy.data.meshes.new("Dune"))
    section = [(-9, 0), (-5, 0), (0, 3), (9, 0)]
    faces = [(i, i + 1, i + 3, i + 2) for i in (0, 2, 4)]
    ground.data.from_pydata([(x, y, z) for y, z in section for x in (-7, 7)], [], faces)
    scene.collection.objects.link(ground)
    ground["role"] = "ground"
bpy.context.view_layer.update()


def on_ground(x: float, y: float) -> Vector:
    return ground.matrix_world @ ground.ray_cast(ground.matrix_world.inverted() @ Vector((x, y, 50)), (0, 0, -1))[1]


corners = []
for _ in range(round(9 * WIDTH)):
    x, half = chance.uniform(-WIDTH / 2, WIDTH / 2), chance.uniform(0.04, 0.2)
    ends = [max((on_ground(at, y / 25) for y in range(-50, 51)), key=lambda p: p.z) for at in (x - half, x + half)]
    tongue = [(ends[0].x, ends[0].y - 0.05), (x, ends[0].y / 2 + ends[1].y / 2 - 0.3), (ends[1].x, ends[1].y - 0.05)]
    corners += [on_ground(*corner) + Vector((0, 0, 0.02)) for corner in tongue]  # just down the near side
mesh = bpy.data.meshes.new("Sand")
mesh.from_pydata(corners, [], [range(i, i + 3) for i in range(0, len(corners), 3)])
source = bpy.data.objects.new("Sand", mesh)
scene.collection.objects.link(source)
source.show_instancer_for_render = source.show_instancer_for_viewport = False
ground.modifiers.new("Collision", "COLLISION")
ground.collision.damping_factor, ground.collision.friction_factor = 1, 0

thread = bpy.data.meshes.new("Sand grain")  # flat, so that it is lit like the slope; it travels along its Y
thread.from_pydata([(0, 0, 0), (-1.1, -12, 0), (0, -32, 0), (1.1, -12, 0)], [], [(0, 1, 2, 3)])
material = bpy.data.materials.new("Sand")
material.diffuse_color, material.roughness = (*SAND, 1), 0.6
for each in (thread, mesh):
    each.materials.append(material)
grain = bpy.data.objects.new("Sand grain", thread)  # in no collection, so that only its instances show
source.visible_shadow = grain.visible_shadow = False  # shadows would turn silk into gravel

system = source.modifiers.new("Sand", "PARTICLE_SYSTEM").particle_system
system.name, sand, fps = "Sand", system.settings, scene.render.fps
sand.frame_start, sand.frame_end = scene.frame_start, scene.frame_end  # any earlier, and it falls through the ground
sand.count, sand.distribution = round(GRAINS * (sand.frame_end - sand.frame_start) / fps), "RAND"
sand.lifetime, sand.lifetime_random = math.ceil(3.5 * fps), 0.7  # the tongues thin out as they go
sand.normal_factor, sand.object_align_factor, sand.timestep = 0, (0, -0.3, -0.18), 1 / fps
sand.damping = 4 / SPEED / fps  # balances gravity along a slope of 32 degrees
sand.render_type, sand.instance_object, sand.particle_size, sand.size_random = "OBJECT", grain, 0.006, 0.5
sand.use_size_deflect, sand.use_rotations, sand.rotation_mode, sand.effector_weights.all = True, True, "VEL", 0
system.point_cache.frame_start, system.point_cache.frame_end = scene.frame_start, scene.frame_end
