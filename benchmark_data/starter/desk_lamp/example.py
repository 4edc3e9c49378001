"""An articulated desk lamp in a studio: an example written for Worldwright, not an agent's work on the task.

Run it in an empty scene. Parts are drawn in millimetres, the arm in the XZ plane, and `add_part` turns them to metres.
"""

from itertools import pairwise
from math import cos, radians, sin, tau

import bmesh
import bpy
from bpy.types import Material, Object
from mathutils import Matrix, Vector
from mathutils.geometry import interpolate_bezier

MM = 0.001
X, Y, Z = Vector((1, 0, 0)), Vector((0, 1, 0)), Vector((0, 0, 1))
Floats = tuple[float, ...]


def frame(origin: Floats, direction: Vector = Z) -> Matrix:
    """A placement at `origin` whose Z axis points along `direction`."""
    return Matrix.Translation(origin) @ Z.rotation_difference(direction).to_matrix().to_4x4()


# The pose. Every part is placed from these joints, so the lamp stays assembled when one of them moves.
CENTRE, SHOULDER, ANCHOR = Matrix(), Vector((8, 0, 92)), Vector((-36, 0, 62))
LOWER = frame(SHOULDER, Vector((-0.55, 0, 1)))
UPPER = frame(LOWER @ (Z * 260), Vector((1, 0, 0.42)))
WRIST = frame(UPPER @ (Z * 290), Vector((1, 0, 0.48)))
SHADE = WRIST @ frame((0, 0, 62)) @ Matrix.Rotation(radians(-15), 4, "Z") @ frame((112, 0, 0), -X)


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
    for key, value in {"Scale": 1, "Detail": 5, "Roughness": 0.6, "Distortion": swirl}.items():
        noise.inputs[key].default_value = value
    for index, (position, colour) in enumerate(stops.items()):
        stop = ramp.color_ramp.elements[index] if index < 2 else ramp.color_ramp.elements.new(position)
        stop.position, stop.color = position, (*colour, 1)
    link(coords.outputs["Object"], mapping.inputs["Vector"])
    link(mapping.outputs["Vector"], noise.inputs["Vector"])
    link(noise.outputs[0], ramp.inputs[0])
    link(ramp.outputs["Color"], nodes["Principled BSDF"].inputs[socket])
    return target


def make_materials() -> dict[str, Material]:
    stone, wood, cloth = (0.78, 0.75, 0.69), (0.27, 0.115, 0.04), (0.5, 0.4, 0.28)
    veins = {0.42: stone, 0.485: (0.56, 0.55, 0.53), 0.5: (0.16, 0.16, 0.17), 0.52: stone}
    figure = {0.32: (0.055, 0.02, 0.009), 0.68: wood}
    brushing = {0.3: (0.22,) * 3, 0.7: (0.36,) * 3}
    made = [
        material("Enamel", (0.68, 0.1, 0.015), 0.28, Coat_Weight=1, Coat_Roughness=0.05),
        material("Reflector", (0.75, 0.48, 0.22), 0.36, Metallic=0.8),
        material("Steel", (0.62, 0.61, 0.6), 0.36, Metallic=1),
        material("Rubber", (0.012, 0.012, 0.012), 0.7),
        material("Opal", (0.9, 0.9, 0.9), 0.1, Emission_Color=(1, 0.74, 0.44, 1), Emission_Strength=6),
        material("Paper", (0.04, 0.062, 0.078), 0.85, Specular_IOR_Level=0),
        grain(material("Brass", (0.92, 0.6, 0.27), 0.3, Metallic=1), "Roughness", (60, 60, 400), brushing),
        grain(material("Marble", stone, 0.18), "Base Color", (8, 15, 12), veins, swirl=1.1),
        grain(material("Walnut", wood, 0.42), "Base Color", (330, 330, 13), figure, swirl=0.7),
        grain(material("Fabric", cloth, 0.9), "Base Color", (900,) * 3, {0.35: (0.12, 0.07, 0.04), 0.6: cloth}),
    ]
    return {each.name: each for each in made}


def add_object(name: str, data: bpy.types.ID | None, parent: Object | None = None) -> Object:
    result = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(result)
    result.parent = parent
    return result


