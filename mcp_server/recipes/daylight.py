"""A time-lapse of daylight, from before dawn to a moonlit night

Turning the sun is not enough: key its strength and colour, the sky and the haze with it. Put it out below the horizon,
and give the night a moon of its own, or the sun must jump back up.
Role: motion
Keywords: timelapse, day cycle, time of day, passing hours, moonlight, 延时摄影 昼夜 日夜交替 光线变化 月光
"""

import math

import bpy

START = "predawn"  # one of predawn, sunrise, morning, noon, afternoon, sunset, night: the first light
END = "night"  # one of predawn, sunrise, morning, noon, afternoon, sunset, night: the last; the same is a whole day
NIGHT_MIST = 0.7  # 0 to 1: how thick the mist grows in the dark

MOMENTS = {  # the sun's elevation, strength and colour; the sky at the horizon and overhead; how dark it is
    "predawn": (-5, 0, (1, 0.35, 0.15), (0.3, 0.14, 0.11), (0.07, 0.07, 0.16), 0.6),
    "sunrise": (10, 4, (1, 0.5, 0.22), (0.8, 0.45, 0.25), (0.3, 0.33, 0.5), 0.35),
    "morning": (36, 5, (1, 0.87, 0.7), (0.7, 0.74, 0.72), (0.4, 0.58, 0.9), 0.1),
    "noon": (68, 5.5, (1, 0.97, 0.9), (0.72, 0.86, 0.95), (0.45, 0.68, 1), 0),
    "afternoon": (28, 6, (1, 0.65, 0.27), (0.95, 0.66, 0.28), (0.45, 0.45, 0.5), 0.1),
    "sunset": (6, 3, (1, 0.35, 0.12), (0.55, 0.22, 0.12), (0.16, 0.14, 0.27), 0.3),
    "night": (-15, 0, (1, 0.3, 0.1), (0.025, 0.05, 0.11), (0.008, 0.016, 0.05), 1),
}
scene, names = bpy.context.scene, list(MOMENTS)
first = names.index(START)
steps = (names.index(END) - first) % len(names) or len(names)
if not any(obj.type == "MESH" for obj in scene.objects):
    bpy.ops.mesh.primitive_plane_add(size=40)
    bpy.context.object.name, bpy.context.object["role"] = "Ground", "ground"


def add_sun(name: str) -> bpy.types.Object:
    obj = bpy.data.objects.new(name, bpy.data.lights.new(name, "SUN"))
    scene.collection.objects.link(obj)
    return obj


def key(owner: bpy.types.bpy_struct, frame: float, **values: object) -> None:
    for name, value in values.items():
        setattr(owner, name, value)
        owner.keyframe_insert(name, frame=frame)


sun = next((obj for obj in scene.objects if obj.type == "LIGHT" and obj.data.type == "SUN"), None) or add_sun("Sun")
moon = add_sun("Moon")
moon.rotation_euler, moon.data.color, sun.data.angle = (0.6, 0, 0.7), (0.4, 0.6, 1), 0.02
scene.world = bpy.data.worlds.new("Changing sky")
scene.world.use_nodes, scene.world.cycles.sampling_method = True, "NONE"  # or its light map is rebuilt every frame
nodes, link = scene.world.node_tree.nodes, scene.world.node_tree.links.new
split, ramp = nodes.new("ShaderNodeSeparateXYZ"), nodes.new("ShaderNodeValToRGB")
low, high = ramp.color_ramp.elements
low.position, high.position = 0.1, 0.6
link(nodes.new("ShaderNodeTexCoord").outputs["Generated"], split.inputs[0])
link(split.outputs["Z"], ramp.inputs[0])
link(ramp.outputs["Color"], next(node for node in nodes if node.type == "BACKGROUND").inputs["Color"])

clear = scene["haze"][3] if "haze" in scene else 0.01  # the forest's materials fade into scene["haze"]
for step in range(steps + 1):
    frame = scene.frame_start + 0.93 * (scene.frame_end - scene.frame_start) * step / steps  # the last light is held
    name = names[(first + step) % len(names)]
    elevation, strength, color, horizon, zenith, dark = MOMENTS[name]
    bearing = math.radians(110 - 40 * (first + step))  # from the right, behind the camera, to the left
    key(sun, frame, rotation_euler=(math.radians(90 - elevation), 0, bearing - 1.4 * ((first + step) // len(names))))
    key(sun.data, frame, energy=strength, color=color)
    key(moon.data, frame, energy={"sunset": 0.8, "night": 1}.get(name, 0))
    key(low, frame, color=(*horizon, 1))
    key(high, frame, color=(*zenith, 1))
    scene["haze"] = (*horizon, clear + 0.025 * NIGHT_MIST * dark)
    scene.keyframe_insert('["haze"]', frame=frame)
scene.frame_set(scene.frame_start)
