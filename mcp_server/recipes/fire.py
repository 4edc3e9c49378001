"""Fire without the fluid solver: flames, sparks, embers and flickering light

Let particles carry see-through tongues that add their light, fading at their edges and reddening as they climb. They
are poor lamps, so light the scene with a real one that flickers and wanders, which makes the shadows dance.
Role: motion
Keywords: burn, blaze, campfire, bonfire, glow, 火 火焰 燃烧 篝火 火星 余烬 火光
"""

import bmesh
import bpy
from mathutils import Matrix, Vector, noise

HEIGHT = 1.1  # 0.3 to 2: metres, of the flames
SPARKS = 25  # 0 to 80: each second
LIGHT = 160.0  # 20 to 500: watts of firelight
FLICKER = 0.5  # 0.1 to 0.8: how much that light varies

scene, fps = bpy.context.scene, bpy.context.scene.render.fps
found = {obj.get("role"): obj for obj in scene.objects if obj.type == "MESH"}
bpy.context.view_layer.update()
base, radius = Vector(), 0.3
if fuel := found.get("subject"):
    points = [fuel.matrix_world @ vertex.co for vertex in fuel.data.vertices]
    top = max(point.z for point in points)
    upper = [point for point in points if point.z >= top - 0.25 * fuel.dimensions.z]
    base = sum(upper, Vector()) / len(upper)
    radius = max(0.03, *((point - base).xy.length for point in upper))
elif ground := found.get("ground"):
    base = ground.matrix_world @ ground.ray_cast((0, 0, 50), (0, 0, -1))[1]


def node(kind: str, *values: object, **settings: object) -> bpy.types.Node:
    made = tree.nodes.new("ShaderNode" + kind)
    for name, value in settings.items():
        setattr(made, name, value)
    for socket, value in zip([each for each in made.inputs if each.enabled], values, strict=False):
        if isinstance(value, bpy.types.Node | bpy.types.NodeSocket):
            tree.links.new(value.outputs[0] if isinstance(value, bpy.types.Node) else value, socket)
        else:
            socket.default_value = value
    return made


def emit(name: str, size: tuple, rate: float, out: float, speed: float, seconds: float) -> bpy.types.ParticleSettings:
    work, shape = bmesh.new(), bpy.data.meshes.new(name)
    bmesh.ops.create_icosphere(work, subdivisions=2, radius=1, matrix=Matrix.Diagonal((*size, 1)))
    work.to_mesh(shape)
    work.free()
    shape.shade_smooth()
    bpy.ops.mesh.primitive_circle_add(vertices=12, radius=out, fill_type="TRIFAN", location=base)
    source = bpy.context.object
    source.name, source.show_instancer_for_render, source.visible_shadow = name, False, False
    for mesh in (shape, source.data):
        mesh.materials.append(material)
    system = source.modifiers.new(name, "PARTICLE_SYSTEM").particle_system
    system.name, made = name, system.settings
    system.point_cache.frame_start, system.point_cache.frame_end = scene.frame_start, scene.frame_end
    made.frame_start, made.frame_end = scene.frame_start - fps, scene.frame_end  # already burning at the start
    made.count, made.distribution = round(rate * (made.frame_end - made.frame_start) / fps), "RAND"
    made.lifetime, made.normal_factor, made.factor_random = seconds * fps, speed, 0.12 * speed
    made.render_type, made.instance_object = "OBJECT", bpy.data.objects.new(name + " shape", shape)
    made.particle_size, made.size_random, made.use_rotation_instance = 1, 0.5, True
    made.effector_weights.gravity, made.effector_weights.all = -0.15 * HEIGHT, 0  # hot gas rises ever faster
    return made


def new_material(name: str) -> tuple:
    made = bpy.data.materials.new(name)
    made.use_nodes, made.cycles.emission_sampling = True, "NONE"
    return made, made.node_tree, next(each for each in made.node_tree.nodes if each.type == "BSDF_PRINCIPLED")


material, tree, shader = new_material("Flames")
place = node("NewGeometry").outputs["Position"]
rising = node("Mapping", place, (0, 0, 0), (0, 0, 0), (1, 0.3, 0.35))
licks = node("TexNoise", rising, 3.2 / radius, 1)
climb = node("MapRange", node("SeparateXYZ", place).outputs["Z"], base.z, base.z + HEIGHT, 0.3, -0.45)
edge = node("Math", node("LayerWeight").outputs["Facing"], -0.55, climb, operation="MULTIPLY_ADD")
heat = node("ValToRGB", node("Math", licks, edge))
heat.color_ramp.elements[0].position = 0.2
heat.color_ramp.elements[1].color = (1, 0.55, 0.1, 1)
heat.color_ramp.elements.new(0.3).color = (0.35, 0.03, 0.002, 1)
heat.color_ramp.elements.new(0.55).color = (0.6, 0.17, 0.012, 1)
output = shader.outputs[0].links[0].to_socket
tree.links.new(node("AddShader", node("Emission", heat, 0.5), node("BsdfTransparent")).outputs[0], output)
emit("Flames", (0.42 * radius, 0.42 * radius, 0.3 * HEIGHT), 55, 0.6 * radius, 0.8 * HEIGHT, 0.75)
material, tree, shader = new_material("Sparks")
shader.inputs["Emission Color"].default_value, shader.inputs["Emission Strength"].default_value = (1, 0.2, 0.02, 1), 6
emit("Sparks", (0.005, 0.005, 0.014), SPARKS, radius, 1.3 * HEIGHT, 1).factor_random = 0.5 * HEIGHT

for charred in fuel.data.materials if fuel else []:  # embers glow in patches near the flames
    tree = charred.node_tree
    for shader in [each for each in tree.nodes if each.type == "BSDF_PRINCIPLED"] if tree else []:
        place = node("NewGeometry").outputs["Position"]
        near = node("MapRange", node("SeparateXYZ", place).outputs["Z"], base.z - 1.3 * radius, base.z, -0.25, 0)
        glow = node("MapRange", node("Math", node("TexNoise", place, 7 / radius), near), 0.46, 0.75, 0, 3)
        tree.links.new(glow.outputs[0], shader.inputs["Emission Strength"])
        shader.inputs["Emission Color"].default_value, charred.cycles.emission_sampling = (1, 0.06, 0.004, 1), "NONE"

lamp = bpy.data.objects.new("Firelight", bpy.data.lights.new("Firelight", "POINT"))
scene.collection.objects.link(lamp)
lamp.data.color, lamp.data.shadow_soft_size, scene.cycles.transparent_max_bounces = (1, 0.42, 0.13), 0.08, 128
for frame in range(scene.frame_start, scene.frame_end + 1):
    waver = noise.noise_vector((7.3 * frame / fps, 0.4, 0.7))
    lamp.location = base + Vector((0, -0.9 * radius, 0.7 * HEIGHT)) + 0.4 * radius * waver
    lamp.data.energy = LIGHT * (1 + FLICKER * waver.z)
    rising.inputs["Location"].default_value.z = -0.6 * HEIGHT * frame / fps
    for owner, path in [(lamp, "location"), (lamp.data, "energy"), (rising.inputs["Location"], "default_value")]:
        owner.keyframe_insert(path, frame=frame)
