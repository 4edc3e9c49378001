import json
from types import SimpleNamespace

import pytest
from pytest import approx  # noqa: PT013
from support.cli import worldwright_json
from support.scenes import BOTTLE
from worldwright.bridge.requests import MeasureScene, OpenFile, RunCode


@pytest.fixture
def measure(build, blender):
    def run(script):
        build(script)
        facts = blender.ask(MeasureScene())
        return SimpleNamespace(**vars(facts), part={part.name: part for part in facts.parts})

    return run


def size(part):
    return [high - low for low, high in zip(*part.extent.bounds_m, strict=True)]


def test_sizes_are_evaluated_and_in_metres(measure):
    facts = measure("""
scene.unit_settings.scale_length = 0.001
array = box("Bar", (10, 20, 30), parent=add("Root", at=(0, 0, 100))).modifiers.new("Row", "ARRAY")
array.count = 4
""")
    bar = facts.part["Bar"]
    assert size(bar) == approx([0.04, 0.02, 0.03])
    assert (bar.parent, bar.location_m, bar.extent.triangles) == ("Root", (0, 0, 0.1), 48)
    assert (bar.modifiers[0].type, bar.modifiers[0].settings["count"]) == ("ARRAY", 4)
    assert facts.bounds == ((-5, -10, 85), (35, 10, 115))


def test_a_turned_box_keeps_its_own_length_and_breadth(measure):
    extent = measure("box('Beam', (4, 1, 1)).rotation_euler.z = 0.4").part["Beam"].extent
    assert (extent.length_m, extent.breadth_m) == approx((4, 1))


def test_instances_and_curves_count_once_each(measure):
    facts = measure("""
kit = bpy.data.collections.new("Kit")
cube = box("Cube")
scene.collection.objects.unlink(cube)
kit.objects.link(cube)
for x in (0, 10):
    holder = add(f"Copy {x}", at=(x, 0, 0))
    holder.instance_type, holder.instance_collection = "COLLECTION", kit
curve = bpy.data.curves.new("Wire", "CURVE")
curve.dimensions, curve.bevel_depth, curve.bevel_resolution = "3D", 0.1, 0
spline = curve.splines.new("POLY")
spline.points.add(1)
spline.points[1].co = (1, 0, 0, 1)
add("Wire", curve)
""")
    assert (facts.triangles, facts.objects, facts.bounds[1][0]) == (12 + 12 + 8, 3, 10.5)
    assert size(facts.part["Copy 10"]) == approx([1, 1, 1])


def test_scattered_instances_belong_to_their_emitter(measure):
    facts = measure("""
tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
line, cube, scatter = (tree.nodes.new("GeometryNode" + kind) for kind in ("MeshLine", "MeshCube", "InstanceOnPoints"))
line.inputs["Count"].default_value = 30
tree.links.new(line.outputs[0], scatter.inputs["Points"])
tree.links.new(cube.outputs[0], scatter.inputs["Instance"])
tree.links.new(scatter.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
box("Emitter").modifiers.new("Scatter", "NODES").node_group = tree
""")
    emitter = facts.part["Emitter"]
    assert (emitter.instances, emitter.extent.triangles, size(emitter)[2]) == (30, 360, approx(30))
    assert {node.type for node in facts.node_groups[0].nodes} >= {"GeometryNodeInstanceOnPoints"}
    assert "Mesh Line.Mesh -> Instance on Points.Points" in facts.node_groups[0].links


def test_parts_are_measured_as_they_render_and_totals_as_the_viewport_shows(measure):
    facts = measure("""
box("Cutter", 9).hide_render = True
box("Shy", 2).hide_viewport = True
smooth = box("Smooth", at=(3, 0, 0)).modifiers.new("Smooth", "SUBSURF")
smooth.levels, smooth.render_levels = 0, 1
""")
    assert (facts.part["Cutter"].rendered, facts.part["Cutter"].extent) == (False, None)
    assert size(facts.part["Shy"]) == approx([2, 2, 2])
    assert (facts.part["Smooth"].extent.triangles, facts.triangles) == (48, 24)


def test_edit_mode_hides_nothing(measure):
    facts = measure("bpy.context.view_layer.objects.active = box('Cube'); bpy.ops.object.mode_set(mode='EDIT')")
    assert facts.triangles == facts.part["Cube"].extent.triangles == 12


def test_an_empty_scene_has_facts_too(measure):
    facts = measure("add('Points', bpy.data.meshes.new('Nothing')); camera((0, -5, 0), (0, 0, 0))")
    assert (facts.triangles, facts.bounds, facts.subjects) == (0, None, [])


