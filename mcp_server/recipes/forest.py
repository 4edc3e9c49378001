"""A forest clearing in any season and light, with undergrowth and a camera

Share a few meshes among all the trunks, and keep the lines to the camera and the sun free. A volume is slow and noisy:
fade each material with distance instead, to the colour and density in scene["haze"], which can be keyed.
Role: stage
Keywords: woods, woodland, glade, jungle, canopy, ferns, autumn, misty, outdoors, 森林 树林 林间 丛林 秋天
"""

import math
import random

import bpy
from mathutils import Euler, Vector, noise

SEASON = "summer"  # one of spring, summer, autumn, winter: the colours of foliage and ground
TIME = "noon"  # one of dawn, noon, afternoon, dusk, night, storm: the light
MIST = 0.25  # 0 to 1: from clear air to thick mist
TREES = 110  # 30 to 180: how many
VIEW = 7.0  # 1.5 to 14: metres of height in frame at the clearing; more if the subject needs it

FOLIAGE, SOIL = {
    "spring": ([(0.12, 0.35, 0.03), (0.45, 0.6, 0.1)], [(0.04, 0.06, 0.015), (0.13, 0.22, 0.04)]),
    "summer": ([(0.025, 0.15, 0.02), (0.2, 0.42, 0.05)], [(0.025, 0.018, 0.01), (0.08, 0.09, 0.025)]),
    "autumn": ([(0.5, 0.1, 0.01), (0.75, 0.5, 0.04)], [(0.015, 0.01, 0.005), (0.2, 0.085, 0.02)]),
    "winter": ([(0.25, 0.3, 0.3), (0.85, 0.88, 0.9)], [(0.7, 0.74, 0.8), (0.8, 0.82, 0.86)]),
}[SEASON]
ELEVATION, STRENGTH, SUNLIGHT, SKY = {
    "dawn": (14, 4, (1, 0.6, 0.35), (0.8, 0.55, 0.45)),
    "noon": (58, 5, (1, 0.95, 0.85), (0.68, 0.82, 0.88)),
    "afternoon": (30, 4.5, (1, 0.8, 0.55), (0.85, 0.76, 0.6)),
    "dusk": (10, 3, (1, 0.4, 0.2), (0.4, 0.24, 0.28)),
    "night": (40, 0.35, (0.4, 0.6, 1), (0.008, 0.015, 0.035)),
    "storm": (65, 2.5, (0.8, 0.9, 1), (0.2, 0.28, 0.29)),
}[TIME]
scene, chance = bpy.context.scene, random.Random(5)
scene["haze"] = (*SKY, 0.001 + 0.03 * MIST**2)
subject = next((obj for obj in scene.objects if obj.get("role") == "subject"), None)
bpy.context.view_layer.update()
view = max(VIEW, 1.25 * subject.dimensions.z if subject else 0)
eye = Vector((0, -1.5 * view, min(0.55 * view, 1.7)))


def paint(name: str, colors: list, grain: float = 0) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    material.use_nodes, material.cycles.emission_sampling = True, "NONE"  # haze is no lamp
    nodes, link = material.node_tree.nodes, material.node_tree.links.new

    def node(kind: str, *sources: bpy.types.NodeSocket) -> bpy.types.Node:
        made = nodes.new("ShaderNode" + kind)
        for source, socket in zip(sources, made.inputs, strict=False):
            link(source, socket)
        return made

    geometry, haze = node("NewGeometry").outputs, node("Attribute")
    haze.attribute_type, haze.attribute_name = "VIEW_LAYER", "haze"
    cells = node("TexVoronoi", geometry["Position"])
    cells.voronoi_dimensions, cells.inputs["Scale"].default_value = "2D", grain
    ramp = node("ValToRGB", cells.outputs["Color"] if grain else geometry["Random Per Island"])
    for stop, color in zip(ramp.color_ramp.elements, colors, strict=True):
        stop.color = (*color, 1)
    lit = node("BsdfDiffuse", ramp.outputs[0]).outputs[0]
    if not grain:  # a glow in the sky's light stands in for what passes through and between leaves
        glow = node("VectorMath", ramp.outputs[0], haze.outputs["Color"])
        glow.operation, emission = "MULTIPLY", node("Emission", glow.outputs[0])
        emission.inputs["Strength"].default_value = 0.25
        lit = node("AddShader", lit, emission.outputs[0]).outputs[0]
    depth = node("Math", node("CameraData").outputs["View Distance"], haze.outputs["Alpha"])
    fade = node("Math", depth.outputs[0])
    depth.operation, fade.operation = "MULTIPLY", "TANH"
    mix = node("MixShader", fade.outputs[0], lit, node("Emission", haze.outputs["Color"]).outputs[0])
    link(mix.outputs[0], next(each for each in nodes if each.type == "OUTPUT_MATERIAL").inputs["Surface"])
    return material


def add(name: str, data: bpy.types.ID, place: tuple = (0, 0, 0)) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    obj.location = place
    return obj


