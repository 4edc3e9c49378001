"""Scripts that build test scenes. They run inside Blender, after PRELUDE."""

PRELUDE = '''
import bmesh, bpy, math
from mathutils import Matrix, Vector
scene = bpy.context.scene

def add(name, data=None, at=(0, 0, 0), parent=None, material=None):
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    obj.location, obj.parent = at, parent
    if material:
        data.materials.append(material)
    return obj

def solid(name, make, size, **options):
    """A unit primitive, stretched to `size` in its mesh."""
    mesh, work = bpy.data.meshes.new(name), bmesh.new()
    work.loops.layers.uv.new("UVMap")
    make(work)
    bmesh.ops.scale(work, vec=size if hasattr(size, "__len__") else (size,) * 3, verts=work.verts)
    work.to_mesh(mesh)
    work.free()
    return add(name, mesh, **options)

def box(name, size=1, **options):
    return solid(name, lambda work: bmesh.ops.create_cube(work, size=1, calc_uvs=True), size, **options)

def ball(name, size=1, **options):
    make = lambda work: bmesh.ops.create_uvsphere(work, u_segments=16, v_segments=8, radius=0.5, calc_uvs=True)
    return solid(name, make, size, **options)

def cylinder(name, diameter, height, **options):
    make = lambda work: bmesh.ops.create_cone(work, cap_ends=True, segments=48, radius1=0.5, radius2=0.5, depth=1)
    return solid(name, make, (diameter, diameter, height), **options)

def plane(name, size, **options):
    return solid(name, lambda work: bmesh.ops.create_grid(work, x_segments=1, y_segments=1, size=0.5), size, **options)

def paint(name, color=(0.8, 0.3, 0.1), **inputs):
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    shader = material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*color, 1)
    for key, value in inputs.items():
        shader.inputs[key.replace("_", " ")].default_value = value
    return material

def camera(at, target, lens=50):
    scene.camera = obj = add("Camera", bpy.data.cameras.new("Camera"), at)
    obj.rotation_euler = (Vector(at) - Vector(target)).to_track_quat("Z", "Y").to_euler()
    obj.data.lens, obj.data.clip_start = lens, 0.01
    return obj

def light(kind="SUN", power=3, at=(0, 0, 5)):
    obj = add("Light", bpy.data.lights.new("Light", kind), at)
    obj.data.energy, obj.rotation_euler = power, (0.6, 0.3, 0)
    return obj

def key(obj, path, index, values, interpolation="LINEAR"):
    """`values` maps frames to the value of one component."""
    for frame, value in values.items():
        getattr(obj, path)[index] = value
        obj.keyframe_insert(path, index=index, frame=frame)
    for curve in obj.animation_data.action.fcurves:
        for point in curve.keyframe_points:
            point.interpolation = interpolation
'''

BOTTLE = """
pivot = add("Turntable")
cylinder("Body", 0.04, 0.1, at=(0, 0, 0.05), parent=pivot, material=paint("Glass", Transmission_Weight=0.9))
cylinder("Neck", 0.02, 0.02, at=(0, 0, 0.11), parent=pivot, material=bpy.data.materials["Glass"])
box("Pump", (0.02, 0.04, 0.03), at=(0, -0.01, 0.135), parent=pivot, material=paint("Steel", (0.8,) * 3, Metallic=1))
plane("Floor", 4, material=paint("Paper", (0.6, 0.6, 0.6)))
camera((0.2, -0.3, 0.2), (0, 0, 0.075))
light()
scene.render.engine, scene.render.fps, scene.frame_end = "CYCLES", 30, 60
scene.render.resolution_x = scene.render.resolution_y = 64
key(pivot, "rotation_euler", 2, {1: 0, 61: math.tau})
scene.frame_set(1)
"""
"""A bottle 150 mm tall, turning once in two seconds on a floor."""


def video(path, size=(64, 48), fps=30, frames=12, container="MPEG4", codec="H264"):
    """A script that writes a video whose first half is red and whose second is blue."""
    return f"""
render = scene.render
render.resolution_x, render.resolution_y = {size}
render.fps, render.fps_base, scene.frame_end = round({fps}), round({fps}) / {fps}, {frames}
strips = scene.sequence_editor_create().sequences
strips.new_effect("Red", "COLOR", 1, frame_start=1, frame_end={frames // 2 + 1}).color = (0.8, 0.1, 0.1)
strips.new_effect("Blue", "COLOR", 1, frame_start={frames // 2 + 1}, frame_end={frames + 1}).color = (0.1, 0.1, 0.8)
scene.view_settings.view_transform = "Standard"
render.image_settings.file_format, render.use_file_extension = "FFMPEG", False
render.ffmpeg.format, render.ffmpeg.codec, render.filepath = {container!r}, {codec!r}, {str(path)!r}
bpy.ops.render.render(animation=True)
"""
