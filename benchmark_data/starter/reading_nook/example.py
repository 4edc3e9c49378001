"""A reading nook in late sun: an example written for Worldwright, not an agent's work on the task.

Run it in an empty scene. Everything is in metres; the window is in the wall at -X and the bookcase on the wall at +Y.
"""

from itertools import pairwise, product
from math import copysign, cos, pi, radians, sin, tau
from random import Random

import bmesh
import bpy
from bpy.types import Material, Object
from mathutils import Euler, Matrix, Vector

Floats = tuple[float, ...]
Rings = list[list[Vector]]
X, Y, Z = Vector((1, 0, 0)), Vector((0, 1, 0)), Vector((0, 0, 1))
HERE, RUG_TOP = Matrix(), 0.012
chance = Random(7)


def at(x: float, y: float, z: float, turn: float = 0, tip: float = 0, lean: float = 0) -> Matrix:
    """A placement, with degrees about Z, X and Y."""
    return Matrix.LocRotScale((x, y, z), Euler((radians(tip), radians(lean), radians(turn))), None)


def node(target: Material | bpy.types.World, kind: str, **inputs: object) -> bpy.types.Node:
    """Add a node, or find the shader. Each input is a value or a socket to link."""
    tree = target.node_tree
    result = tree.nodes["Principled BSDF"] if kind == "Shader" else tree.nodes.new(f"ShaderNode{kind}")
    for key, value in inputs.items():
        socket = result.inputs[key.replace("_", " ")]
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        else:
            socket.default_value = value
    return result


def material(name: str, colour: Floats, roughness: float, scale: Floats, depth: float, **inputs: object) -> Material:
    """`colour`, darkened by up to `depth` by noise that is stretched by `scale`."""
    result = bpy.data.materials.new(name)
    result.use_nodes = True
    space = node(result, "Mapping", Vector=node(result, "TexCoord").outputs["Object"], Scale=scale)
    noise = node(result, "TexNoise", Vector=space.outputs[0], Scale=1, Detail=2).outputs[0]
    amount = node(result, "MapRange", Value=noise, From_Min=0.3, From_Max=0.7, To_Max=depth).outputs[0]
    mix = node(result, "MixRGB", Fac=amount, Color1=(*colour, 1), Color2=(0, 0, 0, 1))
    mix.name = "Tint"
    node(result, "Shader", Base_Color=mix.outputs[0], Roughness=roughness, **inputs)
    return result


def tint(target: Material, source: bpy.types.NodeSocket, stops: dict[float, Floats], blend: str = "LINEAR") -> None:
    """Replace the colour of `target` with a ramp over `source`."""
    ramp = node(target, "ValToRGB", Fac=source)
    ramp.color_ramp.interpolation = blend
    for index, (position, colour) in enumerate(stops.items()):
        stop = ramp.color_ramp.elements[index] if index < 2 else ramp.color_ramp.elements.new(position)
        stop.position, stop.color = position, (*colour, 1)
    target.node_tree.links.new(ramp.outputs[0], target.node_tree.nodes["Tint"].inputs["Color1"])


