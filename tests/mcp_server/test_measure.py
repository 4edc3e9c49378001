"""Each scene is built so that its true measures are known."""

import math
import re

import pytest
from support.scenes import BOTTLE
from support.tools import run_tool
from worldwright.bridge.queries import MeasureObjects
from worldwright.bridge.requests import MeasureScene
from worldwright.common.errors import WorldwrightError
from worldwright.mcp_server.tools.measure import measure

# From 10 m, a 36 mm lens on a square frame sees 10 m by 10 m at y = 0.
STAGE = """
camera((0, -10, 0), (0, 0, 0), lens=36)
scene.render.resolution_x = scene.render.resolution_y = 100
def card(name, width, height, at=(0, 0, 0), **options):
    return box(name, (width, 1e-4, height), at=at, **options)
"""


@pytest.fixture
def measured(build, blender):
    def run(script, **arguments):
        build(script)
        return run_tool(measure, blender, **arguments).text

    return run


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("box('A').scale = 0.1, -0.2, 0.3", "100 x 200 x 300 mm"),
        ("box('A', (3, 1, 2)).rotation_euler.z = 0.3", "footprint 3 x 1 m"),
        (
            "a = add('A'); a.scale *= 2; box('B', parent=a); box('C', at=(0, 0, 2), parent=a); box('D', 9)",
            "2 x 2 x 6 m",
        ),
        ("m = box('A').modifiers.new('', 'ARRAY'); m.count, m.show_viewport = 4, False", "4 x 1 x 1 m"),
        ("scene.unit_settings.scale_length = 0.001; cylinder('A', 40, 150)", "40 x 40 x 150 mm"),
        (
            "kit = bpy.data.collections.new('Kit'); kit.objects.link(box('B', (1, 2, 3)))\n"
            "a = add('A', at=(9, 0, 0)); a.instance_type, a.instance_collection, a.scale.x = 'COLLECTION', kit, 2",
            "2 x 2 x 3 m (X, Y, Z); footprint 2 x 2 m; from (8, -1, -1.5) to (10, 1, 1.5) m",
        ),
        (
            "c = bpy.data.curves.new('', 'CURVE'); c.dimensions, c.bevel_depth = '3D', 0.05; add('A', c)\n"
            "s = c.splines.new('POLY'); s.points.add(1); s.points[1].co = 0, 0, 2, 1",
            "0.1 x 0.1 x 2 m",
        ),
        ("t = bpy.data.curves.new('', 'FONT'); t.body, t.extrude = 'I', 0.01; add('A', t)", " x 20 mm (X, Y, Z)"),
        ("box('A'); box('B', 5, parent=bpy.data.objects['A']).hide_render = True", "1 x 1 x 1 m"),
        ("box('A').hide_render = True", "hidden from renders: A"),
        ("add('A')", "no faces that render"),
    ],
)
def test_sizes_are_those_that_render(measured, script, expected):
    assert expected in measured(script, objects="A")


def test_the_subject_gets_the_very_figures_of_the_facts(build, blender):
    build(BOTTLE + "bpy.data.objects['Pump'].location.z += 0.003")
    facts = blender.ask(MeasureScene())
    found = blender.ask(MeasureObjects([], 0.11, [], None, ["framing", "motion", "gaps"]))
    subject, parts = facts.subjects[0], {part.name: part for part in facts.parts}
    assert (found.names, found.extent, found.widest_gap.distance_m) == (subject.parts, subject.extent, subject.gap_m)
    assert found.cut_m == found.checked_cut_m == pytest.approx((0.02, 0.02), rel=0.002)
    assert found.parts == {name: parts[name].extent for name in subject.parts}
    assert found.motions == {name: parts[name].motion for name in subject.parts}
    optics = parts["Camera"].camera
    assert (found.framing.surface_share, found.framing.span) == (optics.subject_in_frame, optics.subject_frame_fill)


CONE = """
scene.unit_settings.scale_length = 0.001
cone = lambda work: bmesh.ops.create_cone(work, cap_ends=True, segments=72, radius1=0.5, radius2=0, depth=1)
solid("A", cone, (80, 80, 100), at=(5, 5, 300))
"""