def test_materials_by_face_with_what_nodes_leave_unknown(measure):
    facts = measure("""
cube = box("Cube", material=paint("Gold", Metallic=1, Roughness=0.2))
cube.data.materials.append(lamp := paint("Lamp", Emission_Color=(1, 1, 1, 1), Emission_Strength=5))
next(face for face in cube.data.polygons if face.normal.z > 0).material_index = 1
nodes = lamp.node_tree.nodes
lamp.node_tree.links.new(nodes.new("ShaderNodeTexNoise").outputs[0], nodes["Principled BSDF"].inputs["Roughness"])
bpy.data.materials["Gold"].node_tree.nodes.new("ShaderNodeTexVoronoi")
""")
    sides, top = facts.part["Cube"].surfaces
    assert (sides.material, sides.share, top.extent.bounds_m[0][2]) == ("Gold", approx(5 / 6), 0.5)
    gold, lamp = facts.material_details
    assert (gold.metallic, gold.roughness, gold.emits, gold.patterned) == (1, 0.2, False, False)
    assert (lamp.metallic, lamp.roughness, lamp.emits, lamp.patterned) == (0, None, True, True)


def test_uv_overlap_needs_shared_area(measure):
    facts = measure("""
box("Unwrapped"), ball("Globe"), cylinder("Bare", 1, 1).data.uv_layers.remove(bpy.data.meshes["Bare"].uv_layers[0])
uv = box("Stacked").data.uv_layers[0].uv
for corner in range(4):
    uv[corner].vector = uv[corner + 4].vector + Vector((0.01, 0.01))
""")
    overlaps = {name: part.uv.overlap for name, part in facts.part.items()}
    assert overlaps == {"Unwrapped": False, "Globe": False, "Bare": None, "Stacked": True}


def test_a_camera_is_measured_in_the_world(measure):
    facts = measure("""
box("Seen"), box("Behind", at=(30, -30, 0)), box("Tall", (0.2, 0.2, 40), at=(0, 1, 0))
eye = camera((5, -5, 50 ** 0.5), (0, 0, 0), lens=25)
eye.data.sensor_width, eye.parent = 18, add("Crane", at=(0, 0, 0.25))
""")
    camera = facts.part["Camera"].camera
    assert (camera.pitch_degrees, camera.azimuth_degrees, camera.roll_degrees) == approx((45, 45, 0), abs=0.01)
    assert (camera.lens_mm, camera.equivalent_lens_mm, camera.height_m) == approx((25, 50, 50**0.5 + 0.25))
    assert camera.in_frame == ["Tall", "Seen"]
    assert [facts.part[name].framing for name in ("Seen", "Tall", "Behind")] == ["whole", "partly", "outside"]


@pytest.mark.parametrize(("aim", "share", "fill"), [(0, 1, 0.5), (0.5, 0.5, 0.25)])
def test_how_much_of_the_subject_is_in_frame(measure, aim, share, fill):
    script = (
        f"box('Cube', 0.5); eye = camera(({aim}, -5, 0), ({aim}, 0, 0)).data; eye.type, eye.ortho_scale = 'ORTHO', 1"
    )
    camera = measure(script + "; scene.render.resolution_y = 3840; eye.sensor_fit = 'HORIZONTAL'").part["Camera"].camera
    assert (camera.subject_in_frame, camera.subject_frame_fill) == approx((share, fill), abs=0.03)


def test_the_subject_has_a_profile_and_a_gap(measure):
    subject = measure(BOTTLE + "bpy.data.objects['Pump'].location.z += 0.004").subjects[0]
    assert (subject.parts, subject.gap_m) == (["Body", "Neck", "Pump"], approx(0.004))
    assert subject.sections_m[10] == approx((0.04, 0.04), rel=0.01)
    assert subject.sections_m[79] == (0, 0)
    assert subject.sections_m[-1] == approx((0.02, 0.04))


@pytest.mark.parametrize(
    ("script", "gap"),
    [
        ("box('A', 2); box('Inside', 0.5)", 0),
        ("box('A'); box('Resting', at=(0, 0, 1))", 0),
        ("box('A', (4, 0.2, 0.2)); box('Crossing above', (0.2, 4, 0.2), at=(0, 0, 0.25))", 0.05),
        ("a = box('Joined').modifiers.new('Row', 'ARRAY'); a.relative_offset_displace = (1.1, 0, 0)", 0.1),
    ],
)
def test_gaps_are_between_surfaces(measure, script, gap):
    assert measure(script).subjects[0].gap_m == approx(gap, abs=1e-5)


SPIN = "scene.frame_end = 40; cube = box('Cube', parent=(pivot := add('Pivot')))\n"


