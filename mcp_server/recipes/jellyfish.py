"""A translucent, glowing jellyfish with tentacles and frilled arms

Refraction is slow and turns a thin bell dark. Mix emission with transparency instead, denser where the surface turns
away. Keep it one mesh with enough rows along each tentacle for a soft body to bend.
Role: object
Keywords: medusa, bioluminescence, sea creature, marine animal, 水母 海蜇 触手 生物发光 半透明
"""

import math
import random

import bpy

RADIUS = 0.2  # 0.08 to 0.4: metres, of the bell
TRAIL = 2.8  # 2 to 5: length of the tentacles, in radii of the bell
TENTACLES = 24  # 8 to 40: how many
BELL = (0.1, 0.45, 1.0)  # colour: of the glow at the top
FRINGE = (0.42, 0.1, 1.0)  # colour: of the glow at the rim and in the arms
GLOW = 1.6  # 0.5 to 5: strength of the glow

chance = random.Random(2)
corners, faces, tints = [], [], []


def sheet(rows: list, closed: bool = False) -> None:
    """Each point is an angle, a radius and a height above the rim (in radii of the bell), a hue and an opacity."""
    start, count = len(corners), len(rows[0])
    for turn, out, z, hue, opacity in (point for row in rows for point in row):
        corners.append((RADIUS * out * math.cos(turn), RADIUS * out * math.sin(turn), RADIUS * (z + TRAIL)))
        tints.extend([*(a + (b - a) * hue for a, b in zip(BELL, FRINGE, strict=True)), opacity])
    for row in range(start, len(corners) - count, count):
        pairs = [(row + index, row + (index + 1) % count) for index in range(count if closed else count - 1)]
        faces.extend((a, a + count, b + count, b) for a, b in pairs)


for size, lift in [(1, 0), (0.5, 0.15)]:  # the bell, and the stomach within it
    rows = []
    for t in (0.02 + 0.98 * row / 11 for row in range(12)):
        out, z, hue = size * math.sin(1.75 * t), lift + 0.75 * size * (math.cos(1.75 * t) + 0.18), max(t**3, 1 - size)
        ribs = [(math.tau * side / 48, math.cos(math.tau * side / 4)) for side in range(48)]
        rows.append([(a, out * (1 + 0.04 * t**3 * rib), z, hue, 0.4 + 0.15 * rib + 0.7 * t**8) for a, rib in ribs])
    sheet(rows, closed=True)
STEPS = [step / 23 for step in range(24)]
for index in range(TENTACLES):
    turn, phase, length = math.tau * index / TENTACLES, chance.uniform(0, 6), TRAIL * (1 - 0.35 * (index * 0.618 % 1))
    path = [(turn + 0.2 * t * math.sin(7 * t + phase), 0.96 - 0.3 * t + 0.1 * t * math.sin(9 * t), t) for t in STEPS]
    around = [(0.011, 0), (-0.006, -0.01), (-0.006, 0.01)]
    sheet([[(a + da, r + dr, -length * t, 1 - t, 1 - 0.8 * t) for da, dr in around] for a, r, t in path], closed=True)
for index in range(5):
    rows = []
    for t in (step / 47 for step in range(48)):
        turn, out, z = math.tau * index / 5 + 1.5 * t, 0.16 + 0.1 * t * math.sin(6 * t + index), 0.2 - 0.75 * TRAIL * t
        frill = out + (0.2 + 0.06 * math.cos(55 * t)) * math.sin(0.3 + 2.8 * t)
        rows.append([(turn, out, z, 0.5, 0.3), (turn + 0.45 * math.sin(55 * t), frill, z, 1, 1)])
    sheet(rows)

mesh = bpy.data.meshes.new("Jellyfish")
mesh.from_pydata(corners, [], faces)
mesh.shade_smooth()
mesh.color_attributes.new("Tint", "FLOAT_COLOR", "POINT").data.foreach_set("color", tints)
material = bpy.data.materials.new("Jelly")
material.use_nodes = True
material.cycles.emission_sampling = "NONE"  # thousands of faint lamps would only add noise
new, link = material.node_tree.nodes.new, material.node_tree.links.new
shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Base Color"].default_value, shader.inputs["Emission Strength"].default_value = (0, 0, 0.05, 1), GLOW
tint, edge, opacity = new("ShaderNodeVertexColor"), new("ShaderNodeMapRange"), new("ShaderNodeMath")
tint.layer_name, opacity.operation, edge.inputs["To Min"].default_value = "Tint", "MULTIPLY", 0.25
link(new("ShaderNodeLayerWeight").outputs["Facing"], edge.inputs["Value"])
link(edge.outputs[0], opacity.inputs[0])
link(tint.outputs["Alpha"], opacity.inputs[1])
link(opacity.outputs[0], shader.inputs["Alpha"])
link(tint.outputs["Color"], shader.inputs["Emission Color"])
mesh.materials.append(material)
jellyfish = bpy.data.objects.new("Jellyfish", mesh)
bpy.context.scene.collection.objects.link(jellyfish)
bpy.context.scene.cycles.transparent_max_bounces = 128  # layers past the limit render black
jellyfish["role"] = "subject"
