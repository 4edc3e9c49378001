"""Studio lighting: three soft lights and a seamless backdrop

A flat floor shows a horizon, so curve it up into a wall. Light falls with distance squared: scale watts to match.
Keywords: product shot, three-point, key, fill, rim, softbox, area light, cyclorama, infinity cove, sweep, background,
影棚 摄影棚 布光 灯光 三点照明 柔光箱 无缝背景 产品渲染
"""

import math

import bpy
from mathutils import Vector

SIZE = 0.3  # of the subject, which stands at the origin
scene = bpy.context.scene
target = Vector((0, 0, SIZE / 2))


def add(name: str, data: bpy.types.ID, location: Vector) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    obj.location = location
    return obj


bend = [(3 + 3 * math.sin(i * math.pi / 32), 3 - 3 * math.cos(i * math.pi / 32)) for i in range(17)]
profile = [(-10, 0), (2.9, 0), *bend, (6, 3.1), (6, 10)]
points = [(x * SIZE, y * SIZE, z * SIZE) for y, z in profile for x in (-12, 12)]
mesh = bpy.data.meshes.new("Backdrop")
mesh.from_pydata(points, [], [(i, i + 1, i + 3, i + 2) for i in range(0, len(points) - 2, 2)])
mesh.shade_smooth()
add("Backdrop", mesh, Vector())
paper = bpy.data.materials.new("Backdrop paper")
paper.use_nodes = True
shader = next(node for node in paper.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Base Color"].default_value = (0.3, 0.3, 0.3, 1)
shader.inputs["Roughness"].default_value = 0.9
mesh.materials.append(paper)

for name, direction, brightness in [("Key", (-3, -3, 3), 10), ("Fill", (4, -3, 1.5), 2), ("Rim", (2, 3, 4), 5)]:
    offset = Vector(direction) * SIZE
    light = bpy.data.lights.new(name, "AREA")
    light.size, light.energy = 2.5 * SIZE, brightness * offset.length_squared  # larger is softer
    add(name, light, target + offset).rotation_euler = offset.to_track_quat("Z", "Y").to_euler()

offset = Vector((0, -6, 1.5)) * SIZE
scene.camera = add("Camera", bpy.data.cameras.new("Camera"), target + offset)
scene.camera.rotation_euler = offset.to_track_quat("Z", "Y").to_euler()
scene.camera.data.lens, scene.camera.data.clip_start = 70, SIZE / 10
