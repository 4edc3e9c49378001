"""Each finding catches a scene with its fault planted, and leaves a sound twin alone."""

import pytest
from PIL import Image
from support.scenes import BOTTLE
from support.stages import STAGES
from worldwright import api
from worldwright.bridge.requests import MeasureScene, PlanViews, RenderViews
from worldwright.bridge.views import RenderSettings
from worldwright.judge.findings.gathering import scene_findings
from worldwright.judge.findings.pictures import find_picture_faults

ROOM = """
wood, clay = paint("Wood", (0.4, 0.2, 0.1)), paint("Clay", (0.7, 0.3, 0.2))
floor = plane("Floor", 20, material=paint("Stone", (0.4, 0.4, 0.4)))

def table(name, at=(0, 0, 0)):
    root = add(name, at=at)
    board = box(f"{name} top", (1.2, 0.8, 0.05), at=(0, 0, 0.725), parent=root, material=wood)
    for x in (-0.5, 0.5):
        for y in (-0.3, 0.3):
            box(f"{name} leg", (0.06, 0.06, 0.72), at=(x, y, 0.36), parent=root, material=wood)
    return board

def flip(obj, faces=slice(None)):
    work = bmesh.new()
    work.from_mesh(obj.data)
    bmesh.ops.reverse_faces(work, faces=list(work.faces)[faces])
    work.to_mesh(obj.data)

def texture(path):
    image = wood.node_tree.nodes.new("ShaderNodeTexImage").image = bpy.data.images.new("Grain", 4, 4)
    image.source, image.filepath_raw = "FILE", path
    return image

top = table("Table")
jug = cylinder("Jug", 0.15, 0.25, at=(0.2, 0, 0.875), material=clay)
eye = camera((2.5, -4, 2), (0, 0, 0.5))
sun = light()
remove = bpy.data.objects.remove
"""
LAMP = """
ball("Shade", 0.3, at=(0, 0, 1.5), material=clay)
box("Cord", (0.01, 0.01, 0.9), at=(0, 0, 2.05), material=wood)
eye.data.lens = 20
"""
TREE = """
cylinder("Trunk", 0.2, 1.4, at=(-1.5, 0.5, 0.4), material=wood)
ball("Crown", 0.9, at=(-1.5, 0.5, 1.3), material=clay)
eye.data.lens = 30
"""
CRATE = "box('Crate', 0.5, at=({}, 0.9, 0.25), material=clay)\n"
SKY = "scene.world = bpy.data.worlds.new('Sky'); scene.world.color = {}; remove(sun)"

