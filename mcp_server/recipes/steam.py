"""Steam that curls up from a cup and fades, without the fluid solver

A volume is slow and needs many samples. Let faint, soft-edged puffs ride one turbulent field, which draws them into
wisps, and fade them out with height, so that none is seen to vanish. Steam shows best against something dark.
Role: motion
Keywords: vapour, vapor, wisp, hot drink, kettle, incense, rising, 蒸汽 热气 水汽 袅袅 升起
"""

import bmesh
import bpy
from mathutils import Matrix, Vector

HEIGHT = 0.2  # 0.08 to 0.6: metres that it rises before it is gone
SECONDS = 2.5  # 1.5 to 4: how long that takes
DENSITY = 0.5  # 0.1 to 1: from a trace to a thick plume
CURL = 0.5  # 0 to 1: from straight up to swirling
TINT = (1.0, 0.9, 0.8)  # colour: of the light that it catches

scene, fps = bpy.context.scene, bpy.context.scene.render.fps
found = {obj.get("role"): obj for obj in scene.objects if obj.type == "MESH"}
bpy.context.view_layer.update()
base, radius = Vector(), 0.04
if cup := found.get("subject"):
    points = [cup.matrix_world @ vertex.co for vertex in cup.data.vertices]
    top = max(point.z for point in points)
    rim = [point for point in points if point.z >= top - 0.03 * cup.dimensions.z]
    base = sum(rim, Vector()) / len(rim)
    radius = max(0.01, *((point - base).xy.length for point in rim))
elif ground := found.get("ground"):
    base = ground.matrix_world @ ground.ray_cast((0, 0, 50), (0, 0, -1))[1]

material = bpy.data.materials.new("Steam")
material.use_nodes, material.cycles.emission_sampling = True, "NONE"
nodes, link = material.node_tree.nodes, material.node_tree.links.new
kinds = ("SeparateXYZ", "MapRange", "MapRange", "Math", "BsdfTransparent", "Emission", "MixShader")
split, fade, core, opacity, clear, lit, mix = (nodes.new("ShaderNode" + kind) for kind in kinds)
for node, values in [(fade, (base.z, base.z + HEIGHT, 0.035 * DENSITY, 0)), (core, (0, 0.7, 1, 0))]:
    node.interpolation_type = "SMOOTHSTEP"
    for socket, value in zip(node.inputs[1:], values, strict=False):
        socket.default_value = value
opacity.operation, lit.inputs["Color"].default_value = "MULTIPLY", (*TINT, 1)
link(nodes.new("ShaderNodeNewGeometry").outputs["Position"], split.inputs[0])
link(split.outputs["Z"], fade.inputs[0])
link(nodes.new("ShaderNodeLayerWeight").outputs["Facing"], core.inputs[0])
for source, socket in zip((fade, core, opacity, clear, lit), (*opacity.inputs[:2], *mix.inputs), strict=True):
    link(source.outputs[0], socket)
link(mix.outputs[0], next(node for node in nodes if node.type == "OUTPUT_MATERIAL").inputs["Surface"])

work, puff = bmesh.new(), bpy.data.meshes.new("Steam puff")
shape = Matrix.Diagonal((0.32 * radius, 0.32 * radius, 0.1 * HEIGHT, 1))
bmesh.ops.create_icosphere(work, subdivisions=2, radius=1, matrix=shape)
work.to_mesh(puff)
work.free()
puff.shade_smooth()
mesh, speck = bpy.data.meshes.new("Steam"), [(0.1, 0), (0, 0.1), (-0.1, -0.1)]  # a speck for each of three wisps
spots = [(-0.4, 0.1), (0.05, -0.3), (0.4, 0.2)]
corners = [(radius * (x + dx), radius * (y + dy), 0) for x, y in spots for dx, dy in speck]
mesh.from_pydata(corners, [], [(0, 1, 2), (3, 4, 5), (6, 7, 8)])
for each in (puff, mesh):
    each.materials.append(material)
source = bpy.data.objects.new("Steam", mesh)
scene.collection.objects.link(source)
source.location, source.show_instancer_for_render, source.visible_shadow = base, False, False
system = source.modifiers.new("Steam", "PARTICLE_SYSTEM").particle_system
system.name, steam = "Steam", system.settings
steam.frame_start, steam.frame_end, steam.lifetime = scene.frame_start - SECONDS * fps, scene.frame_end, SECONDS * fps
steam.count, steam.distribution = round(200 * (steam.frame_end - steam.frame_start) / steam.lifetime), "RAND"
steam.normal_factor, steam.damping = HEIGHT / SECONDS, 0.08
steam.effector_weights.gravity = -steam.damping * fps * steam.normal_factor / 9.81  # buoyancy balances the damping
steam.render_type, steam.instance_object = "OBJECT", bpy.data.objects.new("Steam puff", puff)
steam.particle_size, steam.size_random, steam.use_rotation_instance = 1, 0.4, True
system.point_cache.frame_start, system.point_cache.frame_end = scene.frame_start, scene.frame_end

bpy.ops.object.effector_add(type="TURBULENCE", location=(0, 0, 0))
air = bpy.context.object
air.name, air.field.strength, air.field.size = "Draught", 11 * CURL * HEIGHT / SECONDS, 0.25 * HEIGHT
air.field.use_max_distance, air.field.distance_max = True, 4 * HEIGHT  # leaves the rest of the scene alone
air.parent = source
for frame in range(scene.frame_start, scene.frame_end + 1):
    source.rotation_euler.z = 0.9 * frame / fps  # eddies that turn keep the wisps changing
    source.keyframe_insert("rotation_euler", index=2, frame=frame)
scene.cycles.transparent_max_bounces = 128  # layers past the limit render black
