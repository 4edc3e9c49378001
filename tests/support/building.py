"""Scripts for a provider that builds."""

from .providers import Say, in_turn

STOOL = """
scene = bpy.context.scene
bpy.ops.mesh.primitive_cylinder_add(radius=0.15, depth=0.45, location=(0, 0, 0.225)); bpy.context.object.name = "Stool"
bpy.ops.object.camera_add(location=(1.5, -1.5, 1), rotation=(1.22, 0, 0.785)); scene.camera = bpy.context.object
bpy.ops.object.light_add(type="SUN", rotation=(0.6, 0.2, 0))
scene.render.resolution_x, scene.render.resolution_y, scene.cycles.samples = 32, 24, 1
def stretch(factor):
    bpy.context.scene.objects["Stool"].scale.z = factor
"""
CHECKLIST = [
    {"text": "It is 450 mm tall", "check": {"of": {"name": "Stool"}, "expect": {"height": "450 mm ± 5%"}}},
    {"text": "It looks sturdy"},
]


def call(tool, /, **arguments):
    return Say(calls=[(tool, arguments)])


def script(code):
    return call("execute_blender_code", code=code)


def is_critic(seen):
    return seen.system.startswith("You are the critic")


def builder(*turns, ratings=(8,)):
    """The builder takes those turns, and the critic gives those ratings."""
    build = in_turn(*turns)
    criticise = in_turn(*({"problems": [f"It is worth {rating}."], "rating": rating} for rating in ratings))
    return lambda seen: (criticise if is_critic(seen) else build)(seen)
