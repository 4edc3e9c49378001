"""A painted wooden toy locomotive: an example written for Worldwright, not an agent's work on the task.

Run it in an empty scene. Parts are drawn in millimetres, and `add_part` turns them to metres. The engine faces -X.
"""

from itertools import pairwise
from math import cos, radians, sin, tau

import bmesh
import bpy
from bpy.types import Material, Object
from mathutils import Matrix, Vector
from mathutils.geometry import interpolate_bezier

MM = 0.001
Floats = tuple[float, ...]
Rings = list[list[Vector]]
FOCUS, ORIGIN = (-10, 0, 66), (0, 0, 0)
DECK, BOILER = 52, 84  # the heights of the footplate's top and of the boiler's axis
SIDES = (("left", -1), ("right", 1))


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


def disc(radius: float, low: float, high: float, edge: float = 1) -> Rings:
    inner = (radius - edge) * 0.9
    return lathe([(inner, low, 0), (radius, low, edge), (radius, high, edge), (inner, high, 0)])


def hoop(inner: float, outer: float, low: float, high: float, edge: float = 1) -> Rings:
    start = ((inner + outer) / 2, low, 0)
    return lathe([start, (outer, low, edge), (outer, high, edge), (inner, high, edge), (inner, low, edge), start], 64)


def slab(outline: list[Floats], low: float, high: float) -> Rings:
    """Extrude an (x, z) outline along Y."""
    return [[Vector((x, y, z)) for x, z in outline] for y in (low, high)]


def softened(part: Object, width: float) -> None:
    bevel = part.modifiers.new("Sanded edges", "BEVEL")
    bevel.width, bevel.segments, bevel.harden_normals = width * MM, 3, True


def pierced(width: float, low: float, high: float, z: float, radius: float) -> Rings:
    """A board 6 thick in the XZ plane, with a round window at height `z`."""
    corners = [(width / 2, high), (-width / 2, high), (-width / 2, low), (width / 2, low)]
    edge = [Vector(a).lerp(Vector(b), k / 12) for a, b in pairwise(corners + corners[:1]) for k in range(12)]
    hole = [(radius * cos(tau * (i + 6) / 48), z + radius * sin(tau * (i + 6) / 48)) for i in range(48)]
    return [*slab(edge, -3, 3), *slab(hole, 3, -3), slab(edge, -3, 3)[0]]


def make_materials() -> None:
    paints = {
        "Red": (0.56, 0.022, 0.016),
        "Green": (0.012, 0.2, 0.11),
        "Blue": (0.018, 0.1, 0.36),
        "Yellow": (0.88, 0.52, 0.03),
        "Black": (0.02, 0.02, 0.023),
        "Cream": (0.85, 0.78, 0.6),
    }
    for name, colour in paints.items():  # thin paint, with the grain showing through
        stops = {0.3: tuple(c * 0.76 for c in colour), 0.6: colour}
        grain(material(name, colour, 0.33), "Base Color", (16, 380, 380), stops, swirl=0.8)
    beech = {0.3: (0.46, 0.25, 0.1), 0.65: (0.72, 0.48, 0.24)}
    grain(material("Beech", beech[0.65], 0.45), "Base Color", (14, 300, 300), beech, swirl=1)
    paper = material("Paper", (0.6, 0.53, 0.42), 0.9, Specular_IOR_Level=0.1)
    grain(paper, "Base Color", (300,) * 3, {0.2: (0.6, 0.53, 0.42), 0.8: (0.64, 0.57, 0.46)})


def build_chassis(toy: Object) -> None:
    add_part("Chassis", [block(206, 52, 15, DECK - 8, 2)], "Beech", (3, 0, 0), toy)
    add_part("Footplate", [block(218, 60, DECK - 8, DECK, 2.5)], "Beech", (1, 0, 0), toy)
    slope = [(-130, 7), (-100, 7), (-100, 44), (-108, 44), (-130, 14)]
    bars = [slab(slope, y - 3.5, y + 3.5) for y in (-24, -12, 0, 12, 24)]
    softened(add_part("Cowcatcher bars", bars, "Red", ORIGIN, toy), 1.2)
    add_part("Cowcatcher rail", [block(12, 62, 5, 12, 2)], "Red", (-126, 0, 0), toy)
    add_part("Coupling", [block(26, 22, 20, 28, 2.5)], "Beech", (115, 0, 0), toy)
    peg = [(3.5, 28, 0), (3.5, 36, 1), (6.5, 39, 2.5), (6, 46, 3.5), (1, 47, 0)]
    add_part("Coupling peg", [lathe(peg)], "Yellow", (120, 0, 0), toy)