def make_materials() -> dict[str, Material]:
    cream, rust, navy, ochre = (0.72, 0.63, 0.48), (0.36, 0.075, 0.035), (0.025, 0.055, 0.11), (0.6, 0.33, 0.07)
    fine, broad, glow = (130,) * 3, (7,) * 3, (1, 0.62, 0.3, 1)
    made = [
        material("Plaster", (0.78, 0.7, 0.59), 0.9, broad, 0.05),
        material("White paint", (0.82, 0.79, 0.72), 0.45, broad, 0.03),
        material("Green paint", (0.06, 0.135, 0.115), 0.45, broad, 0.1),
        material("Oak", ochre, 0.33, (50, 3, 50), 0.35),
        material("Walnut", (0.2, 0.08, 0.03), 0.35, (6, 70, 20), 0.6),
        material("Velvet", (0.6, 0.23, 0.02), 0.8, (14,) * 3, 0.25, Sheen_Weight=0.5, Sheen_Tint=(1, 0.6, 0.2, 1)),
        material("Linen", (0.85, 0.78, 0.66), 0.95, (200, 200, 40), 0.15),
        material("Blue wool", (0.05, 0.12, 0.2), 0.95, fine, 0.5),
        material("Rug wool", cream, 1, (90,) * 3, 0.35, Specular_IOR_Level=0),
        material("Brass", (0.9, 0.6, 0.25), 0.3, (30, 30, 300), 0.15, Metallic=1),
        material("Opal", cream, 0.2, broad, 0.02, Emission_Color=glow, Emission_Strength=2.6),
        material("Terracotta", (0.5, 0.19, 0.09), 0.8, (18,) * 3, 0.3),
        material("Glaze", (0.75, 0.74, 0.66), 0.15, (5, 5, 60), 0.25),
        material("Soil", (0.04, 0.025, 0.015), 1, fine, 0.8),
        material("Leaf", (0.09, 0.24, 0.035), 0.32, (9,) * 3, 0.55),
        material("Book cloth", rust, 0.65, fine, 0.2),
        material("Pages", (0.8, 0.72, 0.55), 0.9, (900, 5, 5), 0.25),
        material("Print", cream, 0.8, fine, 0.08),
    ]
    finish = {each.name: each for each in made}
    oak, cloth, rug, art = (finish[name] for name in ("Oak", "Book cloth", "Rug wool", "Print"))
    tint(oak, node(oak, "NewGeometry").outputs["Random Per Island"], {0: (0.3, 0.14, 0.05), 1: (0.5, 0.28, 0.12)})
    spines = [rust, cream, navy, ochre, (0.07, 0.17, 0.17), (0.17, 0.03, 0.025), (0.55, 0.48, 0.38), (0.2, 0.1, 0.05)]
    tint(cloth, node(cloth, "ObjectInfo").outputs["Alpha"], {i / 8: c for i, c in enumerate(spines)}, "CONSTANT")
    centre = node(rug, "TexGradient", Vector=node(rug, "TexCoord").outputs["Object"])
    centre.gradient_type = "SPHERICAL"
    bands = {0: navy, 0.04: cream, 0.07: rust, 0.17: cream, 0.19: navy, 0.22: cream, 0.42: rust, 0.45: cream, 0.7: navy}
    tint(rug, centre.outputs["Fac"], bands, "CONSTANT")
    hills = node(art, "TexWave", Vector=node(art, "TexCoord").outputs["Object"], Scale=0.55, Distortion=5, Detail=0)
    hills.bands_direction, hills.wave_profile, hills.inputs["Detail Scale"].default_value = "Z", "SAW", 4.5
    tint(art, hills.outputs["Fac"], {0: cream, 0.35: cream, 0.55: navy, 0.7: rust, 0.87: ochre}, "CONSTANT")
    finish["Opal"].cycles.emission_sampling = "NONE"  # the light inside the globe does the lighting
    return finish


def add_object(name: str, data: bpy.types.ID | None, place: Matrix = HERE) -> Object:
    result = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(result)
    result.matrix_world = place
    return result


def add_part(name: str, solids: list[Rings], finish: str, place: Matrix = HERE, bevel: float = 0) -> Object:
    """Skin each run of rings and cap its ends, which makes every piece a closed solid."""
    mesh = bmesh.new()
    for rings in solids:
        loops = [[mesh.verts.new(point) for point in ring] for ring in rings]
        for (near, far), i in product(pairwise(loops), range(len(loops[0]))):
            mesh.faces.new((near[i - 1], near[i], far[i], far[i - 1])).smooth = len(near) > 4
        mesh.faces.new(loops[0])
        mesh.faces.new(loops[-1])
    bmesh.ops.recalc_face_normals(mesh, faces=mesh.faces)
    part = add_object(name, bpy.data.meshes.new(name), place)
    mesh.to_mesh(part.data)
    mesh.free()
    part.data.materials.append(FINISH[finish])
    if bevel:
        part.modifiers.new("Bevel", "BEVEL").width = bevel
    return part


def box(x0: float, x1: float, y0: float, y1: float, z0: float, z1: float) -> Rings:
    return [[Vector((x, y, z)) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))] for z in (z0, z1)]


