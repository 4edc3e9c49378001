"""A gongfu tea still life: an example written for Worldwright, not an agent's work on the task.

Run it in an empty scene. Parts are drawn in millimetres, and `add_part` turns them to metres. The table is at z = 0.
"""

from itertools import accumulate, pairwise
from math import cos, radians, sin, tau
from random import Random

import bmesh
import bpy
from bpy.types import Material, Object
from mathutils import Matrix, Vector
from mathutils.geometry import interpolate_bezier

MM = 0.001
Floats = tuple[float, ...]
Rings = list[list[Vector]]
FOCUS, ORIGIN = (16, -20, 74), (0, 0, 0)
DECK = 40  # the top of the tray's slats


def material(name: str, colour: Floats, roughness: float, **inputs: float | Floats) -> Material:
    result = bpy.data.materials.new(name)
    result.use_nodes = True
    for key, value in {"Base Color": (*colour, 1), "Roughness": roughness, **inputs}.items():
        result.node_tree.nodes["Principled BSDF"].inputs[key.replace("_", " ")].default_value = value
    return result


def grain(target: Material, socket: str, scale: Floats, stops: dict[float, Floats], swirl: float = 0) -> Material:
    """Drive one input of `target` with noise, stretched by `scale` and coloured by `stops`."""
    nodes, link = target.node_tree.nodes, target.node_tree.links.new
    coords, mapping, noise, ramp = (
        nodes.new(f"ShaderNode{n}") for n in ("TexCoord", "Mapping", "TexNoise", "ValToRGB")
    )
    mapping.inputs["Scale"].default_value = scale
    for key, value in {"Scale": 1, "Detail": 3, "Roughness": 0.6, "Distortion": swirl}.items():
        noise.inputs[key].default_value = value
    for index, (position, colour) in enumerate(stops.items()):
        stop = ramp.color_ramp.elements[index] if index < 2 else ramp.color_ramp.elements.new(position)
        stop.position, stop.color = position, (*colour, 1)
    link(coords.outputs["Object"], mapping.inputs["Vector"])
    link(mapping.outputs["Vector"], noise.inputs["Vector"])
    link(noise.outputs[0], ramp.inputs[0])
    link(ramp.outputs["Color"], nodes["Principled BSDF"].inputs[socket])
    return target


def add_object(name: str, data: bpy.types.ID | None, parent: Object | None = None) -> Object:
    result = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(result)
    result.parent = parent
    return result


def add_part(name: str, solids: list[Rings], finish: str, at: Floats, parent: Object | None = None) -> Object:
    """Skin each run of rings into a closed solid: capped, or joined up if it ends on the ring that it began with."""
    mesh = bmesh.new()
    for rings in solids:
        is_hoop = rings[0] == rings[-1]
        loops = [[mesh.verts.new(point) for point in ring] for ring in rings[is_hoop:]]
        for near, far in pairwise(loops + loops[:is_hoop]):
            for i in range(len(near)):
                mesh.faces.new((near[i - 1], near[i], far[i], far[i - 1])).smooth = True
        for end in () if is_hoop else (loops[0], loops[-1]):
            mesh.faces.new(end)
    bmesh.ops.recalc_face_normals(mesh, faces=mesh.faces)
    for edge in mesh.edges:
        edge.smooth = edge.calc_face_angle(0) < radians(50)
    mesh.transform(Matrix.Scale(MM, 4))
    part = add_object(name, bpy.data.meshes.new(name), parent)
    mesh.to_mesh(part.data)
    mesh.free()
    part.data.materials.append(bpy.data.materials[finish])
    part.location = Vector(at) * MM
    return part


def fillet(corners: list[Floats], steps: int = 10) -> list[Vector]:
    """Round off a path. Each corner's last number says how far its rounding reaches."""
    points = [Vector(corner[:-1]) for corner in corners]
    path = [points[0]]
    for before, at, after, corner in zip(points, points[1:], points[2:], corners[1:], strict=False):
        start, end = (at + (to - at).normalized() * corner[-1] for to in (before, after))
        curve = interpolate_bezier(start, start.lerp(at, 0.58), end.lerp(at, 0.58), end, steps if corner[-1] > 3 else 4)
        path += curve if corner[-1] else [at]
    return [*path, points[-1]]


def polar(radius: float, angle: float, z: float = 0) -> Vector:
    return Vector((radius * cos(angle), radius * sin(angle), z))