def add_part(name: str, rings: list[list[Vector]], finish: Material, place: Matrix, parent: Object | None) -> Object:
    """Skin a run of rings and cap both ends, which makes every part a closed solid."""
    solid = bmesh.new()
    loops = [[solid.verts.new(point * MM) for point in ring] for ring in rings]
    for near, far in pairwise(loops):
        for i in range(len(near)):
            solid.faces.new((near[i - 1], near[i], far[i], far[i - 1])).smooth = True
    for end in (loops[0], loops[-1]):
        solid.faces.new(end)
    bmesh.ops.recalc_face_normals(solid, faces=solid.faces)
    part = add_object(name, bpy.data.meshes.new(name), parent)
    solid.to_mesh(part.data)
    solid.free()
    part.data.materials.append(finish)
    part.location, part.rotation_euler = place.translation * MM, place.to_euler()
    return part


def fillet(corners: list[Floats], steps: int) -> list[Vector]:
    """Round off a path. Each corner's last number says how far its rounding reaches."""
    points = [Vector(corner[:-1]) for corner in corners]
    path = [points[0]]
    for before, at, after, corner in zip(points, points[1:], points[2:], corners[1:], strict=False):
        start, end = (at + (to - at).normalized() * corner[-1] for to in (before, after))
        path += interpolate_bezier(start, start.lerp(at, 0.58), end.lerp(at, 0.58), end, steps if corner[-1] > 3 else 4)
    return [*path, points[-1]]


def lathe(profile: list[Floats], sides: int = 32, knurl: float = 0) -> list[list[Vector]]:
    """Turn (radius, height, rounding) corners about Z; `knurl` cuts grooves into the widest band."""
    band = max(corner[0] for corner in profile) - 0.1
    spokes = [X * cos(tau * i / sides) + Y * sin(tau * i / sides) for i in range(sides)]
    path = fillet(profile, 14)
    return [[s * (r - knurl * (i % 2) * (r > band)) + Z * z for i, s in enumerate(spokes)] for r, z in path]


def disc(radius: float, low: float, high: float, sides: int = 24, knurl: float = 0) -> list[list[Vector]]:
    edge = min(0.8, (high - low) / 3, radius / 4)
    return lathe([(radius / 2, low, 0), (radius, low, edge), (radius, high, edge), (radius / 2, high, 0)], sides, knurl)


def plate(circles: list[Floats], y: float, thickness: float) -> list[list[Vector]]:
    """A bevelled slab whose outline is a belt drawn tight round (x, z, radius) circles."""
    normals = [X * cos(tau * (i + 0.5) / 48) + Z * sin(tau * (i + 0.5) / 48) for i in range(48)]
    outline = [(max((X * x + Z * z + n * r for x, z, r in circles), key=n.dot), n) for n in normals]
    half = thickness / 2
    edge = fillet([(-2, -half, 0), (0, -half, half / 3), (0, half, half / 3), (-2, half, 0)], 4)
    return [[point + n * inset + Y * (y + depth) for point, n in outline] for inset, depth in edge]


def tube(path: list[Vector], radius: float, sides: int = 10) -> list[list[Vector]]:
    rings, side = [], (path[1] - path[0]).orthogonal()
    for i, point in enumerate(path):
        along = (path[min(i + 1, len(path) - 1)] - path[max(i - 1, 0)]).normalized()
        side = (side - side.project(along)).normalized() * radius  # carried from ring to ring, so it never twists
        rings.append([point + Matrix.Rotation(tau * k / sides, 3, along) @ side for k in range(sides)])
    return rings


def add_spring(name: str, start: Vector, end: Vector, finish: dict[str, Material], parent: Object) -> None:
    """A coil and its tension rod, hung between two pins by an eye at each end."""
    place, length = frame(start, end - start), (end - start).length
    turns = [(i * tau / 10, min(1, 0.4 + min(i, 220 - i) / 25), 14 + i * 0.435) for i in range(221)]
    coil = [Vector((6 * taper * cos(angle), 6 * taper * sin(angle), z)) for angle, taper, z in turns]
    add_part(f"{name} coil", tube(coil, 1.25, 6), finish["Steel"], place, parent)
    for label, pin, low, high in (("lower", start, 3.5, 19), ("upper", end, 105, length - 3.5)):
        add_part(f"{name} {label} rod", disc(1.7, low, high, 12), finish["Steel"], place, parent)
        add_part(f"{name} {label} eye", disc(4.6, -2, 2), finish["Brass"], frame(pin, Y), parent)