def border(left: float, right: float, low: float, high: float, width: float, y0: float, y1: float) -> list[Rings]:
    """Four bars round an upright rectangle."""
    sides = [box(x, x + width, y0, y1, low, high) for x in (left, right - width)]
    return sides + [box(left + width, right - width, y0, y1, z, z + width) for z in (low, high - width)]


def lathe(profile: list[Floats], sides: int = 32) -> Rings:
    return [[Vector((r * cos(tau * i / sides), r * sin(tau * i / sides), z)) for i in range(sides)] for r, z in profile]


def moved(rings: Rings, place: Matrix) -> Rings:
    return [[place @ point for point in ring] for ring in rings]


def cushion(size: Floats, plan: float, side: float, place: Matrix = HERE) -> Rings:
    """A stuffed shape of half-sizes `size`. `plan` and `side` go from square, near 0, to round, at 1."""

    def bulge(angle: float, power: float) -> Floats:
        return tuple(copysign(abs(value) ** power, value) for value in (cos(angle), sin(angle)))

    outline = [bulge(tau * (i + 0.5) / 32, plan) for i in range(32)]
    levels = [bulge(pi * (i + 0.1) / 15.2 - pi / 2, side) for i in range(16)]
    return [[place @ Vector((x * r * size[0], y * r * size[1], z * size[2])) for x, y in outline] for r, z in levels]


def tube(path: list[Vector], start: float, end: float) -> Rings:
    rings, side = [], (path[1] - path[0]).orthogonal()
    for i, point in enumerate(path):
        along = (path[min(i + 1, len(path) - 1)] - path[max(i - 1, 0)]).normalized()
        side = (side - side.project(along)).normalized() * (start + (end - start) * i / (len(path) - 1))
        rings.append([point + Matrix.Rotation(tau * k / 10, 3, along) @ side for k in range(10)])
    return rings


def legs(count: int, foot: float, hip: float, height: float) -> list[Rings]:
    spokes = [X * cos(tau * (i + 0.5) / count) + Y * sin(tau * (i + 0.5) / count) for i in range(count)]
    return [
        moved(lathe([(0.011, 0)], 12), at(*s * foot)) + moved(lathe([(0.022, height)], 12), at(*s * hip))
        for s in spokes
    ]


def build_room() -> None:
    planks = []
    for row in range(30):
        joints = [-2, *(-2.2 + i * 0.9 + chance.uniform(0, 0.6) for i in range(1, 4)), 1.3 + row % 3 * 0.15, 2]
        planks += [box(row * 0.12 - 1.8, row * 0.12 - 1.68, a, b, -0.02, 0) for a, b in pairwise(joints)]
    add_part("Floorboards", planks, "Oak", bevel=0.002)
    add_part("Floor slab", [box(-2, 2, -2.2, 2.2, -0.15, -0.02)], "Plaster")
    add_part("Ceiling", [box(-2, 2, -2.2, 2.2, 2.7, 2.85)], "Plaster")
    # Each wall is drawn as seen from the room: along X, with its face at y = 0. The spans are what gets panelled.
    walls = {
        "North": (at(0, 2, 0), 2, [(-1.8, -0.42)]),
        "East": (at(1.8, 0, 0, -90), 2, [(-1.66, 2)]),
        "South": (at(0, -2, 0, 180), 2, [(-1.78, 0.1), (1.1, 1.78)]),
        "West": (at(-1.8, 0, 0, 90), 2, [(-2, 1.98)]),
    }
    for name, (place, half, spans) in walls.items():
        solid = [box(-half, half, 0, 0.2, -0.02, 2.7)]
        if name == "West":
            pieces = [(-2, 0.25, -0.02, 2.7), (1.55, 2, -0.02, 2.7), (0.25, 1.55, -0.02, 0.76), (0.25, 1.55, 2.3, 2.7)]
            solid = [box(a, b, 0, 0.2, low, high) for a, b, low, high in pieces]
        add_part(f"{name} wall", solid, "Plaster", place)
        panels = []
        for a, b in spans:
            count = max(1, round((b - a) / 0.5))
            panels += [box(a, b, -0.008, 0, 0.12, 0.72), box(a, b, -0.02, 0, 0, 0.12), box(a, b, -0.026, 0, 0.72, 0.76)]
            for left, right in pairwise(a + (b - a) * i / count for i in range(count + 1)):
                panels += border(left + 0.05, right - 0.05, 0.19, 0.65, 0.022, -0.02, -0.008)
        add_part(f"{name} panelling", panels, "Green paint", place, 0.004)
        reach = 1.74 if name in ("North", "South") else 2
        cornice = [box(-reach, reach, -0.06, 0, 2.66, 2.7), box(-reach, reach, -0.03, 0, 2.6, 2.66)]
        add_part(f"{name} cornice", cornice, "White paint", place, 0.012)
    north, east, south, west = (wall[0] for wall in walls.values())
    door = [box(0.18, 1.02, -0.015, 0, 0, 2.04), box(0.1, 1.1, -0.035, 0, 2.04, 2.12)]
    door += [box(x, x + 0.08, -0.035, 0, 0, 2.04) for x in (0.1, 1.02)]
    door += [bar for z in ((0.18, 0.85), (1.05, 1.9)) for bar in border(0.3, 0.9, *z, 0.03, -0.028, -0.015)]
    add_part("Door", door, "White paint", south, 0.005)
    knob = lathe([(0.028, 0), (0.009, 0.008), (0.009, 0.03), (0.027, 0.04), (0.027, 0.055), (0.01, 0.064)])
    add_part("Door knob", [knob], "Brass", south @ at(0.25, -0.015, 0.96, tip=90))
    for i, place in enumerate([north @ at(-0.92, 0, 1.68), *(east @ at(x, 0, 1.6) for x in (-0.4, 0.35, 1.1))], 1):
        add_part(f"Picture {i} frame", border(-0.29, 0.29, -0.38, 0.38, 0.025, -0.03, 0), "Walnut", place, 0.003)
        add_part(f"Picture {i} mount", [box(-0.265, 0.265, -0.012, 0, -0.355, 0.355)], "White paint", place)
        sheet = moved(
            box(-0.2, 0.2, -0.015, -0.012, -0.28, 0.28), at(i * 0.7, 0, 0)
        )  # each from its own bit of pattern
        add_part(f"Picture {i} print", [sheet], "Print", place @ at(-i * 0.7, 0, 0))
    build_window(west)


