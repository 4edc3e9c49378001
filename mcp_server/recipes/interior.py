"""A furnished living room or bedroom, with a close camera on the floor, a coffee table or a desk

Put the furniture where a low, close camera sees it: behind the subject. Aim the sun through the window at the subject,
and fill with one large lamp, since bounced light alone is noisy.
Role: stage
Keywords: lounge, sofa, bed, cozy, sunlit, lamplight, tabletop, home, indoors, 客厅 卧室 茶几 书桌 沙发 台灯 温馨
"""

import bmesh
import bpy
from mathutils import Matrix, Vector

ROOM = "living"  # one of living, bedroom: a sofa or a bed
SURFACE = "table"  # one of floor, table, desk: where the action is; table is a coffee table
LIGHT = "day"  # one of day, lamp: sun through the window, or warm lamps at night
WALLS = (0.7, 0.63, 0.53)  # colour: of the walls
FABRIC = (0.1, 0.22, 0.26)  # colour: of the sofa or the blanket
WOOD = (0.27, 0.13, 0.055)  # colour: of floor and furniture
VIEW = 0.5  # 0.25 to 1.5: metres of height in frame at the subject; more if the subject needs it
AIM = 0.15  # -0.2 to 0.4: where the camera looks, in frame heights above the surface; low for drips, high for steam

scene, DAY, TOP = bpy.context.scene, LIGHT == "day", {"floor": 0, "table": 0.42, "desk": 0.74}[SURFACE]


def paint(name: str, color: tuple, roughness: float = 0.9, glow: float = 0) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    material.use_nodes, material.cycles.emission_sampling = True, "NONE"
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    shader = next(node for node in nodes if node.type == "BSDF_PRINCIPLED")
    for socket in ("Base Color", "Emission Color"):
        shader.inputs[socket].default_value = (*color, 1)
    shader.inputs["Roughness"].default_value, shader.inputs["Emission Strength"].default_value = roughness, glow
    if color is WOOD:
        shader.inputs["Specular IOR Level"].default_value = 0.12  # or a low sun glares off it
        boards = nodes.new("ShaderNodeTexBrick")
        for socket, shade in [("Color1", 1.15), ("Color2", 0.7), ("Mortar", 0.3)]:
            boards.inputs[socket].default_value = (*(shade * part for part in WOOD), 1)
        for socket, value in {"Scale": 1, "Mortar Size": 0.001, "Brick Width": 1.5, "Row Height": 0.11}.items():
            boards.inputs[socket].default_value = value
        link(nodes.new("ShaderNodeNewGeometry").outputs["Position"], boards.inputs["Vector"])
        link(boards.outputs["Color"], shader.inputs["Base Color"])
    return material


def add(name: str, data: bpy.types.ID, place: tuple, towards: tuple | None = None) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    obj.location = place
    if towards:
        obj.rotation_euler = (Vector(towards) - obj.location).to_track_quat("-Z", "Y").to_euler()
    return obj


def block(name: str, material: bpy.types.Material, size: tuple, foot: tuple, soft: float = 0.003) -> bpy.types.Object:
    """A box with rounded edges; or, if soft is 0, a tapering drum."""
    work, mesh = bmesh.new(), bpy.data.meshes.new(name)
    if soft:
        bmesh.ops.create_cube(work, size=1, matrix=Matrix.Diagonal((*size, 1)))
        bmesh.ops.bevel(work, geom=work.edges[:], offset=soft, segments=3, profile=0.5, affect="EDGES")
    else:
        bmesh.ops.create_cone(work, cap_ends=True, segments=32, radius1=size[0], radius2=size[1], depth=size[2])
    work.to_mesh(mesh)
    work.free()
    mesh.materials.append(material)
    return add(name, mesh, (foot[0], foot[1], foot[2] + size[2] / 2))


wood, plaster, cloth = paint("Boards", WOOD, 0.55), paint("Plaster", WALLS), paint("Upholstery", FABRIC)
linen, accent = paint("Linen", (0.8, 0.76, 0.68)), paint("Ochre", (0.65, 0.27, 0.06))
ground = block("Floor", wood, (6, 6, 0.1), (0, -0.5, -0.1))
for size, foot in [
    *[((0.1, 6, 2.6), (x, -0.5, 0)) for x in (-3, 3)],
    *[((3.9, 0.1, 2.6), (1.05, 2.45, 0)), ((0.7, 0.1, 2.6), (-2.65, 2.45, 0))],
    *[((1.4, 0.1, 0.3), (-1.6, 2.45, z)) for z in (0, 2.3)],
    ((6, 6, 0.1), (0, -0.5, 2.6)),
]:
    block("Room wall", plaster, size, foot)
for step in range(4):
    block("Room window bar", linen, (0.04, 0.05, 2), (-2.3 + 1.4 * step / 3, 2.45, 0.3))
    block("Room window rail", linen, (1.4, 0.04, 0.04), (-1.6, 2.45, 0.3 + 0.65 * step))