# The check, the objects that it should name first, the fault, and the sound twin.
CASES = [
    ("no_camera", [], "remove(eye)", ""),
    ("no_camera", ["Camera"], "scene.camera = None", ""),
    ("no_light", [], SKY.format((0.05,) * 3), SKY.format((0.7,) * 3)),
    (
        "no_light",
        [],
        "sun.hide_render = True",
        "remove(sun); jug.data.materials[0] = paint('Glow', Emission_Strength=9)",
    ),
    ("empty_scene", [], "for obj in scene.objects: obj.hide_render = obj.type == 'MESH'", ""),
    ("subject_out_of_frame", ["Table top"], "eye.rotation_euler.z += 2", "eye.rotation_euler.z += 0.1"),
    ("subject_out_of_frame", ["Table top"], "eye.data.clip_end = 2", "eye.data.clip_end = 20"),
    ("subject_cropped", ["Table top"], "eye.rotation_euler.z += 0.35", "eye.data.lens = 65"),
    ("subject_tiny", ["Table top"], "eye.data.lens = 7", "eye.data.lens = 24"),
    (
        "subject_hidden",
        ["Table top"],
        "box('Wall', (8, 0.2, 4), at=(1, -2, 2), material=clay)",
        "box('Wall', (8, 0.2, 4), at=(1, 2, 2), material=clay)",
    ),
    (
        "subject_hidden",
        ["Table top"],
        "box('Block', 2, at=(1.4, -2.2, 1), material=clay)",
        "box('Pane', (8, 0.02, 4), at=(1, -2, 2), material=paint('Glass', Transmission_Weight=1, Roughness=0))",
    ),
    ("missing_files", ["Table leg"], "texture('//gone.png')", "bpy.data.images.new('Unused', 4, 4).source = 'FILE'"),
    ("unpacked_files", ["Table leg"], "texture(PICTURE)", "texture(PICTURE).pack()"),
    ("floating", ["Jug"], "jug.location.z += 0.03", "jug.location.z += 0.001"),
    ("floating", ["Jug"], "jug.location.z += 0.8; eye.data.lens = 30", LAMP),
    ("floating", ["Table top"], "bpy.data.objects['Table'].location.z = 0.2; jug.location.z += 0.2", TREE),
    (
        "floating",
        ["Bird"],
        "ball('Bird', 0.1, at=(0, 0, 1.3), material=clay)",
        "for x in range(5): ball('Bird', 0.1, at=(x * 0.2 - 0.4, 0, 1.35), material=clay); eye.data.lens = 30",
    ),
    (
        "floating",
        ["Jug"],
        "jug.location.z += 0.1",
        "key(jug, 'location', 2, {1: 1, 20: 0.875}); scene.frame_set(1)",
    ),
    ("intersecting", ["Crate"], CRATE.format(0) + CRATE.format(0.25), CRATE.format(0) + CRATE.format(0.5)),
    ("intersecting", ["Crate"], "box('Crate', (0.7, 0.7, 0.9), at=(0.6, 0.3, 0.45), material=clay)", TREE),
    (
        "intersecting",
        ["Table"],
        "table('Table 2', at=(0.4, 0.2, 0))",
        "jug.location.z -= 0.02; box('Stool', (0.3, 0.3, 0.45), at=(0, -0.3, 0.225), material=clay)",
    ),
    (
        "intersecting",
        ["Crate"],
        CRATE.format(0) + CRATE.format(0.3),
        (CRATE.format(0) + CRATE.format(0.3)).replace("'Crate'", "'Sofa_Arm'"),
    ),
    (
        "floating",
        ["Pine"],
        "make = lambda work: bmesh.ops.create_cone(work, cap_ends=True, segments=12, radius1=0.5, depth=1)\n"
        "solid('Pine', make, (0.7, 0.7, 1.4), at=(-1.2, 0, 1), material=clay); eye.data.lens = 30",
        LAMP + "cylinder('Rose', 0.12, 0.03, at=(0, 0, 2.5), material=wood)",
    ),
    ("no_light", [], "sun.data.energy = 0", "sun.data.energy = 0.5"),
    ("implausible_scale", ["Table"], "scene.unit_settings.scale_length = 20", "scene.unit_settings.scale_length = 2"),
    ("duplicate", ["Jug"], "add('Jug copy', jug.data, jug.location)", "add('Jug copy', jug.data, (-0.2, 0, 0.875))"),
    ("missing_material", ["Jug"], "jug.data.materials.clear()", "box('Cutter').hide_render = True"),
    (
        "default_material",
        ["Jug"],
        "jug.data.materials[0] = paint('M', (0.8,) * 3)",
        "jug.data.materials[0] = paint('M', (0.8,) * 3, Metallic=1)",
    ),
    ("flipped_normals", ["Jug"], "flip(jug)", "jug.scale.x = -1"),
    ("flipped_normals", ["Table top"], "flip(top, slice(2))", "flip(ball('Dome', 30, material=clay))"),
    ("degenerate", ["Jug"], "jug.scale = 0, 0, 0", "key(jug, 'scale', 0, {1: 0, 9: 1}); jug.scale = 0, 0, 0"),
    (
        "degenerate",
        ["Jug"],
        "for vertex in jug.data.vertices: vertex.co.xy = round(vertex.co.x * 12) / 12, round(vertex.co.y * 12) / 12",
        "jug.modifiers.new('Soft', 'BEVEL').width = 0.005",
    ),
    (
        "paper_thin",
        ["Sheet"],
        "remove(top); plane('Sheet', (1.2, 0.8, 1), at=(0, 0, 0.72), material=wood); jug.location.z = 0.845",
        "plane('Cloth', (0.9, 0.6, 1), at=(0, 0, 0.7505), material=clay)",
    ),
    (
        "implausible_scale",
        ["Jug"],
        "scene.unit_settings.scale_length = 0.001",
        "scene.unit_settings.scale_length = 0.3",
    ),
    (
        "implausible_scale",
        ["TeaCup"],
        "jug.name = 'TeaCup'; scene.unit_settings.scale_length = 10",
        "jug.name = '茶壶'",
    ),
]