def build_window(wall: Matrix) -> None:
    bars = [*border(0.25, 1.55, 0.79, 2.3, 0.055, 0.08, 0.14), box(0.87, 0.93, 0.08, 0.14, 0.845, 2.245)]
    bars += [box(x, x + 0.565, 0.095, 0.125, z, z + 0.025) for x in (0.305, 0.93) for z in (1.3, 1.77)]
    add_part("Window frame", bars, "White paint", wall, 0.005)
    add_part("Window sill", [box(0.25, 1.55, -0.06, 0.2, 0.76, 0.79)], "White paint", wall, 0.008)
    rail = [tube([Vector((x, -0.11, 2.44)) for x in (-0.2, 1.94)], 0.011, 0.011)]
    rail += [tube([Vector((x, y, 2.44)) for y in (0, -0.11)], 0.016, 0.008) for x in (-0.17, 1.91)]
    add_part("Curtain rail", rail, "Brass", wall)
    for name, left in (("left", -0.12), ("right", 1.5)):
        rings = []
        for z in (0.02 + 2.415 * i / 12 for i in range(13)):
            folds = [
                (left + i * 0.006, (0.036 - z * 0.005) * sin(i * 0.5 + 0.6 * sin(z * 1.7 + i * 0.1))) for i in range(64)
            ]
            rings.append([Vector((x, y - dy, z)) for dy, run in ((0.108, folds), (0.112, folds[::-1])) for x, y in run])
        add_part(f"Curtain {name}", [rings], "Linen", wall)


