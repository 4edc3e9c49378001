"""A tree with branches and leaves

A ball on a stick reads as a toy. Fork the branches several times, thinning as they go, and put all the leaves in one
mesh. For a forest, instance a few trees with the scatter recipe.
Keywords: plant, foliage, leaf, trunk, bark, bush, shrub, canopy, vegetation, garden, park, nature, recursive,
树 树木 树叶 树枝 树干 植物 灌木 花园 自然
"""

import math
import random

import bpy
from mathutils import Euler, Vector

chance = random.Random(4)  # another seed, another tree
wood = bpy.data.curves.new("Branches", "CURVE")
wood.dimensions, wood.bevel_depth, wood.use_fill_caps = "3D", 1, True  # so that each point's radius is in metres
corners = []


def jitter(reach: float) -> Vector:
    return Vector([chance.uniform(-reach, reach) for _ in range(3)])


def grow(start: Vector, direction: Vector, length: float, radius: float, forks: int) -> None:
    end = start + direction * length
    spline = wood.splines.new("POLY")
    spline.points.add(2)
    for index, place in enumerate((start, start.lerp(end, 0.5) + jitter(length / 25), end)):
        spline.points[index].co, spline.points[index].radius = (*place, 1), radius * (1 - 0.18 * index)
    for _ in range(45 if forks < 2 else 0):
        stalk, tilt = start.lerp(end, chance.uniform(0.3, 1)) + jitter(0.25), Euler(jitter(math.pi)).to_matrix()
        corners.extend(stalk + tilt @ Vector((x, y, 0)) for x, y in [(0, 0), (0.05, 0.07), (0, 0.17), (-0.05, 0.07)])
    for index in range(3 if forks else 0):
        spread = Euler((chance.uniform(0.4, 0.85), 0, math.tau * (index + chance.random() / 2) / 3)).to_matrix()
        heading = direction.to_track_quat("Z", "Y").to_matrix() @ spread @ Vector((0, 0, 1))
        grow(end, heading, length * chance.uniform(0.6, 0.8), radius * 0.6, forks - 1)


grow(Vector(), Vector((0, 0, 1)), length=2, radius=0.18, forks=4)
leaves = bpy.data.meshes.new("Leaves")
leaves.from_pydata(corners, [], [range(i, i + 4) for i in range(0, len(corners), 4)])
trunk, crown = bpy.data.objects.new("Tree", wood), bpy.data.objects.new("Leaves", leaves)
crown.parent = trunk
for obj, color in [(trunk, (0.09, 0.055, 0.03, 1)), (crown, (0.08, 0.22, 0.03, 1))]:
    bpy.context.scene.collection.objects.link(obj)
    material = bpy.data.materials.new(obj.data.name)
    material.use_nodes = True
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value, shader.inputs["Roughness"].default_value = color, 0.7
    obj.data.materials.append(material)