def lathe(profile: list[Floats], sides: int = 48) -> Rings:
    """Turn (radius, height, rounding) corners about Z."""
    return [[polar(r, tau * i / sides, z) for i in range(sides)] for r, z in fillet(profile)]


def moved(rings: Rings, to: Floats = (0, 0, 0), turn: float = 0, axis: str = "Z") -> Rings:
    place = Matrix.Translation(to) @ Matrix.Rotation(radians(turn), 4, axis)
    return [[place @ point for point in ring] for ring in rings]


def block(x: float, y: float, low: float, high: float, edge: float = 0.8) -> Rings:
    """A box `x` by `y`, centred on the Z axis, with every edge rounded."""
    corners = [Vector((sx * (x / 2 - edge), sy * (y / 2 - edge), 0)) for sx, sy in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    side = fillet([(edge * 0.15, low, 0), (edge, low, edge * 0.7), (edge, high, edge * 0.7), (edge * 0.15, high, 0)])
    return [[c + polar(r, tau * (i + k / 3) / 4, z) for i, c in enumerate(corners) for k in range(4)] for r, z in side]


def aim(target: Object, position: Floats, at: Floats) -> Object:
    target.location = Vector(position) * MM
    target.rotation_euler = (Vector(at) - Vector(position)).to_track_quat("-Z", "Y").to_euler()
    return target


def add_softbox(name: str, position: Floats, watts: float, size: float, colour: Floats) -> Object:
    light = bpy.data.lights.new(name, "AREA")
    light.energy, light.size, light.color = watts, size, colour
    return aim(add_object(name, light), position, FOCUS)


def tube(corners: list[Floats], radii: Floats, sides: int = 16) -> Rings:
    """Sweep a circle along a rounded path. Its radius runs evenly through `radii`."""
    path = fillet(corners)
    lengths = list(accumulate(((b - a).length for a, b in pairwise(path)), initial=0))
    rings, side = [], (path[1] - path[0]).orthogonal()
    for i, point in enumerate(path):
        along = (path[min(i + 1, len(path) - 1)] - path[max(i - 1, 0)]).normalized()
        step, share = divmod(lengths[i] / lengths[-1] * (len(radii) - 1.001), 1)
        radius = radii[int(step)] * (1 - share) + radii[int(step) + 1] * share
        side = (side - side.project(along)).normalized() * radius
        rings.append([point + Matrix.Rotation(tau * k / sides, 3, along) @ side for k in range(sides)])
    return rings


def make_materials() -> None:
    cane = {0.3: (0.3, 0.15, 0.045), 0.7: (0.56, 0.35, 0.13)}
    patterns = {
        "Zisha": (
            0.36,
            (1100,) * 3,
            {0.3: (0.075, 0.026, 0.017), 0.62: (0.14, 0.048, 0.028), 0.76: (0.36, 0.17, 0.08)},
        ),
        "Bamboo": (0.4, (7, 420, 420), cane),
        "Bamboo across": (0.4, (420, 7, 420), cane),
        "Smoked bamboo": (0.35, (9, 500, 500), {0.3: (0.16, 0.06, 0.018), 0.7: (0.42, 0.22, 0.07)}),
        "Elm": (0.45, (3, 70, 70), {0.3: (0.012, 0.007, 0.005), 0.7: (0.05, 0.026, 0.014)}),
        "Plaster": (0.9, (14, 14, 14), {0.2: (0.15, 0.155, 0.135), 0.8: (0.2, 0.2, 0.175)}),
        "Linen": (0.95, (500, 900, 700), {0.35: (0.012, 0.025, 0.06), 0.7: (0.06, 0.1, 0.19)}),
        "Oolong": (0.5, (260,) * 3, {0.35: (0.012, 0.014, 0.005), 0.7: (0.07, 0.075, 0.018)}),
        "Bark": (0.8, (300,) * 3, {0.3: (0.015, 0.009, 0.006), 0.7: (0.06, 0.035, 0.02)}),
        "Petal": (0.6, (120,) * 3, {0.3: (0.8, 0.25, 0.28), 0.6: (0.9, 0.66, 0.62)}),
        "Porcelain": (0.2, (50,) * 3, {0.3: (0.62, 0.6, 0.52), 0.7: (0.74, 0.72, 0.65)}),
    }
    for name, (roughness, scale, stops) in patterns.items():
        grain(material(name, (0.5, 0.5, 0.5), roughness), "Base Color", scale, stops, swirl=0.3)
    material("Tea", (1, 0.14, 0.01), 0.02, Transmission_Weight=1, IOR=1.33)
    material("Pollen", (0.8, 0.5, 0.05), 0.7)
    tree = material("Celadon", (0.3, 0.5, 0.4), 0.1, Coat_Weight=0.5).node_tree
    coords, cells, ramp = (tree.nodes.new(f"ShaderNode{n}") for n in ("TexCoord", "TexVoronoi", "ValToRGB"))
    cells.feature, cells.inputs["Scale"].default_value = "DISTANCE_TO_EDGE", 110
    crack, glaze = ramp.color_ramp.elements
    crack.color, glaze.color, glaze.position = (0.15, 0.23, 0.17, 1), (0.38, 0.55, 0.46, 1), 0.03
    tree.links.new(coords.outputs["Object"], cells.inputs["Vector"])
    tree.links.new(cells.outputs["Distance"], ramp.inputs[0])
    tree.links.new(ramp.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])