def add_book(name: str, size: Floats, place: Matrix, hue: float) -> None:
    """Its origin is a corner at the foot of its spine, and `hue` picks its cloth."""
    w, d, h = size
    plan = [(0, d), (0, 0.005), (w * 0.25, 0.001), (w * 0.75, 0.001), (w, 0.005), (w, d)]
    plan += [(w - 0.003, d), (w - 0.003, 0.008), (0.003, 0.008), (0.003, d)]
    solids = [[[Vector((x, y, z)) for x, y in plan] for z in (0, h)]]
    solids.append(box(0.003, w - 0.003, 0.008, d - 0.004, 0.003, h - 0.003))
    marks = ((0.1, 0.11), (0.86, 0.87), (0.66, 0.78)) if hue * 80 % 2 < 1 else ((0.2, 0.22), (0.8, 0.82))
    solids += [box(w * 0.2, w * 0.8, 0, 0.003, h * low, h * high) for low, high in marks]
    book = add_part(name, solids, "Book cloth", place)
    book.color[3] = hue
    book.data.shade_flat()
    book.data.materials.append(FINISH["Pages"])
    book.data.materials.append(FINISH["Brass"])
    book.data.polygons.foreach_set("material_index", [0] * 12 + [1] * 6 + [2] * 6 * len(marks))


def add_stack(name: str, place: Matrix, count: int) -> None:
    for i in range(count):
        height, shift = 0.25 - i * 0.015, at(0, 0, 0.032 * i, chance.uniform(-6, 6))
        add_book(
            f"{name} {i + 1}",
            (0.032, 0.16, height),
            place @ shift @ at(height / 2, -0.08, 0, lean=-90),
            chance.random(),
        )


def build_bookcase() -> None:
    levels, bays = [0.76 + 0.345 * i for i in range(5)], [-0.385 + 0.728 * i for i in range(3)]
    case = [box(x - 0.035, x, 1.68, 2, 0, 2.5) for x in (*bays, 1.8)] + [box(-0.45, 1.8, 1.65, 2, 2.5, 2.56)]
    for x in bays:
        case += [box(x, x + 0.693, 1.69, 1.98, z - 0.03, z) for z in levels]
        case += [box(x, x + 0.693, 1.98, 2, 0, 2.5), box(x, x + 0.693, 1.72, 1.98, 0, 0.1)]
        for left in (x, x + 0.347):
            case += [
                box(left, left + 0.346, 1.7, 1.715, 0.1, 0.73),
                *border(left + 0.003, left + 0.343, 0.103, 0.727, 0.055, 1.688, 1.7),
            ]
    add_part("Bookcase", case, "Green paint", bevel=0.003)
    knobs = [cushion((0.012,) * 3, 1, 1, at(x + dx, 1.678, 0.55)) for x in bays for dx in (0.317, 0.377)]
    add_part("Bookcase knobs", knobs, "Brass")
    for shelf, (z, left) in enumerate(product(levels, bays), 1):
        x, end, extra = left + 0.002, left + 0.69, shelf * 3 % 5
        if extra < 3:  # leave room at one end for a vase or a stack
            spot = at(left + (0.15 if shelf % 2 else 0.545), 1.82, z)
            x, end = (x + 0.3, end) if shelf % 2 else (x, end - 0.3)
            if extra == 1:
                add_stack(f"Shelf {shelf} lying book", spot, 3 + shelf % 2)
            else:
                tall, belly = chance.uniform(0.15, 0.27), chance.uniform(0.03, 0.055)
                curve = [(0.025 + belly * sin(pi * min(1, 0.12 + i / 13)), tall * i / 15) for i in range(16)]
                vase = lathe([*curve, (0.02, tall), (0.02, tall * 0.7)])
                add_part(f"Shelf {shelf} vase", [vase], "Glaze" if extra else "Terracotta", spot)
        while x < end - 0.03:  # books come in sets of one to four
            w, h, hue = chance.uniform(0.02, 0.045), chance.uniform(0.18, 0.28), chance.random()
            for _ in range(chance.choice((1, 1, 1, 2, 4))):
                if x + w < end:
                    add_book(f"Shelf {shelf} book", (w, h * 0.68, h), at(x, chance.uniform(1.71, 1.73), z), hue)
                x += w + 0.001


