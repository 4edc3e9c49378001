"""Desert dunes with a sharp, winding ridge, raking sunlight and a camera

Noise makes hills, not dunes: a dune has a long windward slope and a slip face at 32 degrees. Bend the grid along the
crest, or the ridge comes out as a saw. Light it from the side, so that one face is bright and the other dim.
Role: stage
Keywords: Sahara, arid, ridgeline, ripples, outdoors, 沙漠 沙丘 沙脊 戈壁
"""

import math

import bpy
from mathutils import Vector, noise

HEIGHT = 3.0  # 2 to 5: metres, from trough to crest
SAND = (0.62, 0.3, 0.1)  # colour: of the sand
TIME = "afternoon"  # one of dawn, noon, afternoon, dusk, night: the light
RIPPLES = 0.5  # 0 to 1: depth of the ripples

ELEVATION, STRENGTH, SUNLIGHT, HORIZON, ZENITH = {
    "dawn": (12, 4, (1, 0.65, 0.45), (0.9, 0.6, 0.45), (0.18, 0.25, 0.5)),
    "noon": (60, 3, (1, 0.97, 0.9), (0.7, 0.8, 0.9), (0.1, 0.28, 0.7)),
    "afternoon": (22, 4.2, (1, 0.87, 0.7), (0.85, 0.75, 0.62), (0.12, 0.28, 0.6)),
    "dusk": (9, 3.5, (1, 0.45, 0.25), (0.9, 0.4, 0.2), (0.1, 0.1, 0.3)),
    "night": (30, 0.6, (0.35, 0.55, 1), (0.03, 0.05, 0.1), (0.004, 0.008, 0.03)),
}[TIME]
scene = bpy.context.scene
SLIP, BACK = HEIGHT / math.tan(math.radians(32)), 5 * HEIGHT


def add(name: str, data: bpy.types.ID, place: tuple) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    obj.location = place
    return obj


def point(x: float, ridge: int, t: float) -> tuple:
    """t runs from -1 at the foot of the slip face, through 0 at the crest, to 1 in the next trough."""
    y = ridge * (SLIP + BACK) + t * (SLIP if t < 0 else BACK)
    profile = (1 + t) * (1 + 0.2 * t) if t < 0 else (1 - t) ** 2 * (1 + 0.8 * t)
    swell = 1 + min(1.2, math.hypot(x, y) / 30) * noise.noise((x / 22, y / 25, 0.5))
    meander = 1.1 * math.sin(x / 2.6 + y / 9) + 7 * noise.noise((x / 25, y / 40, 0)) * min(1, math.hypot(x, y) / 40)
    return (x, y + meander, HEIGHT * profile * swell)


columns = [0.25 * i + 0.0005 * i**3 for i in range(-65, 66)]  # finest where the action is
rows = [(ridge, step / 8) for ridge in range(-2, 9) for step in range(-8, 8)]
corners, width = [point(x, *row) for row in rows for x in columns], len(columns)
faces = [(i, i + 1, i + width + 1, i + width) for i in range(len(corners) - width) if (i + 1) % width]
mesh = bpy.data.meshes.new("Dunes")
mesh.from_pydata(corners, [], faces)
mesh.shade_smooth()
mesh.set_sharp_from_angle(angle=0.45)
add("Dunes", mesh, (0, 0, 0))["role"] = "ground"
material = bpy.data.materials.new("Dune")
material.use_nodes = True
new, link = material.node_tree.nodes.new, material.node_tree.links.new
shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
for name, value in {"Base Color": (*SAND, 1), "Roughness": 0.9, "Specular IOR Level": 0.1}.items():
    shader.inputs[name].default_value = value
waves, bump = new("ShaderNodeTexWave"), new("ShaderNodeBump")
waves.bands_direction, bump.inputs["Distance"].default_value = "DIAGONAL", 0.018 * RIPPLES
for name, value in {"Scale": 2.2, "Distortion": 6, "Detail": 0}.items():
    waves.inputs[name].default_value = value
link(new("ShaderNodeNewGeometry").outputs["Position"], waves.inputs["Vector"])
link(waves.outputs["Fac"], bump.inputs["Height"])
link(bump.outputs["Normal"], shader.inputs["Normal"])
mesh.materials.append(material)

scene.world = bpy.data.worlds.new("Desert sky")
scene.world.use_nodes, scene.world.cycles.sampling_method = True, "NONE"
nodes, link = scene.world.node_tree.nodes, scene.world.node_tree.links.new
split, ramp = nodes.new("ShaderNodeSeparateXYZ"), nodes.new("ShaderNodeValToRGB")
for stop, position, color in zip(ramp.color_ramp.elements, (0, 0.22), (HORIZON, ZENITH), strict=True):
    stop.position, stop.color = position, (*color, 1)
link(nodes.new("ShaderNodeTexCoord").outputs["Generated"], split.inputs[0])
link(split.outputs["Z"], ramp.inputs[0])
link(ramp.outputs["Color"], next(node for node in nodes if node.type == "BACKGROUND").inputs["Color"])
sun = add("Sun", bpy.data.lights.new("Sun", "SUN"), (0, 0, 20))
sun.rotation_euler, sun.data.energy, sun.data.color = (math.radians(90 - ELEVATION), 0, 1.25), STRENGTH, SUNLIGHT

subject = next((obj for obj in scene.objects if obj.get("role") == "subject"), None)
bpy.context.view_layer.update()
size = subject.dimensions.z if subject else 0
if subject:
    subject.location.z += HEIGHT
eye = Vector((-5, -3.6, 0.7)) * max(1, size / 2.5) + Vector((0, 0, HEIGHT))
scene.camera = add("Camera", bpy.data.cameras.new("Camera"), eye)
scene.camera.rotation_euler = (Vector((0, -0.5, HEIGHT - 0.3 + size / 2)) - eye).to_track_quat("-Z", "Y").to_euler()
scene.camera.data.lens, scene.view_settings.view_transform, scene.cycles.diffuse_bounces = 32, "Standard", 1
