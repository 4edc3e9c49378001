"""A seabed with coral, kelp, dappled light and a camera, seen from under the surface

A volume of water is slow and noisy. Fade each material with distance to the colour of the world behind it, and paint
the caustics on.
Role: stage
Keywords: underwater, undersea, reef, deep, marine, aquarium, seaweed, 海底 水下 深海 珊瑚 海草
"""

import math
import random

import bmesh
import bpy
from mathutils import Euler, Matrix, noise

WATER = (0.003, 0.035, 0.12)  # colour: of the water in the distance
CORAL = (0.9, 0.15, 0.3)  # colour: of most of the coral
VISIBILITY = 9.0  # 4 to 20: metres
SUNLIGHT = 3.5  # 0.3 to 6: strength of the light from above
LIFT = 0.5  # 0 to 1: metres of water under the subject; 0 for what does not swim

scene, chance = bpy.context.scene, random.Random(6)
subject = next((obj for obj in scene.objects if obj.get("role") == "subject"), None)
bpy.context.view_layer.update()
size = max(0.3, subject.dimensions.z) if subject else 1
if subject:
    subject.location.z += LIFT


def add(name: str, data: bpy.types.ID, place: tuple = (0, 0, 0)) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    obj.location = place
    return obj


def finish(name: str, work: bmesh.types.BMesh, color: tuple) -> bpy.types.Mesh:
    mesh, material = bpy.data.meshes.new(name), bpy.data.materials.new(name)
    work.to_mesh(mesh)
    work.free()
    mesh.shade_smooth()
    mesh.materials.append(material)
    material.use_nodes, material.cycles.emission_sampling = True, "NONE"  # the fade is no lamp
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    kinds = ("TexNoise", "ValToRGB", "BsdfDiffuse", "Emission", "MapRange", "MixShader")
    swirl, ramp, lit, water, fade, mix = (nodes.new("ShaderNode" + kind) for kind in kinds)
    swirl.inputs["Scale"].default_value, swirl.inputs["Detail"].default_value = 3.5, 0
    ramp.color_ramp.elements[0].position, ramp.color_ramp.elements[1].position = 0.44, 0.56
    ramp.color_ramp.elements.new(0.5)  # one contour of the noise makes a net of bright lines
    for stop, shade in zip(ramp.color_ramp.elements, (0.6, 1, 0.6), strict=True):
        stop.color = (*(shade * part for part in color), 1)
    water.inputs["Color"].default_value, fade.inputs["From Max"].default_value = (*WATER, 1), VISIBILITY + 2 * size
    link(nodes.new("ShaderNodeNewGeometry").outputs["Position"], swirl.inputs["Vector"])
    link(swirl.outputs["Fac"], ramp.inputs[0])
    link(ramp.outputs["Color"], lit.inputs["Color"])
    link(nodes.new("ShaderNodeCameraData").outputs["View Distance"], fade.inputs["Value"])
    for source, socket in zip((fade, lit, water), mix.inputs, strict=True):
        link(source.outputs[0], socket)
    link(mix.outputs[0], next(node for node in nodes if node.type == "OUTPUT_MATERIAL").inputs["Surface"])
    return mesh


def branch(base: Matrix, length: float, girth: float, forks: int, ways: int) -> None:
    middle = base @ Matrix.Translation((0, 0, length / 2))
    bmesh.ops.create_cone(work, segments=5, radius1=girth, radius2=0.85 * girth, depth=1.1 * length, matrix=middle)
    for way in range(ways if forks else 0):
        bend = Euler((chance.uniform(0.1, 0.25) * ways, 0, way * math.tau / ways + chance.uniform(0, 2))).to_matrix()
        branch(base @ Matrix.Translation((0, 0, length)) @ bend.to_4x4(), 0.85 * length, 0.8 * girth, forks - 1, ways)


def level(x: float, y: float) -> float:
    return 0.3 * noise.noise((x / 2, y / 2, 0)) * min(1, math.hypot(x, y) / 3)


work = bmesh.new()
for vertex in bmesh.ops.create_grid(work, x_segments=70, y_segments=70, size=24)["verts"]:
    vertex.co.z = level(*vertex.co.xy)
add("Seabed", finish("Seabed", work, (0.07, 0.2, 0.27)))["role"] = "ground"
for name, color, shape, count in [
    ("Reef coral", CORAL, (0.13, 0.03, 4, 3), 40),
    ("Reef sponge", (1, 0.45, 0.08), (0.12, 0.05, 2, 3), 30),
    ("Reef kelp", (0.04, 0.4, 0.2), (0.3, 0.016, 5, 2), 35),
    ("Reef rock", (0.14, 0.12, 0.3), None, 45),
]:
    work = bmesh.new()
    if shape:
        branch(Matrix(), *shape)
    else:
        for vertex in bmesh.ops.create_icosphere(work, subdivisions=3, radius=0.25)["verts"]:
            vertex.co *= 1 + 0.5 * noise.noise(vertex.co * 6)
    mesh = finish(name, work, color)
    for _ in range(count):
        turn, away = chance.uniform(0, math.pi), 1.3 + size + chance.expovariate(0.4)  # behind and beside the subject
        x, y = away * math.cos(turn), away * math.sin(turn)
        obj = add(name, mesh, (x, y, level(x, y) - 0.04))
        obj.rotation_euler.z, obj.scale = chance.uniform(0, 6), [chance.uniform(0.6, 1.4)] * 3

scene.world = bpy.data.worlds.new("Deep water")
scene.world.use_nodes, scene.world.cycles.sampling_method = True, "NONE"
nodes, link = scene.world.node_tree.nodes, scene.world.node_tree.links.new
split, ramp = nodes.new("ShaderNodeSeparateXYZ"), nodes.new("ShaderNodeValToRGB")
deep, shallow = ramp.color_ramp.elements
deep.position, deep.color, shallow.color = 0.08, (*WATER, 1), (WATER[0], WATER[1] + 0.45, WATER[2] + 0.7, 1)
link(nodes.new("ShaderNodeTexCoord").outputs["Generated"], split.inputs[0])
link(split.outputs["Z"], ramp.inputs[0])
link(ramp.outputs["Color"], next(node for node in nodes if node.type == "BACKGROUND").inputs["Color"])
sun = add("Sun", bpy.data.lights.new("Sun", "SUN"), (0, 0, 10))
sun.rotation_euler, sun.data.energy, sun.data.color, sun.data.angle = (0.8, 0.3, 0), SUNLIGHT, (0.9, 0.95, 1), 0.3
scene.camera = add("Camera", bpy.data.cameras.new("Camera"), (0, -2.05 * size, LIFT + 0.62 * size))
scene.camera.rotation_euler.x, scene.camera.data.lens = math.pi / 2, 30
scene.view_settings.view_transform, scene.cycles.diffuse_bounces = "Standard", 1