def build_seating() -> None:
    rug = lathe([(0.99, 0), (1, 0.004), (1, 0.008), (0.99, RUG_TOP)], 96)
    add_part("Rug", [rug], "Rug wool", at(-0.4, 0.55, 0))
    chair, stool, flutes = at(-0.66, 0.85, RUG_TOP, -6), at(-0.76, 0.12, RUG_TOP), []
    for angle in range(-112, 113, 16):  # a shell of padded flutes, highest behind the head
        half = 0.205 + 0.2 * max(0, cos(radians(angle * 0.85))) ** 1.6
        place = at(0, 0, 0.2, angle) @ at(0, 0.325, 0, tip=-9) @ at(0, 0, half)
        flutes.append(cushion((0.066, 0.058, half), 0.8, 0.3, place))
    add_part("Armchair shell", [*flutes, cushion((0.36, 0.37, 0.06), 0.8, 0.3, at(0, -0.015, 0.25))], "Velvet", chair)
    add_part("Armchair seat", [cushion((0.3, 0.34, 0.075), 0.7, 0.45, at(0, -0.055, 0.38))], "Velvet", chair)
    add_part("Armchair legs", legs(4, 0.36, 0.29, 0.2), "Walnut", chair)
    add_part(
        "Armchair pillow", [cushion((0.2, 0.17, 0.065), 0.35, 1.2, at(0, 0.17, 0.615, tip=70))], "Blue wool", chair
    )
    add_part("Footstool pad", [cushion((0.23, 0.23, 0.075), 1, 0.5, at(0, 0, 0.295))], "Velvet", stool)
    add_part("Footstool frame", [*legs(4, 0.2, 0.15, 0.2), lathe([(0.2, 0.2), (0.21, 0.235)], 48)], "Walnut", stool)
    table = at(0.16, 0.98, RUG_TOP)
    top = lathe([(0.225, 0.513), (0.25, 0.528), (0.25, 0.536), (0.248, 0.538)], 64)
    add_part("Side table", [top, *legs(3, 0.22, 0.13, 0.513)], "Walnut", table)
    add_stack("Table book", table @ at(0.07, 0.05, 0.538, 25), 2)
    cup = lathe([(0.028, 0), (0.04, 0.015), (0.042, 0.085), (0.038, 0.085), (0.037, 0.065)])
    handle = tube(
        [Vector((0.039 + 0.028 * sin(pi * i / 8), 0, 0.047 + 0.025 * cos(pi * i / 8))) for i in range(9)], 0.005, 0.005
    )
    add_part("Mug", [cup, handle], "Glaze", table @ at(-0.09, -0.13, 0.538, 200))


def build_pendant(place: Matrix) -> None:
    dome = [(0.21 * cos(i * 0.15), 0.15 * sin(i * 0.15)) for i in range(11)]
    shade = lathe([*((r - 0.003, z - 0.002) for r, z in dome[::-1]), *dome], 48)
    rose = lathe([(0.015, 0.89), (0.055, 0.915), (0.055, 0.94)])
    add_part("Pendant shade", [shade, lathe([(0.022, 0.07), (0.022, 0.2), (0.008, 0.21)]), rose], "Brass", place)
    add_part("Pendant cord", [tube([Z * 0.21, Z * 0.89], 0.006, 0.006)], "Brass", place)
    add_part("Pendant globe", [cushion((0.075,) * 3, 1, 1)], "Opal", place).visible_shadow = False
    add_light("Pendant light", "POINT", place.translation, -Z, 14, (1, 0.66, 0.36)).shadow_soft_size = 0.05


def build_plant(place: Matrix) -> None:
    """A rubber plant: three stems with leaves set round them at the golden angle."""
    pot = [(0.12, 0), (0.125, 0.01), (0.17, 0.31), (0.182, 0.315), (0.182, 0.36), (0.163, 0.36), (0.16, 0.31)]
    add_part("Plant pot", [lathe(pot)], "Terracotta", place)
    add_part("Plant soil", [lathe([(0.16, 0.31), (0.06, 0.33)])], "Soil", place)
    stems, leaves = [], []
    for dx, dy, height, count in ((0.02, 0.03, 1.5, 20), (0.17, 0.02, 1.05, 13), (0.02, -0.14, 0.85, 10)):
        path = [
            Vector((dx * (0.2 + i / count), dy * (0.2 + i / count), 0.32 + height * i / count))
            for i in range(count + 1)
        ]
        stems.append(tube(path, 0.013, 0.005))
        for i, point in enumerate(path[4:]):
            length, blade = chance.uniform(0.23, 0.3), []
            for t in (k / 12 for k in range(13)):
                w = 0.004 + length * 0.27 * max(0, sin(pi * (t - 0.15) / 0.85)) ** 0.7
                section = [(-w, w * 0.3), (-w / 2, w * 0.1), (0, -0.002), (w / 2, w * 0.1), (w, w * 0.3)]
                section += [(w / 2, w * 0.1 + 0.002), (0, 0.001), (-w / 2, w * 0.1 + 0.002)]
                blade.append([Vector((x, t * length, z - 0.4 * length * t * t)) for x, z in section])
            leaves.append(moved(blade, at(*point, i * 137.5 + count * 40, chance.uniform(10, 35) + i * 2)))
    add_part("Plant stems", stems, "Walnut", place)
    add_part("Plant leaves", leaves, "Leaf", place)