def build(name: str, rows: list, material: bpy.types.Material, blades: list) -> bpy.types.Mesh:
    """A grid through the rows of points, and a leaf for each place, rotation and length."""
    mesh, corners, width = bpy.data.meshes.new(name), [point for row in rows for point in row], len(rows[0])
    faces = [(i, i + 1, i + width + 1, i + width) for i in range(len(corners) - width) if (i + 1) % width]
    slots = [0] * len(faces) + [1] * len(blades)
    for place, turn, (half, length) in blades:
        faces.append(range(len(corners), len(corners) + 4))
        outline = [(0, 0, 0), (half, length / 2, length / 8), (0, length, 0), (-half, length / 2, length / 8)]
        corners += [place + Euler(turn).to_matrix() @ Vector(point) for point in outline]
    mesh.from_pydata(corners, [], faces)
    mesh.polygons.foreach_set("material_index", slots)
    mesh.shade_smooth()
    for each in (material, green):
        mesh.materials.append(each)
    return mesh


def on_ground(x: float, y: float) -> Vector:
    far = max(0, math.hypot(x, y - max(eye.y, min(y, 0))) - 4)  # level from the camera to the clearing
    return Vector((x, y, min(far, 12) / 9 * noise.noise((x / 9, y / 9, 0)) + min(0.003 * far**2, 14)))


def jitter(reach: float) -> Vector:
    return Vector([chance.uniform(-reach, reach) for _ in range(3)])


green, bark = paint("Foliage", FOLIAGE), paint("Bark", [(0.04, 0.028, 0.02), (0.15, 0.1, 0.065)], 22)
steps = [0.4 * i + 0.0022 * i**3 for i in range(-32, 33)]  # finest where the action is
land = [[on_ground(x, y) for x in steps] for y in steps]
add("Ground", build("Ground", land, paint("Soil", SOIL, 14), []))["role"] = "ground"
shapes = []
for height in (8, 10, 12):
    rings = [(jitter(0.03 * z**0.5) + Vector((0, 0, z)), 0.2 * (1 - z / 13) + 0.13 / 9**z) for z in range(height)]
    trunk = [
        [at + r * Vector((math.cos(i * math.pi / 4), math.sin(i * math.pi / 4), 0)) for i in range(9)]
        for at, r in rings
    ]
    boughs = [Vector((0, 0, height * (0.47 + i / 42))) + jitter(1.9 - i * i / 450) for i in range(24)]
    crown = [(at + jitter(1).normalized() * chance.random(), jitter(1.2), (0.1, 0.32)) for at in boughs * 70]
    shapes.append(build("Forest tree", trunk, bark, crown))
sun = Euler((math.radians(90 - ELEVATION), 0, math.radians(-50)))
shade = (sun.to_matrix() @ Vector((0, 0, 7 / math.sin(math.radians(ELEVATION))))).xy  # a crown here darkens the subject
places = [on_ground(chance.gauss(0, 15), chance.triangular(-4, 42, 8)) for _ in range(8 * TREES)]
clear = [at for at in places if math.hypot(at.x, at.y - max(eye.y, min(at.y, 0))) > max(4.2, 0.65 * view)]
spaced = {(at.x // 1.6, at.y // 1.6): at for at in clear if at.x % 1.6 < 1 and at.y % 1.6 < 1}  # no trunk in another
for place in [at for at in spaced.values() if (at.xy - shade).length > 4][:TREES]:
    tree = add("Forest tree", chance.choice(shapes), place - Vector((0, 0, 0.1)))
    tree.rotation_euler.z, tree.scale, tree["role"] = chance.uniform(0, 6), [chance.uniform(0.8, 1.25)] * 3, "plant"
tufts = [at for at in (on_ground(chance.gauss(0, 9), chance.gauss(3, 9)) for _ in range(900)) if at.xy.length > 2.6]
tufts = [(at, chance.uniform(0.25, 0.8)) for at in tufts if math.hypot(at.x, at.y - max(eye.y, min(at.y, 0))) > 1.6]
fronds = [(at, (chance.uniform(0.4, 1.3), 0, chance.uniform(0, 7)), (size / 14, size)) for at, size in tufts * 10]
add("Forest undergrowth", build("Undergrowth", [[Vector()]], green, fronds))

light = add("Sun", bpy.data.lights.new("Sun", "SUN"), (0, 0, 20))
light.rotation_euler, light.data.energy, light.data.color = sun, STRENGTH, SUNLIGHT
light.data.angle = 0.8 if TIME == "storm" else 0.02
scene.world = bpy.data.worlds.new("Forest sky")
scene.world.use_nodes, scene.cycles.use_light_tree = True, False
next(node for node in scene.world.node_tree.nodes if node.type == "BACKGROUND").inputs[0].default_value = (*SKY, 1)
scene.camera = add("Camera", bpy.data.cameras.new("Camera"), eye)
scene.camera.rotation_euler = (Vector((0, 0, 0.33 * view)) - eye).to_track_quat("-Z", "Y").to_euler()
scene.camera.data.lens, scene.view_settings.view_transform, scene.cycles.diffuse_bounces = 30, "Standard", 0