def add_knobs(name: str, joint: Vector, width: float, finish: dict[str, Material], parent: Object) -> None:
    """An axle through a joint `width` wide, clamped by a knurled knob on each side."""
    half = width / 2
    add_part(f"{name} axle", disc(3.2, -half - 10.5, half + 10.5), finish["Steel"], frame(joint, Y), parent)
    for side, place in (("front", frame(joint, -Y)), ("back", frame(joint, Y))):
        add_part(f"{name} {side} washer", disc(8, half, half + 2), finish["Rubber"], place, parent)
        add_part(f"{name} {side} knob", disc(11.5, half + 2, half + 9, 64, 0.9), finish["Brass"], place, parent)


def build_base(finish: dict[str, Material], base: Object) -> None:
    switch, brass = frame((52, -34, 29)), finish["Brass"]
    stone = [(60, 7, 0), (90, 7, 1), (90, 29, 4), (85, 29, 0.5), (10, 29, 0)]
    turret = [(20, 29, 0), (30, 29, 0.5), (30, 33, 1), (22, 34, 1), (22, 42, 1.5), (15, 42, 0)]
    lever = [(1, 4, 0), (1.6, 4, 0.2), (2.8, 20, 2), (0.3, 20.4, 0)]
    add_part("Base pad", disc(84, 0, 2, 64), finish["Rubber"], CENTRE, base)
    add_part("Base band", disc(89, 2, 7, 96), brass, CENTRE, base)
    add_part("Base stone", lathe(stone, 96), finish["Marble"], CENTRE, base)
    add_part("Swivel", lathe(turret, 48), brass, CENTRE, base)
    add_part("Switch nut", disc(8, 0, 3, 48, 0.6), brass, switch, base)
    add_part("Switch collar", disc(4.5, 3, 7), brass, switch, base)
    add_part("Switch lever", lathe(lever, 16), finish["Steel"], switch @ frame((-1, 0, 0), Z + X * 0.3), base)
    cheek = [(SHOULDER.x, SHOULDER.z, 15), (ANCHOR.x, ANCHOR.z, 8), (-11, 44, 3), (11, 44, 3)]
    for side, y in (("front", -13), ("back", 13)):
        add_part(f"Fork {side}", plate(cheek, y, 4), finish["Enamel"], CENTRE, base)


def build_arm(finish: dict[str, Material], arm: Object) -> None:
    """Twin lower slats clasp a single upper one; two springs hold the lower arm, a third the upper arm's tail."""
    brass, walnut, peg, tail = finish["Brass"], finish["Walnut"], LOWER @ (Z * 175), UPPER @ (Z * -48)
    add_part("Upper slat", plate([(0, -22, 10), (0, 0, 11), (0, 290, 9)], 0, 10), walnut, UPPER, arm)
    for side, sign in (("front", -1), ("back", 1)):
        add_part(f"Lower slat {side}", plate([(0, 0, 11), (0, 260, 11)], 8 * sign, 6), walnut, LOWER, arm)
        add_part(f"Elbow disc {side}", disc(17, 11, 14, 48), finish["Enamel"], frame(UPPER.translation, Y * sign), arm)
        add_part(f"Tail strap {side}", plate([(0, -48, 6), (0, -24, 6)], 6 * sign, 2), brass, UPPER, arm)
        add_part(f"Wrist cheek {side}", plate([(0, 0, 14), (0, 21, 7)], 6.5 * sign, 3), brass, WRIST, arm)
        add_spring(f"Spring {side}", ANCHOR + Y * 21 * sign, peg + Y * 21 * sign, finish, arm)
    add_spring("Spring centre", ANCHOR, tail, finish, arm)
    pins = {"Anchor": (ANCHOR, 26), "Spring": (peg, 26), "Tail": (tail, 9), "Strap": (UPPER @ (Z * -24), 8)}
    for name, (at, reach) in pins.items():
        add_part(f"{name} pin", disc(2.6, -reach, reach), finish["Steel"], frame(at, Y), arm)
    for i, (x, z) in enumerate([(0, 0), (4.6, 75), (4.6, 155), (0, 175)], 1):  # the middle two carry cable guides
        add_part(f"Spacer {i}", disc(6, -5, 5), brass, LOWER @ frame((x, 0, z), Y), arm)
    for name, at, width in (("Shoulder", LOWER, 30), ("Elbow", UPPER, 28), ("Wrist", WRIST, 16)):
        add_knobs(name, at.translation, width, finish, arm)
    add_part("Wrist stem", disc(5.5, 14, 34), brass, WRIST, arm)
    add_part("Wrist boss", disc(9, 30, 36.5), brass, WRIST, arm)


