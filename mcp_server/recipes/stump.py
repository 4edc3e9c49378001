"""A weathered stump with gnarled roots

A cylinder with tubes stuck on looks assembled. Flare the trunk towards each root, let the roots wander and thin until
they dip into the soil, and break up the rim.
Role: object
Keywords: chopped, felled, log, dead wood, bark, firewood, 树桩 树根 木桩 枯木
"""

import math
import random

import bpy
from mathutils import Vector, noise

HEIGHT = 0.55  # 0.25 to 1.2: metres
RADIUS = 0.33  # 0.15 to 0.6: metres, at the cut
ROOTS = 7  # 4 to 10: how many
SPREAD = 3.5  # 2 to 5: reach of the roots, in radii
BARK = (0.13, 0.08, 0.05)  # colour: of the bark

chance = random.Random(3)
corners, faces = [], []


def skin(rings: list) -> None:
    start, count = len(corners), len(rings[0])
    corners.extend(corner for ring in rings for corner in ring)
    for row in range(start, len(corners) - count, count):
        pairs = [(row + index, row + (index + 1) % count) for index in range(count)]
        faces.extend((a, b, b + count, a + count) for a, b in pairs)


def trunk(turn: float, t: float, share: float) -> Vector:
    way = Vector((math.cos(turn), math.sin(turn), 0))
    flare = (1 - t) ** 3 * (0.35 + 0.25 * math.cos(ROOTS * turn))
    furrow = 0.09 * noise.noise(way * 8 + Vector((0, 0, t)))
    splinter = 0.16 * noise.noise(way * 5 * share) * share**2 - 0.1 * (1 - share)
    return way * RADIUS * share * (1 + flare + furrow) + Vector((0, 0, HEIGHT * t * (1 + splinter * t**3)))


def root(place: Vector, heading: float, length: float, thickness: float, forks: bool) -> None:
    rings, phase = [], chance.uniform(0, 6)
    for step in range(15):
        t, turn = step / 14, heading + 0.8 * math.sin(0.7 * step + phase) * min(1, step / 4)
        way, up = Vector((math.cos(turn), math.sin(turn), 0)), Vector((0, 0, 1))
        girth = thickness * (1 - 0.9 * t) * chance.uniform(0.88, 1.12)
        ring = [up.cross(way) * math.cos(math.tau * i / 8) + up * math.sin(math.tau * i / 8) for i in range(8)]
        rings.append([Vector((x, y, max(z, 0))) for x, y, z in (place + girth * each for each in ring)])
        if forks and step == 5:
            root(place, turn + chance.choice((-0.9, 0.9)), length / 2, girth * 0.7, forks=False)
        place = place + way * length / 14
        place.z = 0.62 * place.z + 0.3 * girth * (1 + math.sin(step + phase))
    skin(rings)


levels = [(row / 10, 1) for row in range(11)] + [(1, share) for share in (0.9, 0.7, 0.4, 0.01)]
skin([[trunk(math.tau * side / 96, t, share) for side in range(96)] for t, share in levels])
for heading in (math.tau * index / ROOTS for index in range(ROOTS)):
    start = Vector((0.7 * RADIUS * math.cos(heading), 0.7 * RADIUS * math.sin(heading), 0.4 * min(HEIGHT, 2 * RADIUS)))
    root(start, heading, RADIUS * SPREAD * chance.uniform(0.8, 1.1), 0.34 * min(RADIUS, HEIGHT), forks=True)
mesh = bpy.data.meshes.new("Stump")
mesh.from_pydata(corners, [], faces)
mesh.shade_smooth()

material = bpy.data.materials.new("Old bark")
material.use_nodes = True
new, link = material.node_tree.nodes.new, material.node_tree.links.new
shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
shader.inputs["Roughness"].default_value = 0.9
stretch, grain, ramp = new("ShaderNodeMapping"), new("ShaderNodeTexNoise"), new("ShaderNodeValToRGB")
stretch.inputs["Scale"].default_value = (7, 7, 1)
for stop, position, shade in zip(ramp.color_ramp.elements, (0.35, 0.7), (0.2, 1.7), strict=True):
    stop.position, stop.color = position, (*(shade * part for part in BARK), 1)
link(new("ShaderNodeTexCoord").outputs["Object"], stretch.inputs["Vector"])
link(stretch.outputs[0], grain.inputs["Vector"])
link(grain.outputs["Fac"], ramp.inputs[0])
link(ramp.outputs["Color"], shader.inputs["Base Color"])
mesh.materials.append(material)
stump = bpy.data.objects.new("Stump", mesh)
bpy.context.scene.collection.objects.link(stump)
stump["role"] = "subject"