@pytest.mark.parametrize(
    ("script", "height", "expected"),
    [
        (CONE, 0, "80 mm across"),
        (CONE, 0.025, "60 mm across"),
        (CONE, 25, "nothing at that height. at_height is in metres"),
        ("box('A', (0.3, 0.1, 1)).rotation_euler.z = 0.3", 1, "300 x 100 mm"),
        ("cylinder('A', 0.1, 4).rotation_euler.x = math.radians(60)", 1, "200 x 100 mm"),
        ("box('B', at=(0, 0, 3), parent=box('A'))", 2, "nothing at that height"),
    ],
)
def test_a_cut_is_made_at_the_very_height(measured, script, height, expected):
    assert expected in measured(script, objects=["A"], at_height=height).split("lowest point: ")[1]


def test_a_cut_of_the_subject_tells_where_a_check_reads_otherwise(measured):
    assert "7.84 mm across, both ways. A check cuts within 1% of that height, and reads 7.6 x 7.6 mm" in measured(
        CONE, at_height=0.0902
    )


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("box('A'); box('B', at=(0, 0, 1.25))", "250 mm, from A to B"),
        ("scene.unit_settings.scale_length = 0.001; box('A', 10); box('B', 10, at=(11.5, 0, 0))", "1.5 mm, from"),
        ("box('A').rotation_euler.z = math.pi / 4; box('B', at=(2, 0, 0))", f"{1500 - 1000 * math.sqrt(0.5):.1f} mm"),
        ("box('A', (9, 0.1, 0.1)); box('B', (0.1, 9, 0.1), at=(1, 2, 0.3))", "200 mm, from"),
        ("cylinder('A', 2, 1); cylinder('B', 2, 1, at=(1.5, 1.5, 0))", f"{1500 * math.sqrt(2) - 2000:.1f} mm"),
        ("box('B', at=(0, 0, 1.5), parent=box('A'))", "500 mm, from A to B"),
        ("box('A', at=(0, 0, 1.5), parent=box('B'))", "500 mm, from A to B"),
        ("box('A').modifiers.new('', 'ARRAY').count = 5; box('B', at=(5.1, 0, 0))", "100 mm, from"),
        ("box('A', 0.3); box('B', 0.1, at=(0.05, 0, 0.2))", "0, A touches B"),
        ("p = add('P'); p.rotation_euler = 1, 2, 3; box('A', parent=p); box('B', at=(0.2, 0, 1), parent=p)", "touches"),
        ("ball('A', at=(0, 0, 0.5)); plane('B', 9)", "0, A touches B"),
        ("cylinder('A', 0.04, 0.1, at=(0.3, 0.1, 0.05)); box('B', (50, 50, 1), at=(0, 0, -0.5))", "0, A touches B"),
        ("box('A', 0.04, at=(0.3, 0.1, 0.0201)); plane('B', 50)", "0.1 mm, from A to B"),
        ("ball('A'); plane('B', 9)", "0, A overlaps B"),
        ("box('A'); box('B', at=(0.99, 0, 0))", "0, A overlaps B"),
        ("box('A'); box('B')", "0, A overlaps B"),
        ("box('A', (9, 0.1, 0.1)); box('B', (0.1, 9, 0.1), at=(1, 2, 0.09))", "0, A overlaps B"),
        ("ball('A', 0.5); box('B')", "0, A is inside B"),
        ("box('A'); box('B', 0.5, at=(0, 0, -0.25))", "0, A encloses B"),
        ("box('A', 0.5); box('B', 2).modifiers.new('', 'SOLIDIFY').use_even_offset = True", "740 mm"),
        ("box('A'); add('B')", "it takes two different things"),
    ],
)
def test_gaps_are_between_surfaces(measured, script, expected):
    assert expected in measured(script, objects=["A"], gap_to=["B"]).split("ap to B: ")[1]