def add_light(name: str, kind: str, position: Floats, towards: Floats, watts: float, colour: Floats) -> bpy.types.Light:
    light = bpy.data.lights.new(name, kind)
    light.energy, light.color = watts, colour
    add_object(name, light, Matrix.LocRotScale(position, Vector(towards).to_track_quat("-Z", "Y"), None))
    return light


def set_up_shot(scene: bpy.types.Scene) -> None:
    add_light("Late sun", "SUN", (-4, 0, 3), (0.86, 0.3, -0.33), 20, (1, 0.68, 0.38)).angle = radians(1)
    add_light("Window skylight", "AREA", (-1.78, 0.9, 1.55), X, 16, (0.85, 0.92, 1)).size = 1.2
    add_light("Room fill", "AREA", (0.3, -0.9, 2.55), (-0.1, 0.15, -1), 27, (1, 0.88, 0.74)).size = 1.4
    world = scene.world = bpy.data.worlds.new("Evening")
    world.use_nodes = True
    view = node(world, "TexCoord").outputs["Generated"]
    crowns = node(world, "TexNoise", Vector=view, Scale=16, Detail=5, Roughness=0.7).outputs[0]
    height = node(world, "SeparateXYZ", Vector=view).outputs["Z"]
    edge = node(world, "MapRange", Value=crowns, To_Min=-0.07, To_Max=0.16).outputs[0]
    above = node(world, "MapRange", Value=height, From_Min=edge, From_Max=0.32).outputs[0]
    leaves = node(world, "MapRange", Value=crowns, From_Min=0.35, From_Max=0.7).outputs[0]
    woods = node(world, "MixRGB", Fac=leaves, Color1=(0, 0.04, 0.02, 1), Color2=(0.5, 0.36, 0.12, 1)).outputs[0]
    sky = node(world, "MixRGB", Fac=above, Color1=(2.2, 1.25, 0.45, 1), Color2=(0.55, 0.8, 1.25, 1)).outputs[0]
    clear = node(world, "MapRange", Value=above, From_Max=0.03).outputs[0]
    outlook = node(world, "MixRGB", Fac=clear, Color1=woods, Color2=sky).outputs[0]
    world.node_tree.links.new(outlook, world.node_tree.nodes["Background"].inputs["Color"])
    world.cycles.sampling_method = "NONE"  # the area light at the window stands in for it
    scene.camera = add_object("Camera", bpy.data.cameras.new("Camera"), at(1.3, -1.72, 1.2, 30.5, 90))
    scene.camera.data.lens, scene.camera.data.shift_y = 28, -0.068
    render, cycles = scene.render, scene.cycles
    render.engine, render.image_settings.file_format = "CYCLES", "PNG"
    render.resolution_x, render.resolution_y, render.resolution_percentage = 900, 600, 100
    cycles.samples, cycles.use_denoising, cycles.denoising_prefilter = 16, True, "FAST"
    cycles.max_bounces, cycles.diffuse_bounces, cycles.glossy_bounces, cycles.sample_clamp_indirect = 4, 3, 2, 3
    cycles.use_light_tree = cycles.caustics_reflective = cycles.caustics_refractive = False
    scene.view_settings.view_transform, scene.view_settings.look = "AgX", "AgX - Medium High Contrast"


if __name__ == "__main__":
    FINISH = make_materials()
    build_room()
    build_bookcase()
    build_seating()
    build_pendant(at(0.05, 0.98, 1.76))
    build_plant(at(-1.3, 1.58, 0))
    set_up_shot(bpy.context.scene)
