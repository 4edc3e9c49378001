"""Each check of motion catches its planted fault, and passes that scene's sound twin."""

import pytest
from worldwright.benchmark_data.motion_checks import CHECKS
from worldwright.bridge.motion import Asked, CheckMotion

HELPERS = """
import random
scene.frame_end, chance = 72, random.Random(2)
camera((0, -14, 4), (0, 0, 1.5), 35)

def body(obj, kind="ACTIVE", **settings):
    bpy.context.view_layer.objects.active = obj
    bpy.ops.rigidbody.object_add(type=kind)
    for name, value in settings.items():
        setattr(obj.rigid_body, name, value)
    return obj

def floor(**settings):
    return body(box("Floor", (30, 30, 1), at=(0, 0, -0.5)), "PASSIVE", **settings)

def crate(height=5, size=0.5, **settings):
    return body(box("Crate", size, at=(0, 0, height)), **settings)

def bake():
    bpy.ops.ptcache.bake_all(bake=True)

def emitter(name, gravity, speed):
    obj = plane(name, 1, at=(0, 0, 3))
    settings = obj.modifiers.new(name, "PARTICLE_SYSTEM").particle_system.settings
    settings.count, settings.frame_end, settings.lifetime = 200, 60, 30
    settings.effector_weights.gravity, settings.normal_factor = gravity, speed

def morph(obj, change, values):
    obj.shape_key_add()
    shape = obj.shape_key_add()
    for point in shape.data:
        point.co = change(point.co.copy())
    for frame, shape.value in values.items():
        shape.keyframe_insert("value", frame=frame)

def beats(*frames):
    return {frame + half: float(bool(half)) for frame in frames for half in (0, 3)} | {frame + 6: 0 for frame in frames}

def roll(turns):
    floor()
    wheel = ball("Ball", 1, at=(0, 0, 0.5))
    key(wheel, "location", 0, {1: 0, 72: 4})
    key(wheel, "rotation_euler", 1, {1: 0, 72: 8 * turns})

def day(heights, strengths):
    sun = light()
    key(sun, "rotation_euler", 0, {1 + 35 * n: math.radians(90 - each) for n, each in enumerate(heights)})
    for number, sun.data.energy in enumerate(strengths):
        sun.data.keyframe_insert("energy", frame=1 + 35 * number)

def sheet(collides):
    table = box("Table", (1, 1, 0.6), at=(0, 0, 0.3))
    for obj in [floor(), *[table] * collides]:
        obj.modifiers.new("Collision", "COLLISION")
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=8, y_subdivisions=8, size=0.8, location=(0, 0, 0.9))
    bpy.context.object.modifiers.new("Cloth", "CLOTH")
    scene.frame_end = 30
"""
DROP = "floor(); crate(); bake()"
SWAY = (
    "floor(); morph(cylinder('Tree', 0.4, 4, at=(0, 0, 2)), lambda at: at + Vector(({}, 0, 0)), {{1: 0, 30: 1, 60: 0}})"
)
PULSE = "morph(ball('Bell', 1, at=(0, 0, 2)), lambda at: at * 0.7, beats({}))"
PLANK = (
    "floor(); box('Post', 1, at=(0, 0, 0.5)); key(box('Plank', (3, 0.5, "
    "0.1), at=({}, 0, 0)), 'location', 2, {{1: 6, 3: 1.05}})"
)
PARABOLA = "{frame: max(0.25, 5 - 4.9 * ((frame - 1) / 24) ** 2) for frame in range(1, 30)}"
TWINS = [
    ("changes", "box('Crate'); key(scene.camera, 'location', 0, {1: 0, 9: 3})", "day([40] * 3, [1, 2, 1])", None),
    ("mechanism", "floor(); crate(); scene.rigidbody_world.point_cache.frame_end = 15; bake()", DROP, "Crate"),
    ("mechanism", f"floor(); key(box('Crate', 0.5), 'location', 2, {PARABOLA})", DROP, "Crate"),
    ("cache", f"{DROP}; bpy.data.objects['Crate'].location.x = 2", DROP, "Crate"),
    (
        "visible",
        f"{DROP}; box('Wall', (20, 0.2, 20), at=(0, -5, 5))",
        f"{DROP}; box('Pane', (20, 0.2, 20), at=(0, -5, 5), material=paint('Glass', Transmission_Weight=1))",
        "Crate",
    ),
    ("visible", f"{DROP}; scene.camera.rotation_euler.z = 3", DROP, "Crate"),
    ("blow_up", "crate(); scene.frame_end = 120", DROP, "Crate"),
    (
        "blow_up",
        "key(box('Crate'), 'location', 0, {1: 0, 20: 1, 21: 9, 72: 10})",
        "key(box('Crate'), 'location', 0, {1: 0, 20: 1, 30: 9})",
        "Crate",
    ),
    (
        "interpenetration",
        "floor(); crate(); box('Stone', (1, 1, 0.2), at=(0, 0, 0.1))",
        f"{DROP}; box('Stone', 1, at=(0.76, 0, 0.5))",
        "Crate",
    ),
    (
        "interpenetration",
        "floor(); crate(); box('Chest', 1.5, at=(0, 0, 0.7))",
        f"{DROP}; box('Room', 40, at=(0, 0, 10))",
        "Crate",
    ),
    (
        "interpenetration",
        "box('Wall'); key(box('Cart'), 'location', 0, {1: 3, 40: 0.6})",
        "box('Wall'); key(box('Cart'), 'location', 0, {1: 3, 40: 1})",
        "Cart",
    ),
    ("interpenetration", "sheet(False)", "sheet(True)", "Grid"),
    (
        "tunnelling",
        "floor(); crate(); plane('Shelf', 2, at=(0, 0, 1.5))",
        "floor(); crate(); body(plane('Shelf', 2, at=(0, 0, 1.5)), 'PASSIVE')",
        "Crate",
    ),
    (
        "support",
        "floor(); crate(); body(box('Unseen', 1, at=(0, 0, 0.5)), 'PASSIVE').hide_render = True",
        DROP,
        "Crate",
    ),
    ("support", PLANK.format(1.4), PLANK.format(0.2), "Plank"),
    ("gravity", "floor(); crate(); scene.rigidbody_world.effector_weights.gravity = 0.4", DROP, "Crate"),
    (
        "gravity",
        "floor(); key(box('Crate', 0.5), 'location', 2, {1: 5, 40: 0.25})",
        f"floor(); key(box('Crate', 0.5), 'location', 2, {PARABOLA})",
        "Crate",
    ),
    ("gravity", "floor(); crate(); scene.gravity.z = 1", "floor(); crate(linear_damping=0.9)", "Crate"),
    (
        "energy",
        "floor(restitution=1); body(ball('Ball', at=(0, 0, 1.5)), restitution=1.6, collision_shape='SPHERE')",
        "floor(restitution=1); body(ball('Ball', at=(0, 0, 3)), restitution=0.85, collision_shape='SPHERE')",
        "Ball",
    ),
    (
        "settling",
        "floor(restitution=1); body(ball('Ball', at=(0, 0, 4)), restitution=1, "
        "linear_damping=0, collision_shape='SPHERE'); scene.frame_end = 160",
        "floor(); crate(); scene.frame_end = 160",
        "Ball",
    ),
    ("rolling", "roll(0)", "roll(1)", "Ball"),
    (
        "rolling",
        "floor(friction=0).rotation_euler.y = 0.1; body(ball('Ball', at=(0, 0, 0.6)), collision_shape='SPHERE')",
        "floor().rotation_euler.y = 0.1; body(ball('Ball', at=(0, 0, 0.6)), collision_shape='SPHERE')",
        "Ball",
    ),
    ("deformation", SWAY.format(0.5), SWAY.format("(at.z + 2) / 8"), "Tree"),
    (
        "deformation",
        "morph(ball('Blob'), lambda at: at * 6, {1: 0, 50: 1})",
        "morph(ball('Blob'), lambda at: at * 1.3, {1: 0, 50: 1})",
        "Blob",
    ),
    ("deformation", PULSE.format("1, 8, 40, 47, 64"), PULSE.format("1, 16, 31, 46, 61"), "Bell"),
    ("flow", "emitter('Steam', 1, 0)", "emitter('Steam', -0.05, 0.2)", "Steam"),
    ("flow", "emitter('Rain', -1, 0)", "emitter('Water', 1, 8)", "Rain"),
    (
        "flow",
        "morph(ball('Water'), lambda at: at * 0.5, {1: 0, 60: 1})",
        "morph(ball('Water'), lambda at: at * Vector((2, 2, 0.25)), {1: 0, 2: 1})",
        "Water",
    ),
    ("light", "day([5, 70, 5], [9, 0.01, 9])", "day([5, 70, 5], [1, 5, 1])", "Light"),
]


