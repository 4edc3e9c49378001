"""A spill that spreads over a table and drips off its edge, in simulation nodes

This needs no fluid solver. Each frame adds drops at the lip, which creep while the table holds them and fall when it
does not. Mesh them through a volume, then press that mesh flat, or the puddle is a heap of beads.
Role: motion
Keywords: pour, puddle, leak, flood, liquid, simulation zone, 洒 泼洒 打翻 水渍 滴落 流淌 液体
"""

import math

import bpy
from mathutils import Vector

SPEED = 0.1  # 0.05 to 0.25: metres a second across the table
SPREAD = 0.7  # 0.2 to 1: from a narrow stream to a wide flood
LIQUID = (0.33, 0.52, 0.68)  # colour: of the liquid; pale blue for water

scene, dt = bpy.context.scene, 1 / bpy.context.scene.render.fps
found = {obj.get("role"): obj for obj in scene.objects if obj.type == "MESH"}
if (table := found.get("ground")) is None:
    bpy.ops.mesh.primitive_cube_add(size=1, scale=(1, 0.44, 0.4), location=(0, 0, 0.2))
    table = bpy.context.object
    table.name, table["role"] = "Table", "ground"
bpy.context.view_layer.update()
top = (table.matrix_world @ table.ray_cast(table.matrix_world.inverted() @ Vector((0, 0, 50)), (0, 0, -1))[1]).z
edge = min((table.matrix_world @ Vector(corner)).y for corner in table.bound_box)  # the side that faces the camera
lip = Vector((0, 0, top))
if cup := found.get("subject"):
    if cup.matrix_world[2][2] > 0.5:  # still upright
        cup.rotation_euler, cup.location.z = (math.pi / 2, -0.7, -0.75), top + cup.dimensions.y / 2
        bpy.context.view_layer.update()
    rim = [cup.matrix_world @ each.co for each in cup.data.vertices if each.co.z >= 0.97 * cup.bound_box[6][2]]
    lip.xy = min(rim, key=lambda point: point.z).xy


def node(kind: str, *values: object, **settings: object) -> list:
    """Adds a node, feeds its inputs in order, and gives its outputs."""
    made = tree.nodes.new(kind)
    for name, value in settings.items():
        setattr(made, name, value)
    for socket, value in zip([each for each in made.inputs if each.enabled], values, strict=False):
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        elif value is not None:
            socket.default_value = value
    return [each for each in made.outputs if each.enabled]


def calc(operation: str, *values: object) -> bpy.types.NodeSocket:
    return node("ShaderNodeVectorMath", *values, operation=operation)[0]


def above(a: object, b: object) -> bpy.types.NodeSocket:
    return node("ShaderNodeMath", a, b, operation="GREATER_THAN")[0]


def pick(condition: bpy.types.NodeSocket, yes: object, no: object) -> bpy.types.NodeSocket:
    return node("GeometryNodeSwitch", condition, no, yes, input_type="VECTOR")[0]


def store(points: bpy.types.NodeSocket, name: str, value: object) -> bpy.types.NodeSocket:
    return node("GeometryNodeStoreNamedAttribute", points, None, name, value, data_type="FLOAT_VECTOR")[0]


tree = bpy.data.node_groups.new("Spill", "GeometryNodeTree")
tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
before, after = tree.nodes.new("GeometryNodeSimulationInput"), tree.nodes.new("GeometryNodeSimulationOutput")
before.pair_with_output(after)
place, frame = node("GeometryNodeInputPosition")[0], node("GeometryNodeInputSceneTime")[1]
x, y, z = node("ShaderNodeSeparateXYZ", place)
velocity, push = (node("GeometryNodeInputNamedAttribute", n, data_type="FLOAT_VECTOR")[0] for n in ("velocity", "push"))
low, high = (-1.3 * SPREAD * SPEED, -0.6 * SPEED, -1), (0.8 * SPREAD * SPEED, 0.5 * SPEED, 0)  # z spaces the drips
fan = node("FunctionNodeRandomValue", low, high, None, frame, data_type="FLOAT_VECTOR")[0]
fresh = store(node("GeometryNodePoints", 24, lip)[0], "push", fan)
drops = node("GeometryNodeJoinGeometry", fresh)[0]
tree.links.new(before.outputs["Geometry"], drops.node.inputs[0])
swirl = calc(
    "MULTIPLY_ADD", node("ShaderNodeTexNoise", place, 14, 0)[1], (2 * SPEED, SPEED, 0), (-SPEED, -SPEED / 2, 0)
)
creep = calc("ADD", calc("ADD", push, swirl), (0, -0.8 * SPEED, 0))
falling = calc("MULTIPLY_ADD", velocity, (0.6, 0.85, 1), (0, 0, -9.81 * dt))
landed = pick(above(z, 0.001), falling, calc("MULTIPLY", push, (0.6, 0.6, 0)))  # the floor is at 0
is_held = above(calc("MULTIPLY", above(y, edge - 0.004), above(z, top - 0.001)), 0)
drops = store(drops, "velocity", pick(is_held, creep, landed))
drops = store(drops, "push", calc("MULTIPLY", push, (0.985, 0.985, 1)))
moved = calc(
    "MAXIMUM", calc("MULTIPLY_ADD", velocity, (dt, dt, dt), place), pick(is_held, (-99, -99, top), (-99, -99, 0))
)
tree.links.new(node("GeometryNodeSetPosition", drops, None, moved)[0], after.inputs["Geometry"])

is_flat = above(calc("ADD", above(z, top - 0.001), above(0.001, z)), 0)
radius = pick(is_flat, [0.013] * 3, [0.007] * 3)
volume = node("GeometryNodePointsToVolume", after.outputs["Geometry"], 1, 0.003, radius, resolution_mode="VOXEL_SIZE")
surface = node("GeometryNodeVolumeToMesh", volume[0], 0.3)[0]
smooth = node("GeometryNodeBlurAttribute", place, 8, data_type="FLOAT_VECTOR")[0]
surface = node("GeometryNodeSetPosition", surface, None, smooth)[0]
on_top = calc("MULTIPLY_ADD", above(z, top - 0.02), above(y, edge - 0.002), above(z, top))
for level, region in [(top, on_top), (0, above(0.02, z))]:
    pressed = calc("MULTIPLY_ADD", place, (1, 1, 0.3), (0, 0, 0.7 * level + 0.0005))
    pressed = calc("MINIMUM", calc("MAXIMUM", pressed, (-1e3, -1e3, level + 0.0003)), (1e3, 1e3, level + 0.0036))
    surface = node("GeometryNodeSetPosition", surface, above(region, 0), pressed)[0]

material = bpy.data.materials.new("Water")
material.use_nodes = True
shader = next(each for each in material.node_tree.nodes if each.type == "BSDF_PRINCIPLED")
for name, value in {"Base Color": (*LIQUID, 1), "Transmission Weight": 0.64, "Roughness": 0.02, "IOR": 1.33}.items():
    shader.inputs[name].default_value = value  # a wholly clear film hardly shows, and speckles at few samples
surface = node("GeometryNodeSetMaterial", node("GeometryNodeSetShadeSmooth", surface)[0], None, material)[0]
node("NodeGroupOutput", surface)
water = bpy.data.objects.new("Water", bpy.data.meshes.new("Water"))
scene.collection.objects.link(water)
water.data.materials.append(material)
water.modifiers.new("Spill", "NODES").node_group = tree  # its cache follows the scene's frame range
water.visible_shadow = False  # or the table under it goes black