def build_boiler(toy: Object) -> None:
    def add_turned(name: str, solids: list[Rings], finish: str, z: float = BOILER) -> None:
        add_part(name, [moved(solid, turn=90, axis="Y") for solid in solids], finish, (0, 0, z), toy)

    add_turned("Boiler", [disc(28, -66, 42)], "Green")
    add_turned("Smokebox", [disc(29.5, -98, -66, 2.5)], "Black")
    add_turned("Boiler bands", [hoop(27, 29.2, x - 2, x + 2, 0.8) for x in (-62, -16, 30)], "Yellow")
    add_turned("Smokebox door", [lathe([(23, -98, 0), (23, -101, 1.5), (12, -106, 8), (1, -106, 0)])], "Cream")
    knob = [(3, -105, 0), (3, -108, 0.8), (6.5, -110, 2), (5, -116, 3), (1, -116.5, 0)]
    add_turned("Door knob", [lathe(knob)], "Red")
    for name, x in (("front", -82), ("rear", 8)):
        add_part(f"Saddle {name}", [block(22, 34, DECK, DECK + 11, 1.5)], "Black", (x, 0, 0), toy)
    funnel = [(13.5, 108, 0), (13.5, 116, 1.5), (9, 119, 1.5), (10, 128, 3), (18, 146, 0), (12, 146, 0), (8, 130, 0)]
    add_part("Funnel", [lathe(funnel)], "Black", (-82, 0, 0), toy)
    add_part("Funnel crown", [hoop(12, 20, 146, 155, 3)], "Red", (-82, 0, 0), toy)
    for name, x, r, top, finish in (("Steam dome", -39, 13, 134, "Yellow"), ("Sand dome", 7, 10, 127, "Beech")):
        dome = [(r + 2, 106, 0), (r + 2, 114, 1), (r, 115.5, 0.6), (r, top, r - 1.5), (0.6, top, 0)]
        add_part(name, [lathe(dome)], finish, (x, 0, 0), toy)


def build_cab(toy: Object) -> None:
    seven = [(-6, 9), (6.5, 9), (6.5, 6), (0.5, -9), (-3.5, -9), (2.2, 5.5), (-6, 5.5)]
    for side, sign in SIDES:
        softened(add_part(f"Cab {side}", [pierced(62, DECK, 132, 110, 13)], "Blue", (73, 27 * sign, 0), toy), 1)
        frame = moved(hoop(12, 16, -1.5, 1.5), turn=90, axis="X")
        add_part(f"Window frame {side}", [frame], "Yellow", (73, 31.2 * sign, 110), toy)
        numeral = moved(slab(seven, -0.5, 0.5), turn=90 + 90 * sign)
        add_part(f"Number {side}", [numeral], "Cream", (73, 30.3 * sign, 80), toy)
    front = moved(pierced(48, DECK, 132, 122, 7), turn=90)
    softened(add_part("Cab front", [front], "Blue", (45, 0, 0), toy), 1)
    add_part("Cab back", [block(6, 48, DECK, 84, 1.2)], "Blue", (101, 0, 0), toy)
    arch = [(-39, 132), (39, 132), *((39 * i / 8, 146 - 9 * (i / 8) ** 2) for i in range(8, -9, -1))]
    softened(add_part("Roof", [moved(slab(arch, -41, 41), turn=90)], "Red", (73, 0, 0), toy), 1.6)