def build_tray() -> None:
    """Slats within a frame, over a well that catches the water."""
    rails = [moved(block(400, 12, 6, DECK + 3, 2), (0, y, 0)) for y in (-119, 119)]
    slats = [moved(block(376, 11.5, DECK - 6, DECK, 1.2), (0, 16 * i - 104, 0)) for i in range(14)]
    ends = [moved(block(12, 226, 6, DECK + 3, 2), (x, 0, 0)) for x in (-194, 194)]
    feet = [moved(block(30, 236, 0, 6, 1.5), (x, 0, 0)) for x in (-165, 165)]
    tray = add_part("茶盘 Tray", [*rails, *slats, block(376, 226, 6, 10), *ends, *feet], "Bamboo", ORIGIN)
    tray.data.materials.append(bpy.data.materials["Bamboo across"])
    faces = tray.data.polygons
    for face in faces[len(faces) * 17 // 21 :]:  # the last four of its 21 boards
        face.material_index = 1


def build_teapot() -> None:
    """The Xishi shape: a round belly, a short spout, an inverted handle and a lid that continues the body's curve."""
    body = [(24, 2, 0), (26, 0, 0.5), (30, 0, 0.8), (31, 3, 0), (54, 13, 19), (54, 54, 21), (29, 67, 0.6)]
    body += [(26, 67, 0.5), (26, 63, 0), (50, 52, 18), (50, 15, 17), (20, 6, 0)]
    spout = tube([(-47, 0, 36, 0), (-58, 0, 38, 7), (-68, 0, 48, 6), (-76, 0, 62, 0)], (17, 12, 8.5, 6.8, 5.8), 24)
    mouth, bore = sum(spout[-1], Vector()) / 24, Vector((-8, 0, 14)).normalized()
    for share, rise in ((0.92, 0.5), (0.76, 0.5), (0.68, 0), (0.66, -8)):  # over the lip, and back down the bore
        spout.append([mouth.lerp(point, share) + bore * rise for point in spout[21]])
    loop = [(44, 0, 52, 0), (66, 0, 63, 14), (89, 0, 48, 12), (85, 0, 20, 14), (60, 0, 13, 9), (46, 0, 19, 0)]
    solids = [lathe(body, 64), spout, tube(loop, (5.5, 4.2, 4.4, 5.5, 7))]
    pot = add_part("紫砂壶 Teapot", solids, "Zisha", (-82, 38, DECK))
    lid = [(22, 62, 0), (25.5, 62, 0.4), (25.5, 67, 0), (29.5, 67, 0.4), (29.5, 69, 0.8), (16, 75, 9)]
    lid += [(4, 75.5, 1), (4.5, 77.5, 0.6), (9, 80, 3.1), (8.5, 88, 4), (1, 89, 0.3), (1, 85, 0)]
    add_part("壶盖 Lid", [lathe(lid, 64)], "Zisha", ORIGIN, pot)
    pot.rotation_euler.z = radians(188)


def add_tea(name: str, vessel: Object, level: float) -> None:
    """Fill a turned vessel to `level`, following its inner wall and climbing it a little at the edge."""
    profile = [(v.co.xy.length / MM, v.co.z / MM) for v in vessel.data.vertices if abs(v.co.y) < 1e-6 and v.co.x < 0]
    wall = profile[max(range(len(profile)), key=lambda i: profile[i][1]) :]
    (r0, z0), (r1, z1) = next(pair for pair in pairwise(wall) if pair[1][1] < level)
    edge = r1 + (r0 - r1) * (level - z1) / (z0 - z1)
    below = [(r + 0.2, z - 0.2, 0) for r, z in wall if z < level - 0.5]  # just within the glaze, so no air lies between
    top = [(edge - 3, level - 0.7, 0), (edge - 1, level - 0.6, 0), (edge + 0.2, level, 0)]
    add_part(name, [lathe(top + below)], "Tea", ORIGIN, vessel).visible_shadow = False  # light without caustics


def build_vessels() -> None:
    cup = [(10, 2, 0), (11, 0, 0.4), (14, 0, 0.6), (14, 4, 0.5), (27, 11, 11), (31.2, 32, 0.9), (29, 32, 0.9)]
    cup += [(25, 12.5, 10), (10, 7, 2), (2, 7, 0)]
    for i, (x, y) in enumerate([(-128, -62), (-56, -76), (18, -76), (92, -62), (152, -14)], 1):
        add_tea(f"茶汤 Tea {i}", add_part(f"品茗杯 Cup {i}", [lathe(cup)], "Celadon", (x, y, DECK)), 24.5)
    jug = [(19, 2, 0), (20, 0, 0.4), (24, 0, 0.6), (24, 4, 0.5), (45, 18, 17), (31, 56, 12), (36, 74, 0.9)]
    jug += [(33.6, 74, 0.9), (28.5, 56, 12), (42, 19, 16), (18, 7, 2), (2, 7, 0)]
    rings = lathe(jug, 96)
    for point in (point for ring in rings for point in ring if point.x > 0 and point.z > 56):
        point.x += 12 * ((point.z - 56) / 18) ** 1.5 * max(0, 1 - abs(point.y) / 17) ** 1.6  # draw out the lip
    pitcher = add_part("公道杯 Pitcher", [rings], "Celadon", (72, 52, DECK))
    pitcher.rotation_euler.z = radians(-12)
    add_tea("茶汤 Tea in pitcher", pitcher, 56)


def build_props(random: Random) -> None:
    """A split-bamboo scoop of rolled oolong, and a folded towel with tongs on it."""
    shell = [(27, a / 10) for a in range(-9, 10)] + [(24.5, a / 10) for a in range(9, -10, -1)]
    trough = [[Vector((x, r * sin(a), 27 - r * cos(a))) for r, a in shell] for x in (-70, 70)]
    scoop = add_part("茶则 Scoop", [trough], "Smoked bamboo", (95, -188, 0))
    scoop.rotation_euler.z = radians(10)
    leaves = []
    for i in range(70):
        across = random.uniform(-0.55, 0.55)
        at = Vector((-56 + i * 1.4, 22.5 * sin(across), 27 - 22.5 * cos(across)))
        if i % 9 == 0:  # a few have spilled
            at = Vector((-78 - i * 0.6, random.uniform(-22, 14), 2))
        leaf = lathe([(0.5, -6, 0), (2.2, -3.5, 0), (3, 0, 0), (2.2, 3.5, 0), (0.5, 6, 0)], 7)
        leaf[1:-1] = [[point * random.uniform(0.84, 1.16) for point in ring] for ring in leaf[1:-1]]
        leaves.append(moved(moved(leaf, turn=90, axis="Y"), at, random.uniform(-60, 60)))
    add_part("干茶 Dry leaves", leaves, "Oolong", ORIGIN, scoop)
    fold = [(-34, 0, 0), (38, 0, 5), (38, 12, 5), (-36, 12, 2), (-36, 6.4, 2), (30, 6.4, 0), (30, 5.6, 0)]
    outline = fillet([(0, 0, 0), *fold[1:], (-38, 5.6, 2), (-38, 0, 2), (-30, 0, 0)])
    ends = [(-65, 0.8), (-64, 0.95), (-62, 1), (62, 1), (64, 0.95), (65, 0.8)]
    cloth = [[Vector((x, -y, 6 + (z - 6) * full)) for y, z in outline] for x, full in ends]
    towel = add_part("茶巾 Towel", [cloth], "Linen", (-108, -186, 0))
    towel.rotation_euler.z = radians(-5)
    prongs = [moved(moved(block(150, 2.6, 12, 18), (75, 0, 0)), (-72, -14, 0), turn) for turn in (8, 13)]
    add_part("茶夹 Tongs", prongs, "Bamboo", ORIGIN, towel)


def build_vase(random: Random) -> None:
    """A bottle vase behind the tray, with a sprig of plum that leans over the pitcher."""
    shape = [(16, 0, 0), (22, 0, 1), (42, 42, 30), (9, 88, 16), (9, 118, 5), (13, 126, 1), (10.5, 126, 1)]
    vase = add_part("花瓶 Vase", [lathe([*shape, (6.5, 118, 3), (6.5, 70, 0)])], "Porcelain", (202, 180, 0))
    twigs = [
        [(2, 0, 70), (-3, 0, 130), (-30, -6, 154), (-78, -10, 157), (-118, -12, 176), (-176, -18, 168)],
        [(-176, -18, 168), (-204, -20, 178), (-250, -24, 174)],
        [(-30, -6, 154), (-34, -2, 172), (-56, 0, 186)],
        [(-78, -10, 157), (-108, -26, 144), (-146, -34, 145)],
        [(-3, 0, 130), (20, -8, 152), (26, -12, 176)],
    ]
    wood = [tube([(*p, 2) for p in twig], (1.6, 0.7) if i else (3.4, 1.6), 8) for i, twig in enumerate(twigs)]
    add_part("梅枝 Plum branch", wood, "Bark", ORIGIN, vase)
    petal = lathe([(0.5, -0.5, 0), (3, -0.4, 0), (3.9, 0.5, 0), (2.8, 0.3, 0), (0.5, 0.1, 0)], 10)
    bud = lathe([(0.5, -1.5, 0), (1.9, -0.5, 0), (1.9, 1.2, 0), (0.5, 2.2, 0)], 8)
    flower = [moved(moved(petal, (4.2, 0, 1), -22, "Y"), turn=72 * i) for i in range(5)]
    petals, hearts = [], []
    for start, end in [pair for twig in twigs for pair in pairwise(twig)][1:]:
        for share in (random.uniform(0.15, 0.35), random.uniform(0.55, 0.7), 0.98):
            at, tilt, turn = Vector(start).lerp(Vector(end), share), random.uniform(10, 120), random.uniform(-70, 70)
            is_open = random.random() < 0.5
            for solid in [*flower, bud] if is_open else [[[point * 1.4 for point in ring] for ring in bud]]:
                placed = moved(moved(moved(solid, (0, 0, 2.4)), turn=tilt, axis="X"), at, turn)
                (hearts if solid is bud else petals).append(placed)
    add_part("梅花 Blossom", petals, "Petal", ORIGIN, vase)
    add_part("花蕊 Stamens", hearts, "Pollen", ORIGIN, vase)


def build_room(scene: bpy.types.Scene) -> None:
    add_part("桌面 Table", [block(2400, 1400, -40, 0, 3)], "Elm", (0, -200, 0))
    add_part("墙 Wall", [block(2400, 40, -40, 1000, 3)], "Plaster", (0, 520, 0))
    add_softbox("Window", (-800, 60, 620), 25, 0.55, (1, 0.92, 0.8))
    add_softbox("Bounce", (600, -800, 500), 5.5, 1, (0.85, 0.92, 1))
    scene.world = bpy.data.worlds.new("Tea room")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.13, 0.13, 0.13, 1)
    position = (-110, -1180, 620)
    scene.camera = aim(add_object("Camera", bpy.data.cameras.new("Camera")), position, FOCUS)
    camera = scene.camera.data
    camera.lens, camera.dof.use_dof, camera.dof.aperture_fstop = 85, True, 8
    camera.dof.focus_distance = (Vector(position) - Vector(FOCUS)).length * MM


def set_up_render(scene: bpy.types.Scene) -> None:
    render, cycles = scene.render, scene.cycles
    render.engine, render.image_settings.file_format = "CYCLES", "PNG"
    render.resolution_x, render.resolution_y, render.resolution_percentage = 920, 690, 100
    cycles.samples, cycles.adaptive_min_samples, cycles.adaptive_threshold = 18, 6, 0.08
    cycles.use_denoising, cycles.denoising_prefilter, cycles.denoising_quality = True, "FAST", "BALANCED"
    cycles.max_bounces, cycles.diffuse_bounces, cycles.sample_clamp_indirect = 6, 2, 4
    cycles.use_light_tree = cycles.caustics_reflective = cycles.caustics_refractive = False
    scene.view_settings.view_transform = "Khronos PBR Neutral"


def main() -> None:
    random = Random(8)
    make_materials()
    build_tray()
    build_teapot()
    build_vessels()
    build_props(random)
    build_vase(random)
    build_room(bpy.context.scene)
    set_up_render(bpy.context.scene)


if __name__ == "__main__":
    main()
