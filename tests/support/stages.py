"""Scenes of the kinds that people submit, for trying subject detection and views. They run after `scenes.PRELUDE`."""

from dataclasses import dataclass

KIT = '''
import random
random.seed(1)
product = []  # the objects that a person would call the subject
RED, BLUE, GREEN, SAND, GREY, DARK = (
    paint("Paint", color)
    for color in [(0.7, 0.08, 0.05), (0.05, 0.15, 0.6), (0.08, 0.3, 0.06), (0.6, 0.45, 0.25), (0.6,) * 3, (0.04,) * 3]
)
GLOW = paint("Glow", Emission_Color=(1, 1, 1, 1), Emission_Strength=4)
GLASS = paint("Glass", (1, 1, 1), Transmission_Weight=1, Roughness=0)

def sky(strength=0.5):
    scene.world = bpy.data.worlds.new("World")
    scene.world.color = (0.7 * strength, 0.8 * strength, strength)

def daylight():
    sky(), light()

def fog(size, at, density):
    material = paint("Fog")
    tree = material.node_tree
    tree.nodes.remove(tree.nodes["Principled BSDF"])
    scatter = tree.nodes.new("ShaderNodeVolumeScatter")
    scatter.inputs["Density"].default_value = density
    tree.links.new(scatter.outputs[0], tree.nodes["Material Output"].inputs["Volume"])
    return box("Fog", size, at=at, material=material)

def mesh(name, vertices, faces, **options):
    data = bpy.data.meshes.new(name)
    data.from_pydata(vertices, [], faces)
    return add(name, data, **options)

def turned(obj, x=0, y=0, z=0):
    obj.rotation_euler = [math.radians(angle) for angle in (x, y, z)]
    return obj

def block(x, y, z, material=GREY):
    """A box from its three ranges."""
    return box("Block", [b - a for a, b in (x, y, z)], at=[(a + b) / 2 for a, b in (x, y, z)], material=material)

def bottle(z=0, x=0, y=0):
    """150 mm tall."""
    return [
        cylinder("Body", 0.05, 0.1, at=(x, y, z + 0.05), material=BLUE),
        cylinder("Label", 0.051, 0.04, at=(x, y, z + 0.045), material=SAND),
        cylinder("Neck", 0.02, 0.025, at=(x, y, z + 0.1125), material=GREY),
        ball("Pump", (0.03, 0.03, 0.026), at=(x, y, z + 0.137), material=RED),
        box("Spout", (0.008, 0.03, 0.006), at=(x, y - 0.02, z + 0.14), material=DARK),
    ]

def cove(width, z=0):
    bend = [(0.2 + 0.2 * math.sin(k * math.pi / 16), 0.2 - 0.2 * math.cos(k * math.pi / 16)) for k in range(9)]
    profile = [(-0.5, 0), *bend, (0.4, 0.6)]
    vertices = [(side * width / 2, y * width, z + rise * width) for y, rise in profile for side in (-1, 1)]
    faces = [(2 * k, 2 * k + 1, 2 * k + 3, 2 * k + 2) for k in range(len(profile) - 1)]
    obj = mesh("Cove", vertices, faces, material=GREY)
    obj.modifiers.new("Thickness", "SOLIDIFY").thickness = 0.01 * width
    return obj

def table(x, y, z=0):
    parts = [block((x - 0.7, x + 0.7), (y - 0.4, y + 0.4), (z + 0.7, z + 0.75), SAND)]
    for dx, dy in [(-0.6, -0.3), (0.6, -0.3), (-0.6, 0.3), (0.6, 0.3)]:
        parts.append(cylinder("Leg", 0.06, 0.7, at=(x + dx, y + dy, z + 0.35), material=DARK))
    return parts

def furniture():
    """For a floor of 6 by 5 m."""
    parts = [
        *table(0.8, 0.2), *bottle(0.75, 0.6, 0.2),
        ball("Bowl", (0.3, 0.3, 0.14), at=(1.1, 0.2, 0.82), material=RED),
        block((-2.7, -0.7), (1.5, 2.4), (0, 0.45), BLUE), block((-2.7, -0.7), (2.2, 2.4), (0.45, 0.9), BLUE),
        ball("Cushion", (0.45, 0.2, 0.4), at=(-2.2, 2.05, 0.62), material=RED),
        block((-2.4, -0.6), (-0.4, 1.3), (0, 0.02), GREEN), block((0, 1.2), (2.45, 2.49), (1.3, 2), RED),
        cylinder("Pole", 0.04, 1.5, at=(2.5, 2, 0.75), material=DARK),
        cylinder("Shade", 0.4, 0.3, at=(2.5, 2, 1.6), material=SAND),
        cylinder("Pot", 0.35, 0.4, at=(-2.5, -1.9, 0.2), material=RED),
        ball("Plant", 0.7, at=(-2.5, -1.9, 0.7), material=GREEN),
        block((2.6, 2.98), (-1.5, -0.3), (0, 0.9), SAND),
    ]
    for k in range(8):
        parts.append(block((2.7, 2.9), (k / 12 - 1.3, k / 12 - 1.24), (0.9, 1.15), (RED, BLUE, GREEN)[k % 3]))
    return parts

def walls(front=True, ceiling=True):
    parts = [block((-3.1, 3.1), (-2.6, 2.6), (-0.1, 0), SAND), block((-3.1, 3.1), (2.5, 2.6), (0, 2.8))]
    parts += [block(x, (-2.6, 2.6), (0, 2.8)) for x in [(-3.1, -3), (3, 3.1)]]
    parts += [block((-3.1, 3.1), (-2.6, -2.5), (0, 2.8))] if front else []
    return parts + ([block((-3.1, 3.1), (-2.6, 2.6), (2.8, 2.9))] if ceiling else [])

def roof(x, y, z, width, depth, rise):
    eaves = [(dx * width / 2, dy * depth / 2, 0) for dx, dy in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]
    faces = [(0, 1, 5, 4), (2, 3, 4, 5), (1, 2, 5), (3, 0, 4), (3, 2, 1, 0)]
    return mesh("Roof", [*eaves, (-width / 2, 0, rise), (width / 2, 0, rise)], faces, at=(x, y, z), material=RED)

def car():
    parts = [block((-0.9, 0.9), (-2.2, 2.2), (0.25, 0.85), RED), block((-0.8, 0.8), (-0.8, 1.3), (0.85, 1.4), BLUE)]
    for side in (-1, 1):
        parts.append(ball("Lamp", 0.25, at=(0.6 * side, -2.2, 0.65), material=GLOW))
        for y in (-1.4, 1.4):
            parts.append(turned(cylinder("Wheel", 0.7, 0.25, at=(0.85 * side, y, 0.35), material=DARK), y=90))
    return parts

def inside_out(obj):
    obj.data.flip_normals()
    return obj

def transform_all(scale=1, shift=(0, 0, 0)):
    bpy.context.view_layer.update()
    for obj in scene.objects:
        if obj.parent is None:
            obj.location = obj.location * scale + Vector(shift)
            if obj.type == "MESH":
                obj.scale *= scale
            elif obj.type == "CAMERA":
                obj.data.clip_start, obj.data.clip_end = 0.01 * scale, 1000 * scale
'''