def build_wheels(toy: Object) -> None:
    """A small leading pair and two pairs of spoked drivers, which a rod on each side couples."""
    for name, x, r in (("Leading", -74, 19), ("Front driving", 4, 32), ("Rear driving", 74, 32)):
        add_part(f"{name} axle", [moved(disc(3, -41, 41), turn=90, axis="X")], "Beech", (x, 0, r), toy)
        if r > 20:
            spoke = moved(block(21, 5, -3.5, 3.5, 1.5), (15.5, 0, 0))
            solids = [hoop(24, r, -5, 5, 2.5), hoop(3, 8, -5, 5), *(moved(spoke, turn=45 * i) for i in range(8))]
        else:
            dish = [(3, -5, 0), (r, -5, 2.5), (r, 5, 2.5), (13, 5, 1), (12, 2.5, 0.8), (8, 2.5, 0.8), (7, 5, 0.8)]
            solids = [lathe([*dish, (3, 5, 0), (3, -5, 0)], 64)]
        for side, sign in SIDES:
            facing = [moved(solid, turn=-90 * sign, axis="X") for solid in solids]
            wheel = add_part(f"{name} wheel {side}", facing, "Red", (x, 36 * sign, r), toy)
            cap = lathe([(5.5, 5, 0), (5.5, 7.5, 2), (0.6, 8, 0)])
            add_part(f"{name} cap {side}", [moved(cap, turn=-90 * sign, axis="X")], "Yellow", ORIGIN, wheel)
            if r > 20:
                pin = lathe([(2.2, 3, 0), (2.2, 13, 0), (4, 13, 0.4), (4, 15.5, 1.6), (0.6, 16, 0)], 24)
                add_part(f"{name} pin {side}", [moved(pin, turn=-90 * sign, axis="X")], "Black", (-12, 0, -12), wheel)
    for side, sign in SIDES:
        ends = [moved(disc(6.5, -2, 2), (x, 0, 0), 90, "X") for x in (-35, 35)]
        add_part(f"Coupling rod {side}", [block(64, 3.4, -4, 4), *ends], "Beech", (27, 47 * sign, 20), toy)


def build_studio(scene: bpy.types.Scene) -> None:
    sweep = fillet([(-1200, 0, 0), (900, 0, 500), (900, 1000, 0)], 24)
    points = [Vector((x, y, z)) * MM for y, z in sweep for x in (-1400, 1400)]
    mesh = bpy.data.meshes.new("Backdrop")
    mesh.from_pydata(points, [], [(i, i + 1, i + 3, i + 2) for i in range(0, len(points) - 2, 2)])
    mesh.shade_smooth()
    mesh.materials.append(bpy.data.materials["Paper"])
    add_object("Backdrop", mesh).rotation_euler.z = radians(-36)
    add_softbox("Key", (-620, -160, 680), 8, 0.5, (1, 0.96, 0.9))
    add_softbox("Fill", (250, -800, 330), 2.8, 0.8, (0.9, 0.95, 1))
    add_softbox("Rim", (350, 350, 650), 3, 0.5, (1, 1, 1))
    scene.world = bpy.data.worlds.new("Studio")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.22, 0.22, 0.23, 1)
    scene.camera = aim(add_object("Camera", bpy.data.cameras.new("Camera")), (-335, -465, 215), FOCUS)
    scene.camera.data.lens = 60


def set_up_render(scene: bpy.types.Scene) -> None:
    render, cycles = scene.render, scene.cycles
    render.engine, render.image_settings.file_format = "CYCLES", "PNG"
    render.resolution_x, render.resolution_y, render.resolution_percentage = 900, 675, 100
    cycles.samples, cycles.adaptive_min_samples, cycles.adaptive_threshold = 28, 6, 0.06
    cycles.use_denoising, cycles.denoising_prefilter, cycles.denoising_quality = True, "FAST", "BALANCED"
    cycles.max_bounces, cycles.diffuse_bounces, cycles.sample_clamp_indirect = 4, 2, 4
    cycles.use_light_tree = cycles.caustics_reflective = cycles.caustics_refractive = False
    scene.view_settings.view_transform = "Khronos PBR Neutral"  # AgX would fade the paint


def main() -> None:
    make_materials()
    toy = add_object("Toy locomotive", None)
    for build in (build_chassis, build_boiler, build_cab, build_wheels):
        build(toy)
    build_studio(bpy.context.scene)
    set_up_render(bpy.context.scene)


if __name__ == "__main__":
    main()