def build_head(finish: dict[str, Material], head: Object) -> None:
    shell = [(86, 0, 1), (84, 70, 56), (27, 82, 9), (27, 138, 1), (20, 138, 0)]
    lining = [(84.4, 0.5, 0.3), (82.4, 68.4, 55), (10, 80, 0)]
    bowl = [(10, 79, 0), (81.4, 67.4, 54), (83.4, 0.5, 0.3), *lining]
    cap = [(20, 138, 0), (27.6, 138, 0.5), (27.6, 152, 7), (6, 153, 1), (6, 162, 1.5), (3, 162, 0)]
    bulb = [(0.5, 0, 0), (29, 0, 28), (29, 45, 16), (13, 54, 3), (13, 64, 0)]
    rim = [X * 85.2 * cos(tau * i / 96) + Y * 85.2 * sin(tau * i / 96) for i in range(97)]
    add_part("Shade", lathe([*lining[:0:-1], (84.4, 0, 0.3), *shell], 96), finish["Enamel"], SHADE, head)
    add_part("Reflector", lathe(bowl, 64), finish["Reflector"], SHADE, head)
    add_part("Shade rim", tube(rim, 2.2), finish["Brass"], SHADE, head)
    add_part("Shade cap", lathe(cap, 48), finish["Brass"], SHADE, head)
    add_part("Shade band", disc(27.8, 93, 98, 128, 0.5), finish["Brass"], SHADE, head)
    add_part("Socket", disc(17, 62, 79.5), finish["Brass"], SHADE, head)
    add_part("Bulb", lathe(bulb), finish["Opal"], SHADE, head).visible_shadow = False  # the spot shines from within
    spot = add_light("Bulb light", "SPOT", SHADE @ (Z * 24), SHADE @ (Z * -100), 75, (1, 0.4, 0.12))
    spot.parent = head
    spot.data.spot_size, spot.data.spot_blend, spot.data.shadow_soft_size = radians(108), 1, 0.02


def build_cable(finish: dict[str, Material], cable: Object) -> None:
    """From the cap, through guides on the arm with slack at each joint, to the base; then on to a desk grommet."""
    head = [(SHADE, 0, 0, 160, 0), (SHADE, 0, 0, 196, 28), (UPPER, -88, 0, 280, 32), (UPPER, -13.6, 0, 238, 52)]
    elbow = [(UPPER, -13.6, 0, 70, 24), (UPPER, -6, 46, 24, 34), (LOWER, 14.6, 0, 195, 30)]
    foot = [(LOWER, 14.6, 0, 45, 18), (CENTRE, 46, 0, 90, 24), (CENTRE, 46, 0, 29, 0)]
    route = [(*(place @ Vector(point)), reach) for place, *point, reach in head + elbow + foot]
    desk = [(-88, 0, 16, 0), (-116, 0, 16, 14), (-146, 0, 2.6, 16), (-225, 5, 2.6, 60), (-205, 140, 2.6, 46)]
    desk += [(-265, 172, 2.6, 20), (-305, 193, 20, 15), (-305, 193, 1, 0)]
    for name, corners in (("Arm cable", route), ("Desk cable", desk)):
        add_part(name, tube(fillet(corners, 14), 2.6), finish["Fabric"], CENTRE, cable)
    for i, (place, x, z) in enumerate(
        [(UPPER, -13.6, 180), (UPPER, -13.6, 105), (LOWER, 14.6, 155), (LOWER, 14.6, 75)], 1
    ):
        add_part(f"Cable guide {i}", disc(4.6, -3, 3), finish["Brass"], place @ frame((x, 0, z)), cable)
    add_part("Cable inlet", disc(5.5, 0, 5), finish["Brass"], frame((46, 0, 29)), cable)
    add_part("Cable outlet", disc(5, 0, 10), finish["Brass"], frame((-89, 0, 16), -X), cable)
    add_part("Grommet", disc(15, 0, 2.5, 48), finish["Brass"], frame((-305, 193, 0)), cable)
    add_part("Grommet seal", disc(9, 2.5, 3.2), finish["Rubber"], frame((-305, 193, 0)), cable)


