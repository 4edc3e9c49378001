"""A ceramic cup with a handle, upright with coffee or tipped on its side

Spin one outline up the outside and down the inside, so that the wall has thickness. Keep handle and coffee in the same
mesh, and tip the object rather than the mesh: its local Z then still says where the mouth is.
Role: object
Keywords: mug, teacup, tea, drink, porcelain, crockery, knocked over, 杯子 咖啡杯 茶杯 马克杯 陶瓷杯 把手
"""

import math

import bpy

HEIGHT = 0.1  # 0.06 to 0.16: metres, from base to rim
RADIUS = 0.043  # 0.03 to 0.06: metres, at the rim
WALL = 0.005  # 0.003 to 0.009: metres, the wall's thickness
HANDLE = 0.03  # 0.02 to 0.045: metres that the handle stands out
GLAZE = (0.85, 0.82, 0.75)  # colour: of the ceramic
COFFEE = True  # flag: filled with coffee, unless it is tipped
TIPPED = False  # flag: lying on its side, with its mouth to the front

corners, faces, slots = [], [], []


def skin(rings: list, slot: int) -> None:
    start, count = len(corners), len(rings[0])
    corners.extend(corner for ring in rings for corner in ring)
    for row in range(start, len(corners) - count, count):
        for a, b in ((row + index, row + (index + 1) % count) for index in range(count)):
            faces.append((a, b, b + count, a + count))
            slots.append(slot)


def circle(radius: float, z: float) -> list:
    return [(radius * math.cos(math.tau * i / 40), radius * math.sin(math.tau * i / 40), z) for i in range(40)]


inner, foot = RADIUS - WALL, 0.2 * HEIGHT
outline = [(0.001, 0), (0.66 * RADIUS, 0), (0.7 * RADIUS, 0.1 * foot), (0.9 * RADIUS, 0.45 * foot)]
outline += [(0.98 * RADIUS, foot), (RADIUS, 1.6 * foot)]
for step in range(7):  # the rounded lip
    turn = math.pi * step / 6
    outline.append((RADIUS - WALL / 2 * (1 - math.cos(turn)), HEIGHT - WALL / 2 * (1 - math.sin(turn))))
outline += [(inner, 1.6 * foot), (0.9 * inner, foot), (0.6 * inner, 0.6 * foot), (0.001, 0.6 * foot)]
skin([circle(*point) for point in outline], 0)
handle = []
for turn in (math.pi * (step / 16 - 0.5) for step in range(17)):
    ring = [(0.0045 * math.cos(math.tau * i / 10), 0.007 * math.sin(math.tau * i / 10)) for i in range(10)]
    reach, rise = math.cos(turn), math.sin(turn)
    root, middle = RADIUS - WALL / 2, 0.56 * HEIGHT  # its ends are buried in the wall
    handle.append([(root + (HANDLE + out) * reach, y, middle + (0.27 * HEIGHT + out) * rise) for out, y in ring])
skin(handle, 0)
if COFFEE and not TIPPED:
    skin([circle(inner + WALL / 4, 0.88 * HEIGHT), circle(0.9 * inner, 0.87 * HEIGHT), circle(1e-4, 0.87 * HEIGHT)], 1)

mesh = bpy.data.meshes.new("Cup")
mesh.from_pydata(corners, [], faces)
mesh.polygons.foreach_set("material_index", slots)
mesh.shade_smooth()
for name, color in [("Ceramic", GLAZE), ("Coffee", (0.035, 0.012, 0.004))]:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value, shader.inputs["Roughness"].default_value = (*color, 1), 0.12
    mesh.materials.append(material)
cup = bpy.data.objects.new("Cup", mesh)
bpy.context.scene.collection.objects.link(cup)
cup["role"] = "subject"
if TIPPED:
    cup.rotation_euler, cup.location = (math.pi / 2, -0.7, -0.75), (0.35 * HEIGHT, 0.35 * HEIGHT, RADIUS)