@pytest.fixture
def find(build, blender, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "grain.png")

    def run(script):
        build(f"PICTURE = {str(tmp_path / 'grain.png')!r}\n{script}")
        return scene_findings(blender.ask(MeasureScene()), travels_alone=True)

    return run


@pytest.mark.parametrize(("check", "objects", "fault", "twin"), CASES, ids=[case[0] for case in CASES])
def test_a_planted_fault_is_found_and_its_twin_is_not(find, check, objects, fault, twin):
    findings = find(ROOM + fault)
    assert [finding.check for finding in findings] == [check], findings
    [finding] = findings
    assert all(any(name.startswith(expected) for name in finding.objects) for expected in objects), finding
    assert finding.mend
    assert finding.value is not None
    assert find(ROOM + twin) == []


def test_a_gap_is_measured_on_a_turntable_too(find):
    [finding] = find(BOTTLE + "bpy.data.objects['Pump'].location.z += 0.005; scene.camera.data.lens = 35")
    assert (finding.check, finding.objects, finding.value, finding.unit) == ("floating", ["Pump"], 0.005, "m")
    assert finding.message == "Pump: in the air, 5 mm from Neck."


@pytest.mark.parametrize("name", sorted(STAGES.keys() - {"door", "one_triangle", "zero_size"}))  # these have faults
def test_sound_scenes_of_many_kinds_raise_no_alarm(find, name):
    assert find(STAGES[name].script()) == []


WHITE_WORLD = "remove(floor); scene.view_settings.view_transform = 'Standard'\n" + SKY.format((1, 1, 1))


@pytest.mark.parametrize(
    ("script", "checks"),
    [
        ("", []),
        (WHITE_WORLD, []),
        ("scene.render.film_transparent = True; remove(floor)", []),
        ("sun.data.energy = 0.001", ["black_view"]),
        ("sun.data.energy = 5000", ["blown_out_view"]),
        (f"{SKY.format((0.5,) * 3)}\nfor obj in scene.objects: obj.visible_camera = False", ["blank_view"]),
    ],
)
def test_pictures_that_show_nothing(build, blender, tmp_path, script, checks):
    build(ROOM)
    views = blender.ask(PlanViews()).views[:3]
    build(ROOM + script)
    blender.ask(RenderViews(views, RenderSettings(48, 4), str(tmp_path)))
    author, *ours = ({view.name: tmp_path / f"{view.name}.png"} for view in views)
    assert [finding.check for finding in find_picture_faults(author, ours[0] | ours[1])] == checks


def test_one_poor_view_of_ours_is_not_the_authors_fault(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "black.png")
    Image.linear_gradient("L").save(tmp_path / "fine.png")
    ours = {"a": tmp_path / "black.png", "b": tmp_path / "fine.png", "c": tmp_path / "fine.png"}
    assert list(find_picture_faults({}, ours)) == []
    assert [finding.severity for finding in find_picture_faults({"final.png": ours["a"]}, ours)] == ["error"]


def test_findings_reach_inspect_and_the_result(build, tmp_path):
    scene = build(ROOM + "jug.location.z += 0.03; remove(sun)", tmp_path / "scene.blend")
    inspected = api.inspect(scene)["findings"]
    assert [(each["check"], each["severity"]) for each in inspected] == [("no_light", "error"), ("floating", "warning")]
    summary = api.evaluate(tmp_path / "run", submission=scene, task_ids=["desk_lamp"], resolution=32, samples=1)
    found = summary["results"][0]["findings"]
    assert [each["check"] for each in found if each not in inspected] == ["black_view"]
    assert len(found) == 3


@pytest.mark.parametrize(("variant", "expected"), [("good", []), ("floating_pump", ["floating"])])
def test_the_real_submissions(samples, variant, expected):
    found = api.inspect(samples / "submissions" / variant / "bw_0103.zip")["findings"]
    assert [each["check"] for each in found] == expected