@pytest.fixture
def check(build, blender):
    def run(script, **asked):
        build(HELPERS + script)
        return blender.ask(CheckMotion(Asked(**asked))).findings

    return run


def verdicts(findings, name):
    return {each.verdict for each in findings if each.check == name}


def test_every_check_has_a_planted_fault():
    assert {name for name, *_ in TWINS} == set(CHECKS)


@pytest.mark.parametrize(("name", "faulty", "sound", "culprit"), TWINS, ids=[name for name, *_ in TWINS])
def test_a_planted_fault_is_caught_and_its_twin_passes(check, name, faulty, sound, culprit):
    found = next(each for each in check(faulty) if each.check == name)
    assert (found.verdict, found.object, found.frame > 0, type(found.value)) == ("fail", culprit, True, float), (
        found.message
    )
    assert verdicts(findings := check(sound), name) == {"pass"}, [
        each.message for each in findings if each.check == name
    ]


@pytest.mark.parametrize(
    "things",
    [
        "bpy.ops.mesh.primitive_cube_add(location=(0, 0, 5)); body(bpy.context.object)",
        "bpy.ops.mesh.primitive_cube_add(location=(0, 0, 5), rotation=(0.5, 0.7, 0.2)); body(bpy.context.object)",
        "bpy.ops.mesh.primitive_monkey_add(location=(0, 0, 4)); body(bpy.context.object)",
        "bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 0, 4)); body(bpy.context.object)",
        "bpy.ops.mesh.primitive_cylinder_add(location=(0, 0, 4), rotation=(1, 0, 0)); body(bpy.context.object)",
        "bpy.ops.mesh.primitive_torus_add(location=(0, 0, 4), rotation=(1, 0, 0)); body(bpy.context.object)",
        "crate(0.4, 0.05)",
        "for n in range(40): body(box('Crate', 0.5, at=(chance.random(), chance.random(), 1 + 0.7 * n)))",
    ],
)
def test_an_ordinary_drop_raises_no_alarm(check, things):
    script = f"scene.frame_end = 250; body(plane('Ground', 100), 'PASSIVE')\n{things}\nbake()"
    assert [each.message for each in check(script) if each.verdict in ("fail", "warning")] == []


def test_an_unbaked_scene_is_played_in_order_and_said_to_be_unbaked(check):
    findings = check("floor(); crate(); scene.frame_set(50)")
    assert [(each.check, each.verdict) for each in findings if each.verdict in ("fail", "warning")] == [
        ("cache", "warning")
    ]
    assert next(each.value for each in findings if each.check == "gravity") == pytest.approx(9.7, abs=0.2)


def test_a_brief_makes_checks_apply(check):
    turntable = "key(box('Crate'), 'rotation_euler', 2, {1: 0, 72: 6}); day([5, 70, 80], [1, 4, 5])"
    assert [verdicts(check(turntable), name) for name in ("mechanism", "light")] == [{"not_applicable"}, {"pass"}]
    asked = check(turntable, solver=True, daylight=[1, 3, 0])
    assert [verdicts(asked, name) for name in ("mechanism", "light")] == [{"fail"}, {"fail"}]
    early = "floor(); crate(); scene.frame_end = 30"
    assert [verdicts(check(early, settling=each), "settling") for each in (False, True)] == [
        {"not_applicable"},
        {"fail"},
    ]
