"""Wind that sways trees and flutters their leaves, with the roots fixed

Bend by the square of the height, so that the foot stays put. A modifier gives each object a mesh of its own, which is
slow for a forest: bend the nearest few, and rock the rest about their feet.
Role: motion
Keywords: breeze, gust, gale, swaying, rustle, 风 微风 大风 摇曳 摇摆 风吹
"""

import math

import bpy

STRENGTH = 0.04  # 0.01 to 0.12: how far the tops swing, as a share of the height
PERIOD = 3.0  # 1.5 to 6: seconds for one swing
FLUTTER = 0.08  # 0 to 0.2: metres by which the leaves dance

scene = bpy.context.scene
plants = [obj for obj in scene.objects if obj.type == "MESH" and obj.get("role") in ("plant", "subject")]
bpy.context.view_layer.update()
plants = [obj for obj in plants if obj["role"] == "plant" or obj.dimensions.z > 2]  # a stump does not sway
if not plants:
    bpy.ops.mesh.primitive_cone_add(vertices=12, radius1=0.4, depth=4, location=(0, 0, 2))
    bpy.ops.object.transform_apply()
    plants = [bpy.context.object]
    plants[0].name, plants[0]["role"] = "Sapling", "plant"
plants.sort(key=lambda obj: obj.location.length)


def node(kind: str, *values: object, **settings: object) -> bpy.types.bpy_prop_collection:
    """Adds a node, feeds its inputs in order, and gives its outputs."""
    made = tree.nodes.new(kind)
    for name, value in settings.items():
        setattr(made, name, value)
    for socket, value in zip([each for each in made.inputs if each.enabled], values, strict=False):
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        elif value is not None:
            socket.default_value = value
    return made.outputs


def calc(operation: str, *values: object) -> bpy.types.NodeSocket:
    return node("ShaderNodeVectorMath", *values, operation=operation)[0]


for plant in plants[:4]:
    tree = bpy.data.node_groups.new("Wind", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    height = max(corner[2] for corner in plant.bound_box)
    place, seconds = node("GeometryNodeInputPosition")[0], node("GeometryNodeInputSceneTime")["Seconds"]
    share = node("ShaderNodeMapRange", node("ShaderNodeSeparateXYZ", place)["Z"], 0.05 * height, height)[0]
    pace, lag = math.tau / PERIOD, -0.25 * plant.location.x  # a gust reaches one tree after another
    swing = calc("SINE", calc("MULTIPLY_ADD", seconds, (pace, 0.7 * pace, 0), (lag, lag, 0)))
    sway = calc("MULTIPLY", swing, (STRENGTH * height, 0.3 * STRENGTH * height, 0))
    sway = node("ShaderNodeVectorRotate", sway, None, -plant.rotation_euler.z, rotation_type="Z_AXIS")[0]
    eddies = node("ShaderNodeTexNoise", calc("MULTIPLY_ADD", seconds, (-1.5, 0, 0.3), place), 2.5, 0)["Color"]
    flutter = calc("MULTIPLY_ADD", eddies, [4 * FLUTTER] * 3, [-2 * FLUTTER] * 3)
    offset = calc("MULTIPLY", calc("ADD", sway, flutter), calc("MULTIPLY", share, share))
    node("NodeGroupOutput", node("GeometryNodeSetPosition", node("NodeGroupInput")[0], None, None, offset)[0])
    plant.modifiers.new("Wind", "NODES").node_group = tree

for plant in plants[4:]:
    plant.rotation_mode = "ZYX"  # its own turn comes first, so that all lean the same way
    for frame in range(scene.frame_start, scene.frame_end + 6, 6):
        phase = math.tau * frame / scene.render.fps / PERIOD - 0.25 * plant.location.x + 0.1 * plant.location.y
        plant.rotation_euler.y = 0.5 * STRENGTH * math.sin(phase)
        plant.keyframe_insert("rotation_euler", index=1, frame=frame)
