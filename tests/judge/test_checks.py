"""Checks, run on the facts of real scenes."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scenes import BOTTLE
from worldwright.bridge.requests import MeasureScene
from worldwright.common.errors import InputError
from worldwright.common.schema import validate
from worldwright.judge.checks.expectation import parse_expectation
from worldwright.judge.checks.of_objects import OBJECT_MEASURES
from worldwright.judge.checks.of_outputs import OUTPUT_MEASURES
from worldwright.judge.checks.of_scene import SCENE_MEASURES
from worldwright.judge.checks.running import judge_by_checks, run_check
from worldwright.judge.checks.schema import Check
from worldwright.judge.checks.selection import Selectable
from worldwright.judge.outputs import Output

OUTPUTS = [
    Output("draft.mp4", "video", "mp4", 9, width=540, height=540, fps=30, frames=180, duration_s=6),
    Output("final.mp4", "video", "mp4", 9, width=1080, height=1080, fps=24, frames=144, duration_s=6, codec="h264"),
    Output("wood.png", "image", "png", 9, "texture", width=1080, height=1080),
]
DISTRICT = """
plane("Plaza", 300)
for index, height in enumerate((180, 80, 120)):
    box(f"Tower.{index:03}", (40, 40, height), at=(index * 50 - 50, 0, height / 2))
fleet = add("Pods")
for index in range(4):
    pod = ball(f"Pod {index}", (6, 2, 2), at=(index * 10, -25, 70), parent=fleet)
    box(f"Pod {index} fin", 0.5, at=(0, 0, 1), parent=pod)
box("Pod cutter", 99).hide_render = True
rusty = paint("Rust")
nodes = rusty.node_tree.nodes
rusty.node_tree.links.new(nodes.new("ShaderNodeTexNoise").outputs[0], nodes["Principled BSDF"].inputs["Metallic"])
bpy.data.objects["Tower.001"].data.materials.append(rusty)
"""
LID_OFF = BOTTLE + "bpy.data.objects['Pump'].location.z += 0.2"
SMOOTHED = f"""{BOTTLE}
tree = bpy.data.node_groups.new("Nothing", "GeometryNodeTree")
for way in ("INPUT", "OUTPUT"):
    tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