_ON_A_FLOOR = 'product = bottle(); plane("Floor", 4, material=GREY); daylight()\n'
_LAMP = 'light("POINT", 120, (0, 0, 2.3))\n'
_PRODUCT_CAMERA = "camera((0.15, -0.35, 0.17), (0, 0, 0.075))"
_ROOM_CAMERA = "camera((1.8, -2.2, 1.5), (-0.5, 1.5, 0.9), 22)"


@dataclass(frozen=True)
class Stage:
    scene: str
    camera: str = _PRODUCT_CAMERA
    finally_: str = ""

    def script(self, with_camera=True):
        return "\n".join([KIT, self.scene, self.camera if with_camera else "", self.finally_, ""])


STAGES = {
    "plinth": Stage(
        """
product = bottle(0.06)
cylinder("Plinth", 0.2, 0.05, at=(0, 0, 0.025), material=DARK)
cylinder("Turntable", 0.16, 0.01, at=(0, 0, 0.055), material=SAND)
cove(2), sky(0.2)
turned(plane("Key", 0.5, at=(-0.5, -0.3, 0.4), material=GLOW), y=-65, z=30)
turned(plane("Strip", (0.5, 0.12, 1), at=(0.4, 0.1, 0.3), material=GLOW), y=90)
plane("Top", 0.4, at=(0, 0, 0.7), material=GLOW)
""",
        "camera((0.15, -0.5, 0.25), (0, 0, 0.11), 60)",
    ),
    "studio_box": Stage(
        'product = bottle(); inside_out(box("Studio", 3, at=(0, 0, 1.5), material=GREY))\n'
        'light("POINT", 40, (0.5, -0.6, 1))'
    ),
    "table_top": Stage(
        'product = bottle(0.75); table(0, 0); plane("Floor", 12, material=GREY); daylight()',
        "camera((0.15, -0.35, 0.92), (0, 0, 0.825))",
    ),
    "cup_in_a_room": Stage(
        _LAMP + "product = furniture()[5:10]; walls()", "camera((0.55, -0.3, 0.95), (0.6, 0.2, 0.82))"
    ),
    "props": Stage(
        _ON_A_FLOOR + 'ball("Pebble", 0.03, at=(0.05, -0.02, 0.015), material=GREEN)\n'
        'box("Soap", (0.05, 0.03, 0.02), at=(-0.065, 0, 0.01), material=RED)'
    ),
    "phone": Stage(
        """
product = [block((-0.036, 0.036), (-0.075, 0.075), (0, 0.007), BLUE)]
product += [block((-0.032, 0), (0.04, 0.071), (0.007, 0.008), GREY)]
product += [cylinder("Lens", 0.011, 0.002, at=(-0.022, y, 0.009), material=DARK) for y in (0.048, 0.063)]
product += [cylinder("Logo", 0.016, 0.0004, at=(0, 0, 0.007), material=SAND)]
product += [block((0.036, 0.037), (0.01, 0.035), (0.002, 0.005), RED)]
plane("Floor", 2, material=GREY), daylight()
""",
        "camera((0.1, -0.2, 0.22), (0, 0, 0))",
    ),
    "circuit_board": Stage(
        """
product = [block((-0.05, 0.05), (-0.035, 0.035), (0, 0.0016), GREEN)]
for x in (-0.03, -0.01, 0.01):
    product += [block((x, x + 0.012), (-0.02, 0), (0.0016, 0.004), DARK)]
    product += [cylinder("Capacitor", 0.007, 0.01, at=(x, 0.015, 0.0066), material=BLUE)]
block((-0.5, 0.5), (-0.5, 0.5), (-0.02, 0)), daylight()
""",
        "camera((0.04, -0.08, 0.08), (0, 0, 0))",
    ),
    "door": Stage(
        'product = [block((-0.45, 0.45), (0, 0.04), (0, 2), RED), ball("Knob", 0.08, at=(0.35, -0.03, 1))]\n'
        'plane("Floor", 30, material=GREY); daylight()',
        "camera((1, -6, 1.2), (0, 0, 1))",
    ),
    "room_of_boxes": Stage(_LAMP + "furniture(); walls()", _ROOM_CAMERA),
    "room_of_planes": Stage(
        _LAMP
        + """
furniture()
plane("Floor", (6, 5, 1), material=SAND), plane("Ceiling", (6, 5, 1), at=(0, 0, 2.8), material=GREY)
for side in (-1, 1):
    turned(plane("Wall", (6, 2.8, 1), at=(0, 2.5 * side, 1.4), material=GREY), x=90)
    turned(plane("Wall", (2.8, 5, 1), at=(3 * side, 0, 1.4), material=GREY), y=90)
""",
        _ROOM_CAMERA,
    ),
    "room_of_one_cube": Stage(_LAMP + "furniture(); inside_out(block((-3, 3), (-2.5, 2.5), (0, 2.8)))", _ROOM_CAMERA),
    "booth": Stage(
        'product = furniture() + walls(front=False, ceiling=False); plane("Hall", 60, at=(0, 0, -0.1), material=DARK)\n'
        "daylight()",
        "camera((3, -12, 4), (0, 0, 1.2), 45)",
    ),
    "house": Stage(
        _LAMP
        + """
product = furniture() + walls() + [roof(0, 0, 2.9, 7, 6, 1.8), block((1.5, 2), (0.5, 1), (3.5, 5.2), SAND)]
product += [block((-0.5, 0.5), (-2.66, -2.6), (0, 2.1), BLUE), ball("Knob", 0.08, at=(0.35, -2.7, 1), material=SAND)]
product += [block((x, x + 1), (-2.64, -2.6), (1, 2), DARK) for x in (-2.3, 1.3)]
plane("Lawn", 100, at=(0, 0, -0.1), material=GREEN), daylight()
""",
        "camera((9, -13, 2), (0, 0, 2.2), 40)",
    ),
    "towers": Stage(
        """
for x in (-60, 0, 60):
    for y in (-40, 40):
        height = random.uniform(70, 180)
        product += [block((x - 14, x + 14), (y - 14, y + 14), (0, height), random.choice([BLUE, GREY, SAND]))]
        product += [cylinder("Ring", 44, 2, at=(x, y, height * k / 4), material=RED) for k in (1, 2, 3)]
        product += [ball("Dome", 20, at=(x, y, height), material=GREEN)]
for _ in range(25):
    place = [random.uniform(*span) for span in [(-400, 400), (-300, 500), (30, 260)]]
    ball("Pod", (3, 1.5, 1), at=place, material=RED)
block((-110, 110), (-90, 90), (-1, 0)), plane("Ground", 4000, at=(0, 0, -1), material=DARK)
fog((1200, 1200, 400), (0, 0, 190), 0.0004), daylight()
""",
        "camera((220, -330, 90), (0, 0, 80), 40).data.clip_end = 5000",
    ),
    "landscape": Stage(
        """
def height(x, y):
    lake = 6 * math.exp(-(x * x + (y + 25) ** 2) / 200)
    return 5 * math.sin(x / 23) * math.sin(y / 19) + (x * x + y * y) / 900 - lake
steps = range(-100, 101, 4)
faces = [(51 * i + j, 51 * i + j + 51, 51 * i + j + 52, 51 * i + j + 1) for i in range(50) for j in range(50)]
mesh("Terrain", [(x, y, height(x, y)) for x in steps for y in steps], faces, material=GREEN)
plane("Water", 60, at=(0, -25, -1.5), material=BLUE)
def cone(name, size, **options):
    make = lambda work: bmesh.ops.create_cone(work, cap_ends=True, segments=9, radius1=0.5, radius2=0, depth=1)
    return solid(name, make, size, **options)
places = [(random.uniform(-95, 95), random.uniform(-95, 95)) for _ in range(300)]
forest = mesh("Forest", [(x, y, height(x, y) + 3) for x, y in places if math.hypot(x, y + 20) > 32], [])
forest.instance_type, forest.show_instancer_for_render = "VERTS", False
cone("Tree", (3.5, 3.5, 8), parent=forest, material=paint("Needles", (0.02, 0.12, 0.04)))
for k in range(7):
    cone("Mountain", (500, 500, random.uniform(180, 320)), at=(300 * k - 900, 900, 90), material=GREY)
product = [block((-3, 3), (-2.5, 2.5), (-1, 2.8), SAND), roof(0, 0, 2.8, 7, 6, 2)]
product += [block((-0.5, 0.5), (-2.6, -2.5), (0, 2), BLUE), block((1.5, 2), (0.5, 1), (3.5, 5.4))]
product += [block((x, x + 1), (-2.6, -2.5), (1, 2), DARK) for x in (-2.3, 1.3)]
daylight()
""",
        "camera((16, -17, height(16, -17) + 1.7), (0, 0, 2.5), 28).data.clip_end = 5000",
    ),
    "road": Stage(
        """
product = car()
block((-4, 4), (-1000, 1000), (-0.1, 0), DARK), plane("Desert", 3000, at=(0, 0, -0.1), material=SAND)
for y in range(-300, 300, 12):
    block((1.9, 2.1), (y, y + 4), (0, 0.005)), cylinder("Post", 0.12, 1, at=(-4.5, y, 0.4), material=GREY)
block((4.4, 4.5), (-1000, 1000), (0.4, 0.7)), daylight()
""",
        "camera((3.5, -7, 1.5), (0, 0, 0.7), 40)",
    ),
    "character": Stage(
        """
joints = [(0, 0, 0.95), (0, 0, 1.4), (0, 0, 1.55), (0, -0.02, 1.75)]
bones = [(0, 1), (1, 2), (2, 3)]
for side in (-1, 1):
    first = len(joints)
    joints += [(0.3 * side, 0, 1.35), (0.65 * side, 0, 1.05), (0.15 * side, 0, 0.5), (0.2 * side, 0, 0)]
    bones += [(1, first), (first, first + 1), (0, first + 2), (first + 2, first + 3)]
product = [add("Figure", bpy.data.meshes.new("Figure"), material=RED)]
product[0].data.from_pydata(joints, bones, [])
product[0].modifiers.new("Skin", "SKIN"), product[0].modifiers.new("Smooth", "SUBSURF")
for joint, radius in zip(product[0].data.skin_vertices[0].data, [0.15, 0.17, 0.06, 0.14] + [0.07] * 8):
    joint.radius = radius, radius
plane("Floor", 10, material=GREY), daylight()
""",
        "camera((1, -4, 1.3), (0, 0, 0.9))",
    ),
    "sky_dome": Stage(
        'product = car(); plane("Ground", 150, material=SAND)\n'
        'inside_out(ball("Sky", 200, material=paint("Sky", Emission_Color=(0.5, 0.7, 1, 1), Emission_Strength=1)))',
        "camera((5, -7, 2), (0, 0, 0.7))",
    ),
    "glass_case": Stage(
        """
product = bottle(1, -0.06) + [ball("Orb", 0.08, at=(0.08, 0, 1.04), material=RED)]
block((-0.25, 0.25), (-0.25, 0.25), (0, 1), SAND)
case = block((-0.22, 0.22), (-0.22, 0.22), (0.99, 1.35), GLASS)
case.modifiers.new("Thickness", "SOLIDIFY").thickness = 0.004
plane("Floor", 12, material=GREY), daylight()
""",
        "camera((0.4, -1.1, 1.35), (0, 0, 1.1))",
    ),
    "far_away": Stage(
        'product = car(); plane("Ground", 80, material=SAND); daylight()',
        "camera((5, -7, 2), (0, 0, 0.7))",
        "transform_all(shift=(20_000, -30_000, 500))",
    ),
    "millimetres": Stage(_ON_A_FLOOR, finally_="transform_all(0.02)"),
    "kilometres": Stage(_ON_A_FLOOR, finally_="transform_all(30_000)"),
    "orthographic": Stage(
        "product = furniture() + walls(front=False, ceiling=False); daylight()",
        'optics = camera((12, -12, 11), (0, 0, 1)).data; optics.type, optics.ortho_scale = "ORTHO", 14',
    ),
    "from_a_corner": Stage(_LAMP + "furniture(); walls()", "camera((2.75, -2.3, 1.5), (-0.5, 1.5, 0.9), 22)"),
    "panorama": Stage(_LAMP + "furniture(); walls()", 'camera((0, -1, 1.5), (0, 1, 1.5)).data.type = "PANO"'),
    "transparent_film": Stage("product = bottle(); daylight(); scene.render.film_transparent = True"),
    "markers": Stage(
        _ON_A_FLOOR,
        f"""
scene.timeline_markers.new("Far", frame=50).camera = camera((0, -2, 1), (0, 0, 0))
scene.timeline_markers.new("Near", frame=1).camera = {_PRODUCT_CAMERA}
scene.frame_set(1)
""",
    ),
    "build_up": Stage(
        _ON_A_FLOOR,
        finally_="""
scene.frame_end = 60
for index, part in enumerate(product):
    for axis in range(3):
        key(part, "scale", axis, {5 + 8 * index: 0, 12 + 8 * index: 1})
scene.frame_set(1)
""",
    ),
    "only_a_plane": Stage('product = [plane("Plane", 2, material=RED)]; daylight()', "camera((3, -4, 3), (0, 0, 0))"),
    "only_a_volume": Stage("fog(2, (0, 0, 0), 2); sky(0.1); light()", "camera((3, -5, 3), (0, 0, 0))"),
    "one_triangle": Stage(
        'product = [mesh("Triangle", [(-1, 0, 0), (1, 0, 0), (0, 0, 1)], [(0, 1, 2)], material=RED)]; daylight()',
        "camera((1, -4, 1), (0, 0, 0.5))",
    ),
    "zero_size": Stage(_ON_A_FLOOR + 'box("Dot", 0, at=(9, 9, 9)); box("Hidden", 1, at=(-5, 0, 3)).scale = (0, 0, 0)'),
}