def test_a_loose_part_of_the_subject_is_named(measured):
    assert "all its pieces connect" in measured(BOTTLE, include=["gaps"])
    text = measured(BOTTLE + "bpy.data.objects['Pump'].location.z += 0.002", include="gaps", gap_to=["Floor", "Pump"])
    assert "The widest gap is 2 mm, between " in text
    assert set(re.search(r"between (\w+) and (\w+)", text).groups()) == {"Neck", "Pump"}
    assert "Gap to Floor: 0, Body touches Floor\nGap to Pump: 2 mm, from Neck to Pump" in text


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            "card('A', 2, 4, (-2, 0, 1))",
            "x 0.200 to 0.400, y 0.200 to 0.600 (0 to 1 from the top left). "
            "Spans 40% of the frame and covers 8% of its area. Not cropped. Nothing opaque hides it.",
        ),
        ("card('A', 2, 2, (5, 0, -4.5))", "Cropped at: right (by 0.100), bottom (by 0.050)"),
        ("card('A', 2, 2); scene.camera.data.shift_x = 0.25", "x 0.150 to 0.350"),
        ("card('A', 2, 2); scene.render.resolution_y = 50", "x 0.400 to 0.600, y 0.300 to 0.700"),
        ("box('A', 3); scene.camera.data.type = 'ORTHO'", "x 0.250 to 0.750, y 0.250 to 0.750"),
        ("plane('A', 40, at=(0, 0, -3))", "x 0.000 to 1.000, y 0.600 to 1.000"),
        ("card('A', 1, 1, (-8, 0, 0))", "outside the frame, to the left."),
        ("box('A', at=(0, -12, 0))", "behind the camera"),
        ("box('A'); scene.camera.data.clip_end = 5", "beyond the camera's clip_end"),
        ("box('A'); scene.camera.data.clip_start = 20", "nearer than the camera's clip_start"),
        (
            "card('A', 4, 4); card('Wall', 1, 9, (-0.5, -5, 0)); card('Post', 0.5, 9, (0.75, -5, 0))",
            "75% of it is hidden, by Wall 50%, Post 25%",
        ),
        ("card('A', 4, 4); card('Back', 9, 9, (0, 1, 0))", "Nothing opaque hides it"),
        ("card('A', 4, 4); card('Pane', 9, 9, (0, -5, 0), material=paint('Glass', Alpha=0.1))", "Nothing opaque"),
        ("card('A', 4, 4); card('Flag', 9, 9, (0, -5, 0)).visible_camera = False", "Nothing opaque"),
        ("box('A'); scene.camera = None", "no active camera"),
        ("box('A'); scene.camera.data.type = 'PANO'", "panoramic"),
    ],
)
def test_framing(measured, script, expected):
    assert expected in measured(STAGE + script, objects=["A"], include=["framing"])


TURNTABLE = """
scene.render.fps, scene.frame_end = 30, 60
table = add("Table")
box("A", at=(0, 0, 1), parent=table)
box("Rider", at=(2, 0, 0), parent=table)
"""


@pytest.mark.parametrize(
    ("keys", "expected", "unsaid"),
    [
        ("{1: 0, 61: math.tau}", ["A, Table: turns +360.0° about Z at 180°/s; loops (seam 1.00)"], "twice|eases|jump"),
        ("{1: 0, 61: -2 * math.tau}", ["-720.0° about Z at 360°/s", "centre travels 25.09 m"], "constant"),
        ("{1: 0, 60: math.tau}", ["shows a pose twice", "at frame 61"], "eases"),
        ("{1: 0, 61: math.tau}, 'BEZIER'", ["+360.0° about Z", "eases in and out"], "twice|hesitates"),
        ("{1: 0, 60: math.pi / 2}", ["+90.0° about Z", "does not loop", "would jump"], "twice"),
        ("{1: 1, 60: 1}", ["(2 s at 30 fps): none."], "turns"),
    ],
)
def test_motion(measured, keys, expected, unsaid):
    text = measured(f"{TURNTABLE}key(table, 'rotation_euler', 2, {keys})", objects=["Table"], include=["motion"])
    assert all(words in text for words in expected), text
    assert not re.search(unsaid, text)


def test_a_child_turns_with_its_parent_and_is_measured_at_any_frame(measured):
    script = TURNTABLE + "key(table, 'rotation_euler', 2, {1: 0, 61: math.tau})"
    text = measured(script, objects=["Rid*"], frame=16, include=["motion"])
    assert "at frame 16" in text
    assert "from (-0.5, 1.5, -0.5) to (0.5, 2.5, 0.5) m" in text
    assert "Rider: turns +360.0° about Z" in text


@pytest.mark.parametrize(
    ("script", "arguments", "complaint"),
    [
        ("", {}, "Nothing in the scene renders"),
        (BOTTLE, {"objects": ["Nek"]}, "Nearest: 'Neck'"),
        (BOTTLE, {"gap_to": ["Lid*"]}, "no object 'Lid"),
        ("", {"include": ["colour"]}, "'framing', 'motion' or 'gaps'"),
        ("", {"frame": 10**12}, "frame: "),
    ],
)
def test_bad_requests_name_the_way_out(measured, script, arguments, complaint):
    with pytest.raises(WorldwrightError, match=complaint):
        measured(script, **arguments)