for fold in range(10):
    block("Room curtain", linen, (0.05, 0.04, 2.45), ((-2.6, -0.95)[fold % 2] + 0.035 * fold, 2.36, 0), 0)
block("Room picture", accent, (0.8, 0.03, 0.5), (0.6, 2.385, 1.15))
if ROOM == "living":
    block("Sofa base", cloth, (1.9, 0.8, 0.26), (0.6, 1.95, 0), 0.03)
    for side in (-1, 1):
        block("Sofa seat", cloth, (0.88, 0.8, 0.17), (0.6 + 0.44 * side, 1.9, 0.26), 0.05)
        block("Sofa back", cloth, (0.88, 0.22, 0.48), (0.6 + 0.44 * side, 2.25, 0.4), 0.07)
        block("Sofa arm", cloth, (0.2, 0.88, 0.62), (0.6 + 0.98 * side, 1.93, 0), 0.06)
        block("Sofa cushion", accent, (0.38, 0.15, 0.34), (0.6 + 0.6 * side, 2.05, 0.42), 0.07).rotation_euler.x = -0.3
else:
    block("Bed head", wood, (1.6, 0.06, 1.05), (0.6, 2.37, 0), 0.02)
    block("Bed mattress", linen, (1.5, 1.75, 0.55), (0.6, 1.47, 0), 0.06)
    block("Bed blanket", cloth, (1.58, 1.25, 0.45), (0.6, 1.18, 0.15), 0.08)
    for x in (0.24, 0.96):
        block("Bed pillow", linen, (0.62, 0.18, 0.38), (x, 2.2, 0.53), 0.085).rotation_euler.x = -0.45
if TOP:
    ground = block("Table top", wood, (1.2, 0.65, 0.035), (0, 0.105, TOP - 0.035))
    for x, y in [(-0.53, -0.15), (0.53, -0.15), (-0.53, 0.36), (0.53, 0.36)]:
        block("Table leg", wood, (0.015, 0.025, TOP - 0.035), (x, y, 0), 0)
    for layer, cover in enumerate((cloth, linen, accent)):
        block("Table book", cover, (0.2, 0.14, 0.022), (0.33, 0.3, TOP + 0.022 * layer)).rotation_euler.z = 0.2 * layer
ground["role"] = "ground"

shade = paint("Lampshade", (1, 0.6, 0.28), glow=0.3 if DAY else 1)
for x, y, z, tall, watts in [(2, 2, 0, 1.3, 25), *[(-0.3, 0.3, TOP, 0.15, 2.5)] * (SURFACE == "desk")]:
    wide = 0.07 + 0.1 * tall
    block("Lamp stem", accent, (0.45 * wide, 0.008, tall), (x, y, z), 0)
    block("Lamp shade", shade, (wide, 0.65 * wide, 1.3 * wide), (x, y, z + tall), 0).visible_shadow = False
    bulb = add("Lamp bulb", bpy.data.lights.new("Lamp bulb", "POINT"), (x, y, z + tall + 0.7 * wide)).data
    bulb.energy, bulb.color, bulb.shadow_soft_size = watts * (0.2 if DAY else 1.5), (1, 0.62, 0.32), 0.03
fill = add("Fill", bpy.data.lights.new("Fill", "AREA"), (-1.2, -1.5, 2.1), (0, 1, 0.4)).data
fill.size, fill.energy, fill.color = (2, 70, (1, 0.96, 0.9)) if DAY else (1, 26, (1, 0.74, 0.5))
if DAY:
    sun = add("Sun", bpy.data.lights.new("Sun", "SUN"), (-1.6, 2.45, 1.9), (0, 0, TOP)).data
    sun.energy, sun.color = 6, (1, 0.88, 0.7)
scene.world = bpy.data.worlds.new("Outdoors")
scene.world.use_nodes, scene.cycles.use_light_tree = True, False
sky = next(node for node in scene.world.node_tree.nodes if node.type == "BACKGROUND")
sky.inputs["Color"].default_value = (0.9, 1.1, 1.4, 1) if DAY else (0.01, 0.018, 0.05, 1)

subject = next((obj for obj in scene.objects if obj.get("role") == "subject"), None)
bpy.context.view_layer.update()
view = min(1.8, max(VIEW, 1.5 * subject.dimensions.z if subject else 0))
if subject:
    subject.location.z += TOP
eye = (0.15 * view, -1.7 * view, TOP + 0.55 * view)
scene.camera = add("Camera", bpy.data.cameras.new("Camera"), eye, (0, 0, TOP + AIM * view))
lens = scene.camera.data
lens.lens, lens.clip_start, lens.dof.use_dof = 35, 0.02, True
lens.dof.focus_distance, lens.dof.aperture_fstop = 1.7 * view, 5.6
scene.cycles.diffuse_bounces, scene.cycles.caustics_reflective, scene.cycles.caustics_refractive = 1, False, False
scene.view_settings.view_transform, scene.view_settings.look = "AgX", "AgX - Medium High Contrast"