@pytest.mark.parametrize(
    ("script", "turn", "steady", "loops", "seam"),
    [
        ("key(pivot, 'rotation_euler', 2, {1: 0, 41: math.tau})", 360, True, True, 1),
        ("key(pivot, 'rotation_euler', 2, {1: 0, 40: -2 * math.tau})", -720, True, True, 0),
        ("key(pivot, 'rotation_euler', 2, {1: 0, 41: math.tau}, 'BEZIER')", 360, False, True, ...),
        ("key(pivot, 'rotation_euler', 2, {1: 0, 40: math.pi / 2})", 90, True, False, ...),
        ("pivot.driver_add('rotation_euler', 2).driver.expression = 'frame * 2 * pi / 40'", 360, True, True, 1),
        (
            "key(other := add('Other'), 'rotation_euler', 2, {1: 0, 41: math.tau})\n"
            "cube.constraints.new('COPY_ROTATION').target = other",
            *(360, True, True, 1),
        ),
        (
            "driver = pivot.driver_add('rotation_euler', 2).driver; driver.expression = 'var * 2 * pi / 40'\n"
            "target = driver.variables.new().targets[0]\n"
            "target.id_type = 'SCENE'; target.id, target.data_path = scene, 'frame_current'",
            *(360, True, True, 1),
        ),
    ],
)
def test_a_turn_is_measured_however_it_is_made(measure, script, turn, steady, loops, seam):
    motion = measure(SPIN + script).part["Cube"].motion
    assert motion.turn_degrees == approx((0, 0, turn), abs=0.01)
    assert (motion.turn_speed_variation < 0.01, motion.loops) == (steady, loops)
    assert seam is ... or motion.loop_seam == approx(seam, abs=0.01)


def test_travel_is_that_of_the_geometry_not_of_its_origin(measure):
    spin = "key(pivot, 'rotation_euler', 2, {1: 0, 41: math.tau})"
    facts = measure(f"{SPIN}cube.data.transform(Matrix.Translation((2, 0, 0))); {spin}")
    assert facts.part["Cube"].motion.travel_m == approx(4 * 3.1416, rel=0.01)


def test_rigid_bodies_fall_and_the_scene_is_left_on_its_frame(measure, blender):
    facts = measure("""
bpy.context.view_layer.objects.active = box("Cube", at=(0, 0, 50))
bpy.ops.rigidbody.object_add()
scene.frame_end = 25
""")
    assert facts.part["Cube"].motion.travel_m == approx(9.81 / 2, rel=0.02)
    assert (facts.part["Cube"].physics, facts.physics.rigid_body_steps_per_second) == (["RIGID_BODY_ACTIVE"], 240)
    state = "import bpy; print(bpy.context.scene.frame_current, bpy.data.objects['Cube'].matrix_world.translation.z)"
    assert blender.ask(RunCode(state)) == "1 50.0\n"


def test_motion_that_needs_python_is_unknown(measure):
    facts = measure(SPIN + "pivot.driver_add('location', 0).driver.expression = '[frame][0]'")
    assert "scripts off" in facts.animation.unmeasured


def test_a_rig_names_its_bones_and_marks_what_it_bends(measure):
    facts = measure("""
bpy.context.view_layer.objects.active = rig = add("Rig", bpy.data.armatures.new("Rig"))
bpy.ops.object.mode_set(mode="EDIT")
rig.data.edit_bones.new("Spine").tail = (0, 0, 1)
bpy.ops.object.mode_set(mode="OBJECT")
box("Skin").modifiers.new("Rig", "ARMATURE").object = rig
rig.pose.bones[0].keyframe_insert("location", frame=1)
""")
    assert (facts.part["Rig"].rig.bones, facts.part["Rig"].rig.bound_parts) == (["Spine"], ["Skin"])
    assert (facts.part["Skin"].deforms, facts.animated_objects, facts.armatures) == (True, 1, 1)


def test_lost_textures_are_named_and_found_again_within_a_submission(build, blender, tmp_path):
    path = build(
        """
tree = (material := paint("Wood")).node_tree
for stored in ("C:\\\\Users\\\\me\\\\textures\\\\oak.png", "/gone/elm.png"):
    tree.nodes.new("ShaderNodeTexImage").image = image = bpy.data.images.new("x", 4, 4)
    image.source, image.filepath_raw = "FILE", stored
box("Table", material=material)
""",
        tmp_path / "final.blend",
    )
    for name in ("textures/oak.png", "other/oak.png"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    blender.ask(OpenFile(str(path)))
    assert blender.ask(MeasureScene()).missing_files == ["elm.png", "oak.png"]
    [note] = blender.ask(OpenFile(str(path), texture_root=str(tmp_path)))
    assert note.endswith("found at textures/oak.png.")
    assert blender.ask(MeasureScene()).missing_files == ["elm.png"]


def test_a_strangers_script_is_not_run(build, blender, tmp_path):
    payload = f"open({str(tmp_path / 'ran')!r}, 'w')"
    script = f"text = bpy.data.texts.new('x.py'); text.write({payload!r}); text.use_module = True"
    blender.ask(OpenFile(str(build(script, tmp_path / "x.blend"))))
    assert blender.ask(MeasureScene()).texts == ["x.py"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
def test_other_peoples_files_agree_with_their_known_facts(samples):
    for name, expected in json.loads((samples / "blends" / "facts.json").read_text()).items():
        found = worldwright_json("inspect", samples / "blends" / name, status=0 if expected["opens"] else 2)
        if bounds := expected.pop("bounds"):
            assert found["bounds"][0] + found["bounds"][1] == approx(bounds[0] + bounds[1], abs=1e-4), name
        assert {key: found[key] for key in expected} == expected, name