tree.links.new(tree.nodes.new("NodeGroupInput").outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
bpy.data.objects["Body"].modifiers.new("Smooth", "NODES").node_group = tree
bpy.data.lights["Light"].driver_add("energy").driver.expression = "[3][0]"
"""
ON_A_COASTER = BOTTLE + "pivot.location.z = 0.02; cylinder('Coaster', 0.046, 0.02, at=(0, 0, -0.01), parent=pivot)"
ON_A_POST = (
    BOTTLE + "pivot.location.z = 0.2; cylinder('Post', 0.03, 0.2, at=(0, 0, 0.1)); camera((0, -1, 0.2), (0, 0, 0.2))"
)
ON_A_PLINTH = BOTTLE + "pivot.location.z = 0.03; cylinder('Plinth', 0.12, 0.03, at=(0, 0, 0.015))"


@pytest.fixture(scope="module")
def scenes(build, blender):
    found = {}
    scripts = {"bottle": BOTTLE, "district": DISTRICT, "plinth": ON_A_PLINTH, "empty": "", "lid off": LID_OFF}
    for name, script in (scripts | {"smoothed": SMOOTHED, "coaster": ON_A_COASTER, "post": ON_A_POST}).items():
        build(script)
        found[name] = Selectable(blender.ask(MeasureScene()), OUTPUTS if name == "bottle" else [])
    return found


def check(of, expect, **rest):
    return validate(Check, {"of": of, "expect": expect, **rest}, "checks.json")


@pytest.mark.parametrize(
    ("scene", "written", "verdict"),
    [
        ("bottle", check("subject", {"height": "0.15 ± 10%"}), "pass"),
        ("bottle", check("subject", {"height": "20 cm ± 10%"}), "fail"),
        ("bottle", check("subject", {"diameter": "40 mm ± 1"}, at_height="5 cm"), "pass"),
        ("bottle", check("subject", {"diameter": "40 mm ± 1"}, at_height=0.11), "fail"),
        ("bottle", check("subject", {"diameter": "40 mm ± 1"}, at_height=3), "fail"),
        ("bottle", check("subject", {"turn_z": 360, "turn_speed_variation": {"max": "1%"}, "loops": True}), "pass"),
        ("bottle", check("subject", {"turn_x": "360 ± 1"}), "fail"),
        ("bottle", check({"role": "subject", "pick": "highest"}, {"metallic": 1, "length": "40 mm"}), "pass"),
        ("bottle", check({"material": "GLASS"}, {"count": 2, "transmission": {"min": 0.5}}), "pass"),
        ("bottle", check({"name": "turntable"}, {"count": 1, "height": 0.15}), "pass"),
        ("bottle", check({"name": "label"}, {"count": {"min": 1}}), "unjudged"),
        ("bottle", check({"name": "label"}, {"count": 0}), "unjudged"),
        ("bottle", check({"role": "subject", "where": {"height": 7}}, {"count": 1}), "fail"),
        ("bottle", check({"role": "subject", "where": {"height": 7}}, {"metallic": 1}), "unjudged"),
        ("bottle", check({"name": "pump"}, {"gap": 0}), "unjudged"),
        (
            "bottle",
            check("camera", {"lens": "50 mm", "height": 0.2, "pitch": {"min": 5}, "subject_in_frame": 1}),
            "pass",
        ),
        ("bottle", check({"where": {"length": 9}}, {"count": {"min": 1}}), "fail"),
        ("bottle", check("lights", {"light_pitch": "52 ± 1"}), "pass"),
        ("bottle", check("camera", {"f_stop": 2.8}), "fail"),
        ("bottle", check("lights", {"count": 1, "light_type": ["area", "sun"]}), "pass"),
        ("bottle", check("scene", {"engine": "CYCLES", "fps": "30", "duration": 2, "triangles": {"max": 500}}), "pass"),
        ("bottle", check("scene", {"engine": {"not": "BLENDER_EEVEE_NEXT"}}), "pass"),
        ("bottle", check("video", {"width": 1080, "codec": "H.264"}), "pass"),
        ("bottle", check("video", {"width": 1080, "fps": 30}), "fail"),
        ("bottle", check("video", {"width": 1080}, each=True), "fail"),
        ("bottle", check("video", {"width": 540, "codec": "h264"}), "unjudged"),
        ("bottle", check("image", {"width": 1080}), "fail"),
        ("bottle", check("scene", {"fps": 1}, when={"of": "lights", "expect": {"count": 9}}), "unjudged"),
        ("district", check({"name": "tower"}, {"count": 3, "height": {"min": 80}, "breadth": 40}, each=True), "pass"),
        ("district", check({"name": "tower"}, {"height": {"min": 100}}, each=True), "fail"),
        ("district", check({"name": "tower*", "pick": "smallest"}, {"height": 80}), "pass"),
        ("district", check({"name": "pod"}, {"count": 4, "length": {"max": 9}}), "unjudged"),
        ("district", check({"name": "pod"}, {"count": 4, "width": "6 ± 5%"}, each=True), "pass"),
        ("district", check({"where": {"metallic": 1}}, {"count": {"max": 1}}), "pass"),
        ("district", check({"where": {"metallic": 1}}, {"count": {"min": 1}}), "unjudged"),
        ("district", check("subject", {"turn_speed_variation": 0}), "fail"),
        ("district", check("camera", {"lens": 50}), "fail"),
        ("plinth", check("subject", {"height": "0.15 ± 5%"}), "unjudged"),
        ("plinth", check("subject", {"height": {"max": 0.1}}), "fail"),
        ("coaster", check("subject", {"height": "0.15 ± 5%"}), "unjudged"),
        ("post", check("subject", {"turn_z": 360}), "unjudged"),
        ("lid off", check("subject", {"gap": 0}), "unjudged"),
        ("smoothed", check("subject", {"turn_z": 360}), "pass"),
        ("empty", check("subject", {"height": {"max": 1}}), "fail"),
        ("empty", check("video", {"count": 0}), "pass"),
    ],
)
def test_verdicts(scenes, scene, written, verdict):
    result = run_check(written, scenes[scene])
    assert result.verdict == verdict, result.evidence


def test_evidence_gives_the_value_the_demand_and_the_objects(scenes):
    result = run_check(check({"role": "subject", "pick": "largest"}, {"height": "12 cm ± 5%"}), scenes["bottle"])
    assert (result.evidence, result.objects) == ("Body: height = 100 mm (expected 120 mm ± 6 mm)", ["Body"])


PASSES, FAILS, UNKNOWN = ("scene", {"fps": 30}), ("scene", {"fps": 24}), ({"name": "ghost"}, {"count": 1})


@pytest.mark.parametrize(
    ("checks", "verdict"),
    [
        ([], "unjudged"),
        ([check(*PASSES)], "unjudged"),
        ([check(*PASSES, settles=True)], "pass"),
        ([check(*FAILS)], "fail"),
        ([check(*PASSES, settles=True), check(*FAILS)], "fail"),
        ([check(*PASSES, settles=True), check(*UNKNOWN)], "unjudged"),
        ([check(*UNKNOWN, settles=True), check(*FAILS)], "fail"),
    ],
)
def test_a_check_settles_its_criterion_or_is_a_necessary_part(scenes, checks, verdict):
    judged = judge_by_checks("R01", checks, scenes["bottle"])
    assert (judged.verdict, judged.judge) == (verdict, None if verdict == "unjudged" else "checks")


@pytest.mark.parametrize(
    ("role", "measures"), [("scene", SCENE_MEASURES), ("objects", OBJECT_MEASURES), ("output", OUTPUT_MEASURES)]
)
def test_every_measure_is_documented_and_reads_every_scene(scenes, role, measures):
    manual = (Path(__file__).parents[2] / "docs" / "checks.md").read_text()
    for name, measure in measures.items():
        assert f"`{name}`" in manual
        expected = {"number": 1, "flag": True}.get(measure.type, (*measure.choices, "x")[0])
        assert all(run_check(check(role, {name: expected}), scene).evidence for scene in scenes.values())


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"of": "subject", "expect": {"hieght": 1}}, "Did you mean 'height'?"),
        ({"of": "subjekt", "expect": {"height": 1}}, "of.role"),
        ({"of": "subject", "expect": {"height": "1,5 m"}}, "is not a number"),
        ({"of": "subject", "expect": {"height": "3 fps"}}, "Use m, cm, mm, km"),
        ({"of": "subject", "expect": {"height": {"value": 1, "tolerance": 2}}}, "0.15 ± 10%"),
        ({"of": "subject", "expect": {"height": {"min": 2, "max": 1}}}, "Swap them"),
        ({"of": "subject", "expect": {"height": "__import__('os')"}}, "is not a number"),
        ({"of": "subject", "expect": {}}, "expect"),
        ({"of": "subject", "expect": {"height": 1}, "at_height": 1}, "at_height"),
        ({"of": "subject", "expect": {"height": 1}, "settle": True}, "settle: this key is not known"),
        ({"of": "scene", "expect": {"engine": "cylces"}}, "Did you mean 'cycles'?"),
        ({"of": {"role": "video", "pick": "largest"}, "expect": {"fps": 1}}, "takes no 'pick'"),
        ({"of": {"type": "lamp"}, "expect": {"count": 1}}, "no type of object"),
    ],
)
def test_a_mistake_is_refused_with_its_way_out(written, message):
    with pytest.raises(InputError, match=re.escape(message)):
        validate(Check, written, "checks.json")


@given(st.integers(1, 10**5), st.integers(0, 90), st.sampled_from(["±", "+-", " +/- "]))
def test_a_tolerance_means_the_same_however_it_is_written(millimetres, percent, sign):
    slack = millimetres * percent / 100
    for text in (
        f"{millimetres} mm{sign}{percent}%",
        f"{millimetres / 1000}{sign}{slack / 1000}",
        f"{millimetres}mm{sign}{slack}",
        f"{millimetres}{sign}{slack} MM",
        f"{millimetres / 10} cm{sign}{slack} mm",
    ):
        expectation = parse_expectation(text, OBJECT_MEASURES["height"])
        for side in (-1, 1):
            assert expectation.is_met_by((millimetres + side * slack) / 1000), text
            assert not expectation.is_met_by((millimetres + side * (slack + 0.01 + millimetres / 1000)) / 1000), text


WORDS = st.sampled_from(["of", "expect", "role", "where", "name", "subject", "height", "min", "not", "when", "1 ± 2"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=6) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@given(JSON, JSON)
def test_any_json_is_a_check_or_a_message(scenes, selector, expected):
    for written in (
        selector,
        {"of": selector, "expect": {"height": 1}},
        {"of": "subject", "expect": {"height": expected}},
    ):
        try:
            outcome = run_check(validate(Check, written, "checks.json"), scenes["bottle"]).verdict
        except InputError as error:
            outcome = str(error).partition(":")[0]
        assert outcome in ("pass", "fail", "unjudged", "checks.json")
