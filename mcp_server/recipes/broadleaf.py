"""A broadleaf with a full crown, in one mesh that wind can bend

Wood and foliage in separate objects part company when they bend. Give each leaf its own shade, and let light through
it, or the crown is a dark lump.
Role: object
Keywords: hero tree, deciduous, oak, maple, autumn, 阔叶 大树 橡树 枫树 秋叶
"""

import math
import random

import bpy
from mathutils import Euler, Vector

HEIGHT = 7.0  # 3 to 14: metres
SPREAD = 0.7  # 0.4 to 0.9: radians by which the branches fork
DENSITY = 45  # 10 to 80: leaves on each twig
LEAVES = (0.1, 0.3, 0.04)  # colour: of most of the foliage
ACCENT = (0.3, 0.45, 0.06)  # colour: of the rest of the foliage
BARK = (0.1, 0.065, 0.04)  # colour: of trunk and branches
SEED = 4  # 0 to 99: another number, another shape

chance = random.Random(SEED)
corners, wood, foliage = [], [], []


def jitter(reach: float) -> Vector:
    return Vector([chance.uniform(-reach, reach) for _ in range(3)])


def grow(start: Vector, direction: Vector, length: float, radius: float, forks: int) -> None:
    end, frame, first = start + direction * length, direction.to_track_quat("Z", "Y").to_matrix(), len(corners)
    for t, girth in [(0, 1.5 if forks == 4 else 1), (0.15, 1), (0.55, 0.85), (1.03, 0.68)]:
        centre = start.lerp(end, t) + jitter(length / 12 * t * (1 - t))
        ring = [Vector((math.cos(math.tau * i / 7), math.sin(math.tau * i / 7), 0)) for i in range(7)]
        corners.extend(centre + frame @ each * radius * girth for each in ring)
    pairs = [(first + index, first + index - index % 7 + (index + 1) % 7) for index in range(21)]
    wood.extend((a, b, b + 7, a + 7) for a, b in pairs)
    for _ in range(DENSITY if forks < 2 else 0):
        stalk, tilt = start.lerp(end, chance.uniform(0.2, 1.1)) + jitter(0.38), Euler(jitter(1.3)).to_matrix()
        foliage.append(range(len(corners), len(corners) + 4))
        corners.extend(stalk + tilt @ Vector((x, y, 0)) for x, y in [(0, 0), (0.07, 0.09), (0, 0.22), (-0.07, 0.09)])
    for index in range(4 if forks > 2 else 3 if forks else 0):  # the fourth carries straight on
        fork = SPREAD * chance.uniform(0.8, 1.3) if index < 3 else 0.1
        turn = Euler((fork, 0, math.tau * (index + chance.random() / 2) / 3)).to_matrix()
        grow(end, frame @ turn @ Vector((0, 0, 1)), length * chance.uniform(0.65, 0.85), radius * 0.58, forks - 1)


grow(Vector(), Vector((0, 0, 1)), length=1.9, radius=0.22, forks=4)
scale = HEIGHT / max(corner.z for corner in corners)
mesh = bpy.data.meshes.new("Broadleaf tree")
mesh.from_pydata([corner * scale for corner in corners], [], wood + foliage)
mesh.polygons.foreach_set("material_index", [0] * len(wood) + [1] * len(foliage))
mesh.shade_smooth()
for name, colors, through in [("Bark", (BARK, BARK), 0), ("Foliage", (LEAVES, ACCENT), 0.35)]:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    nodes.remove(next(node for node in nodes if node.type == "BSDF_PRINCIPLED"))
    ramp, mix = nodes.new("ShaderNodeValToRGB"), nodes.new("ShaderNodeMixShader")
    for stop, color in zip(ramp.color_ramp.elements, colors, strict=True):
        stop.color = (*color, 1)
    link(nodes.new("ShaderNodeNewGeometry").outputs["Random Per Island"], ramp.inputs[0])
    mix.inputs[0].default_value = through
    for socket, kind in zip(mix.inputs[1:], ("ShaderNodeBsdfDiffuse", "ShaderNodeBsdfTranslucent"), strict=True):
        side = nodes.new(kind)
        link(ramp.outputs["Color"], side.inputs["Color"])
        link(side.outputs[0], socket)
    link(mix.outputs[0], next(node for node in nodes if node.type == "OUTPUT_MATERIAL").inputs["Surface"])
    mesh.materials.append(material)
tree = bpy.data.objects.new("Broadleaf tree", mesh)
bpy.context.scene.collection.objects.link(tree)
tree["role"] = "subject"