def aim(target: Object, position: Floats, at: Floats) -> Object:
    target.location = Vector(position) * MM
    target.rotation_euler = (Vector(at) - Vector(position)).to_track_quat("-Z", "Y").to_euler()
    return target


def add_light(name: str, kind: str, position: Floats, at: Floats, watts: float, colour: Floats) -> Object:
    light = bpy.data.lights.new(name, kind)
    light.energy, light.color = watts, colour
    return aim(add_object(name, light), position, at)


def build_studio(scene: bpy.types.Scene, paper: Material) -> None:
    sweep = fillet([(-1500, 0, 0), (1200, 0, 800), (1200, 1500, 0)], 24)
    points = [Vector((x, y, z)) * MM for y, z in sweep for x in (-1800, 1800)]
    mesh = bpy.data.meshes.new("Backdrop")
    mesh.from_pydata(points, [], [(i, i + 1, i + 3, i + 2) for i in range(0, len(points) - 2, 2)])
    mesh.shade_smooth()
    mesh.materials.append(paper)
    add_object("Backdrop", mesh)
    add_light("Key", "AREA", (-850, -800, 1050), (50, 0, 250), 24, (1, 0.97, 0.94)).data.size = 0.8
    add_light("Fill", "AREA", (1000, -1200, 450), (50, 0, 250), 6, (0.85, 0.93, 1)).data.size = 1.2
    add_light("Rim", "AREA", (600, 600, 1100), (50, 0, 300), 14, (0.85, 0.95, 1)).data.size = 0.6
    glow = add_light("Backdrop glow", "SPOT", (700, -100, 1300), (60, 950, 90), 150, (0.3, 0.85, 1)).data
    glow.spot_size, glow.spot_blend = radians(52), 1
    scene.world = bpy.data.worlds.new("Studio")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.14, 0.14, 0.14, 1)
    scene.camera = aim(add_object("Camera", bpy.data.cameras.new("Camera")), (100, -1660, 520), (100, 0, 236))
    scene.camera.data.lens = 70


def set_up_render(scene: bpy.types.Scene) -> None:
    render, cycles = scene.render, scene.cycles
    render.engine, render.image_settings.file_format = "CYCLES", "PNG"
    render.resolution_x, render.resolution_y, render.resolution_percentage = 960, 720, 100
    # Adaptive sampling leaves the plain backdrop early and spends the time on the lamp.
    cycles.samples, cycles.adaptive_min_samples, cycles.adaptive_threshold = 40, 6, 0.08
    cycles.use_denoising, cycles.denoising_prefilter, cycles.denoising_quality = True, "FAST", "BALANCED"
    cycles.max_bounces, cycles.diffuse_bounces, cycles.sample_clamp_indirect = 4, 2, 4
    cycles.use_light_tree = False  # with so few lights it costs more than it saves
    cycles.caustics_reflective = cycles.caustics_refractive = False
    scene.view_settings.view_transform = "Khronos PBR Neutral"  # AgX would fade the orange to salmon


def main() -> None:
    finish, lamp = make_materials(), add_object("Desk lamp", None)
    lamp.rotation_euler.z = radians(-16)
    for name, build in (("Base", build_base), ("Arm", build_arm), ("Head", build_head), ("Cable", build_cable)):
        build(finish, add_object(name, None, lamp))
    build_studio(bpy.context.scene, finish["Paper"])
    set_up_render(bpy.context.scene)


if __name__ == "__main__":
    main()
