"""A brass clockwork orrery: an example written for Worldwright, not an agent's work on the task.

Run it in an empty scene. Parts are drawn in millimetres, and `add_part` turns them to metres. The train is a true one:
a spring barrel drives a layshaft, whose four wheels drive the four nested tubes that carry the arms. A second layshaft
runs opposite, to balance the load.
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
FOCUS, FRAMES = (0, 0, 146), 48
MODULE = 2.2  # a wheel's pitch diameter for each of its teeth
ORIGIN, ECLIPTIC = (0, 0, 0), 270
LAY_ANGLE, BARREL_ANGLE = -8, -128  # from the centre to the layshaft, and from there to the barrel
LAYSHAFT = Matrix.Rotation(radians(LAY_ANGLE), 3, "Z") @ Vector((30 * MODULE, 0, 0))
BARREL = LAYSHAFT + Matrix.Rotation(radians(BARREL_ANGLE), 3, "Z") @ Vector((22.5 * MODULE, 0, 0))
# Name, turns in a loop, teeth on its wheel, orbit radius, globe radius, starting angle. Meshing pairs have 60 teeth,
# and the layshaft makes two turns, so a wheel of n teeth makes 2 (60 - n) / n.
PLANETS = [
    ("Venus", 4, 20, 58, 13, 215),
    ("Earth", 3, 24, 98, 17, -35),
    ("Mars", 2, 30, 138, 13, 172),
    ("Saturn", 1, 40, 198, 21, 12),
]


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


def rod(radius: float, low: float, high: float, sides: int = 24) -> Rings:
    edge = min(0.8, (high - low) / 3, radius / 4)
    return lathe([(radius / 2, low, 0), (radius, low, edge), (radius, high, edge), (radius / 2, high, 0)], sides)


def hoop(inner: float, outer: float, low: float, high: float, sides: int = 32) -> Rings:
    edge = min(0.8, (high - low) / 3)
    return lathe([(inner, low, 0), (outer, low, edge), (outer, high, edge), (inner, high, 0), (inner, low, 0)], sides)


def ball(radius: float, z: float = 0) -> Rings:
    angles = [tau * (i + 0.2) / 32.8 for i in range(17)]
    return lathe([(radius * sin(a), z - radius * cos(a), 0) for a in angles], 32)


def bar(start: float, end: float, width: float, low: float, high: float, angle: float = 0) -> Rings:
    """A bar that runs outwards from the Z axis."""
    return moved(moved(block(end - start, width, low, high, 0.4), ((start + end) / 2, 0, 0)), turn=angle)


def wheel(teeth: int, bore: float, z: float, phase: float) -> list[Rings]:
    """A wheel with five spokes, and a tooth that points `phase` degrees round from X."""
    pitch = teeth * MODULE / 2
    tooth = [(-0.33, -1.2), (-0.22, 0), (-0.09, 0.9), (0.09, 0.9), (0.22, 0), (0.33, -1.2)]
    outline = [(pitch + rise * MODULE, tau * (i + step) / teeth) for i in range(teeth) for step, rise in tooth]
    outer = [[polar(r, a, z + h) for r, a in outline] for h in (0, 5)]
    inner = [[polar(pitch - 7, a, z + h) for _, a in outline] for h in (5, 0)]
    spokes = [bar(bore + 2, pitch - 6, 4, z + 0.8, z + 4.2, 72 * i) for i in range(5)]
    parts = [[*outer, *inner, outer[0]], hoop(bore, bore + 3.5, z - 2, z + 7), *spokes]
    return [moved(part, turn=phase) for part in parts]


def spin(name: str, at: Floats, turns: int, parent: Object) -> Object:
    """An axis that comes back to its first pose one frame after the last, so that no pose shows twice."""
    axis = add_object(name, None, parent)
    axis.location, axis.empty_display_size = Vector(at) * MM, 0.02
    for frame, angle in ((1, 0), (FRAMES + 1, turns * tau)):
        axis.rotation_euler.z = angle
        axis.keyframe_insert("rotation_euler", index=2, frame=frame)
    for key in axis.animation_data.action.fcurves[0].keyframe_points:
        key.interpolation = "LINEAR"
    return axis


def make_materials() -> None:
    brushing = {0.3: (0.27,) * 3, 0.7: (0.32,) * 3}
    for name, colour in {"Brass": (0.9, 0.6, 0.22), "Copper": (0.95, 0.56, 0.36), "Steel": (0.7, 0.72, 0.75)}.items():
        grain(material(name, colour, 0.3, Metallic=1), "Roughness", (40, 40, 300), brushing)
    sea, cream = (0.01, 0.11, 0.55), (0.85, 0.68, 0.4)
    patterns = {
        "Mahogany": (0.28, (14, 170, 170), {0.3: (0.04, 0.007, 0.003), 0.7: (0.2, 0.045, 0.014)}),
        "Enamel": (0.25, (60, 60, 60), {0.3: (0.003, 0.008, 0.04), 0.7: (0.006, 0.022, 0.1)}),
        "Venus": (0.3, (40, 40, 110), {0.35: (0.75, 0.5, 0.25), 0.6: (0.9, 0.85, 0.72)}),
        "Earth": (0.25, (70, 70, 70), {0.51: sea, 0.54: (0.08, 0.36, 0.08), 0.7: cream}),
        "Mars": (0.35, (110, 110, 110), {0.35: (0.22, 0.025, 0.01), 0.6: (0.75, 0.13, 0.03)}),
        "Saturn": (0.3, (4, 4, 170), {0.38: (0.42, 0.19, 0.06), 0.58: cream}),
    }
    for name, (roughness, scale, stops) in patterns.items():
        grain(material(name, cream, roughness), "Base Color", scale, stops, swirl=0.4)
    sun = material("Sun", (0.1, 0.04, 0.005), 0.2, Emission_Strength=1.05)
    grain(sun, "Emission Color", (70, 70, 70), {0.3: (1, 0.33, 0.02), 0.7: (1, 0.68, 0.12)})
    sun.cycles.emission_sampling = "NONE"  # the lamp within it does the lighting, with less noise
    material("Cloth", (0.02, 0.031, 0.063), 1, Specular_IOR_Level=0)


def build_frame(orrery: Object) -> None:
    """The base, and the pillars and calendar ring that hold the arbors."""
    moulding = [(120, 12, 0), (150, 12, 2), (150, 22, 4), (142, 24, 2), (139, 34, 3), (143, 37, 1), (143, 42, 2)]
    add_part("Base", [lathe([*moulding, (138, 42, 0), (100, 42, 0)], 96)], "Mahogany", ORIGIN, orrery)
    add_part("Base dial", [rod(132, 42, 43, 96)], "Enamel", ORIGIN, orrery)
    add_part("Base bezel", [hoop(132, 136, 42, 45, 96)], "Brass", ORIGIN, orrery)
    foot = [(6, 0, 0), (15, 0, 4), (15, 9, 4), (9, 10, 0), (9, 12, 0)]
    pillar = [(9, 43, 0), (9, 48, 1), (4, 51, 1), (8.5, 66, 9), (3.4, 100, 9), (3.4, 134, 1), (7, 138, 1), (4, 142, 1)]
    pillar += [(7, 146, 1), (7, 150, 0)]
    for i in range(3):
        at = polar(119, radians(90 + 120 * i))
        add_part(f"Foot {i + 1}", [lathe(foot, 24)], "Brass", at * 1.15, orrery)
        add_part(f"Pillar {i + 1}", [lathe(pillar, 24), rod(4.5, 155, 157), ball(3.5, 159)], "Brass", at, orrery)
    arms = [bar(12, 112, 8, 150.5, 154.5, LAY_ANGLE + 180 * i) for i in range(2)]
    bearings = [hoop(9, 15, 148, 158), *(moved(hoop(3, 8, 148, 157), at) for at in (LAYSHAFT, -LAYSHAFT))]
    add_part("Calendar ring", [hoop(110, 128, 150, 155, 96), *arms, *bearings], "Brass", ORIGIN, orrery)
    marks = [bar(121 if i % 6 else 113, 126.5, 1.3, 154.5, 155.4, 5 * i) for i in range(72) if i % 24 != 18]
    add_part("Calendar marks", marks, "Enamel", ORIGIN, orrery)
    cups = [moved(rod(10, 43, 47), at) for at in (ORIGIN, LAYSHAFT, -LAYSHAFT, BARREL)]
    add_part("Lower bearings", cups, "Brass", ORIGIN, orrery)


def build_drive(orrery: Object) -> None:
    barrel = spin("Barrel axis", BARREL, 1, orrery)
    add_part("Spring barrel", [rod(26, 47, 63, 48), rod(3, 63, 73), block(6, 6, 72, 79)], "Steel", ORIGIN, barrel)
    add_part("Barrel wheel", wheel(30, 3, 65, BARREL_ANGLE + 180), "Brass", ORIGIN, barrel)
    for side, at in (("Left", -LAYSHAFT), ("Right", LAYSHAFT)):
        axis = spin(f"{side} layshaft axis", at, -2, orrery)
        add_part(f"{side} layshaft", [rod(3, 47, 159)], "Steel", ORIGIN, axis)
        for level, (_, _, teeth, *_) in enumerate(PLANETS):
            driver = wheel(60 - teeth, 3, 82 + 16 * level, LAY_ANGLE + 180 / (60 - teeth))  # a gap faces a tooth
            add_part(f"{side} layshaft wheel {level + 1}", driver, "Copper", ORIGIN, axis)
    add_part("Layshaft pinion", wheel(15, 3, 65, BARREL_ANGLE + 12), "Copper", ORIGIN, axis)


def build_planets(orrery: Object) -> None:
    """The innermost tube is the longest: it has the lowest wheel and the highest arm."""
    for level, (name, turns, teeth, orbit, radius, angle) in enumerate(PLANETS):
        axis = spin(f"{name} axis", ORIGIN, turns, orrery)
        bore, low, z = 3 + 1.5 * level, 82 + 16 * level, 214 - 15 * level
        add_part(f"{name} tube", [hoop(bore, bore + 1.5, low - 2, z + 9)], "Steel", ORIGIN, axis)
        add_part(f"{name} wheel", wheel(teeth, bore + 1.5, low, LAY_ANGLE), "Brass", ORIGIN, axis)
        arm = [hoop(bore + 1.5, bore + 8, z - 3, z + 8), bar(bore + 5, orbit, 6, z, z + 4.5, angle)]
        arm += [bar(-30 - 6 * level, -bore - 5, 5, z, z + 4.5, angle)]
        arm += [moved(ball(6), polar(-32 - 6 * level, radians(angle), z + 2.2))]
        top = ECLIPTIC - radius
        post = [(3, z - 3, 0), (6, z - 2, 1), (6, z + 7, 1), (2, z + 11, 1), (2, top - 4, 1), (5, top + 1.5, 0)]
        arm += [moved(lathe(post, 16), polar(orbit, radians(angle)))]
        add_part(f"{name} arm", arm, "Brass", ORIGIN, axis)
        globe = add_part(name, [ball(radius)], name, polar(orbit, radians(angle), ECLIPTIC), axis)
    globe.rotation_euler = radians(12), radians(-20), 0  # Saturn, the last
    pins = [bar(20, 36, 2, -0.5, 0.5, 120 * i) for i in range(3)]
    add_part("Saturn ring", [hoop(27, 33, -0.8, 0.8, 64), hoop(34.5, 39, -0.8, 0.8, 64), *pins], "Brass", ORIGIN, globe)
    stem = [(3, 47, 0), (3, 223, 0), (7, 224, 1), (7, 228, 1), (3.5, 231, 1), (4, 236, 1), (12, 242.5, 0)]
    add_part("Sun stem", [lathe(stem, 24)], "Brass", ORIGIN, orrery)
    add_part("Sun", [ball(30)], "Sun", (0, 0, ECLIPTIC), orrery).visible_shadow = False
    lamp = add_object("Sunlight", bpy.data.lights.new("Sunlight", "POINT"), orrery)
    lamp.location.z, lamp.data.energy, lamp.data.color = ECLIPTIC * MM, 1.2, (1, 0.62, 0.28)
    lamp.data.shadow_soft_size = 0.02


def build_studio(scene: bpy.types.Scene) -> None:
    sweep = fillet([(-3000, 0, 0), (1300, 0, 700), (1300, 1500, 0)], 24)
    points = [Vector((x, y, z)) * MM for y, z in sweep for x in (-5000, 5000)]
    mesh = bpy.data.meshes.new("Backdrop")
    mesh.from_pydata(points, [], [(i, i + 1, i + 3, i + 2) for i in range(0, len(points) - 2, 2)])
    mesh.shade_smooth()
    mesh.materials.append(bpy.data.materials["Cloth"])
    add_object("Backdrop", mesh).visible_glossy = False  # the brass mirrors the warm world instead
    add_softbox("Key", (-600, -700, 520), 14, 0.8, (1, 0.93, 0.82))
    add_softbox("Rim", (550, 450, 700), 8, 0.6, (0.7, 0.85, 1))
    scene.world = bpy.data.worlds.new("Gallery")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.2, 0.18, 0.16, 1)
    scene.world.cycles.sampling_method = "NONE"
    scene.camera = aim(add_object("Camera", bpy.data.cameras.new("Camera")), (0, -855, 392), FOCUS)
    scene.camera.data.lens = 58


def set_up_render(scene: bpy.types.Scene) -> None:
    render, cycles = scene.render, scene.cycles
    render.engine, render.image_settings.file_format = "CYCLES", "FFMPEG"
    render.ffmpeg.format, render.ffmpeg.codec, render.ffmpeg.constant_rate_factor = "MPEG4", "H264", "PERC_LOSSLESS"
    render.resolution_x, render.resolution_y, render.resolution_percentage = 480, 360, 100
    scene.frame_start, scene.frame_end, render.fps, render.use_persistent_data = 1, FRAMES, 24, True
    cycles.samples, cycles.use_adaptive_sampling, cycles.filter_width = 5, False, 1.5
    cycles.use_denoising, cycles.denoising_prefilter, cycles.denoising_quality = True, "FAST", "FAST"
    cycles.max_bounces, cycles.diffuse_bounces, cycles.sample_clamp_indirect = 3, 0, 2
    cycles.use_light_tree = cycles.caustics_reflective = cycles.caustics_refractive = False
    scene.view_settings.view_transform = "Khronos PBR Neutral"
    scene.frame_set(1)


def main() -> None:
    make_materials()
    orrery = add_object("Orrery", None)
    for build in (build_frame, build_drive, build_planets):
        build(orrery)
    build_studio(bpy.context.scene)
    set_up_render(bpy.context.scene)


if __name__ == "__main__":
    main()
