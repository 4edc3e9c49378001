"""The common checks, made from plain fields and run on real scenes."""

import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scenes import BOTTLE
from worldwright.bridge.requests import MeasureScene
from worldwright.common.errors import InputError
from worldwright.judge.checks import presets
from worldwright.judge.checks.picking import Picked
from worldwright.judge.checks.presets import FIXED, WITH_FIELDS, Count, Lights, Size, Timing
from worldwright.judge.checks.running import judge_by_checks
from worldwright.judge.checks.schema import Check
from worldwright.judge.checks.selection import Selectable
from worldwright.judge.outputs import Output

SPOILT = f"""{BOTTLE}
pump = bpy.data.objects["Pump"]
pump.location.z += 0.005
pump.modifiers.new("Finer", "SUBSURF").render_levels = 4
box("Body.001", 0.02, at=(0, 0, 0.11))
light("POINT")
scene.camera.data.lens = 135
scene.render.engine, scene.render.fps, scene.frame_end = "BLENDER_WORKBENCH", 24, 40
scene.render.resolution_percentage = 50
lost = bpy.data.images.new("Label", 4, 4)
lost.source, lost.filepath = "FILE", "//label.png"
tree = bpy.data.materials["Steel"].node_tree
texture = tree.nodes.new("ShaderNodeTexImage")
texture.image = lost
tree.links.new(texture.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
"""
STILL_IN_CENTIMETRES = """
scene.unit_settings.scale_length, scene.render.fps, scene.render.fps_base = 0.01, 24, 1.001
for name, height in {"Cube": 45, "Cube.001": 60, "Big Cube": 70, "Tube": 80, "凳面": 20, "凳面下": 30}.items():
    box(name, (10, 10, height), at=(0, 0, height / 2))
"""
NAMES = ("Cube", "Cube.001", "Big Cube", "Tube", "凳面", "凳面下")
DELIVERED = [
    Output("a.png", "image", "png", 9, width=64, height=48),
    Output("a.mp4", "video", "mp4", 9, width=32, height=24),
]
SWAPPED = [
    Output("a.png", "image", "png", 9, width=32, height=24),
    Output("a.mp4", "video", "mp4", 9, width=64, height=48),
]
MET_BY_THE_BOTTLE = [
    Size(None, "height", 0.15, 1),
    Count("body", "any", "exactly", 1),
    Count("", "mesh", "at_most", 4),
    presets.Triangles(1000),
    Lights("exactly", 1),
    presets.Lens(50, 0),
    presets.Connected(0.001),
    presets.Engine("cycles"),
    Timing(2, 30),
    presets.Resolution(64, 64),
    presets.ImageSize(64, 48),
    presets.VideoSize(32, 24),
    *FIXED.values(),
]


@pytest.fixture(scope="module")
def scenes(build, blender):
    found = {}
    for name, script in {"bottle": BOTTLE, "spoilt": SPOILT, "still": STILL_IN_CENTIMETRES}.items():
        build(script)
        found[name] = Selectable(blender.ask(MeasureScene()), {"bottle": DELIVERED, "spoilt": SWAPPED}.get(name, []))
    return found


def verdict(preset, scene):
    return judge_by_checks("R01", [Check.model_validate(check) for check in preset.checks()], scene).verdict


@pytest.mark.parametrize("preset", MET_BY_THE_BOTTLE, ids=lambda preset: preset.sentence())
def test_a_preset_passes_a_scene_that_meets_it_and_fails_one_that_does_not(scenes, preset):
    assert (verdict(preset, scenes["bottle"]), verdict(preset, scenes["spoilt"])) == ("pass", "fail")


def test_every_preset_is_tried_on_scenes():
    assert set(WITH_FIELDS.values()) <= set(map(type, MET_BY_THE_BOTTLE))


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        (FIXED["loops"], "fail"),
        (FIXED["in_frame"], "fail"),
        (presets.ImageSize(64, 48), "fail"),
        (Lights("exactly", 0), "pass"),
        (Lights("at_least", 1), "fail"),
        (Size(None, "width", 0.1, 0), "pass"),
        (Size(None, "depth", 0.106, 5), "fail"),
        (Timing(10.43, 23.98), "pass"),
        (Timing(10.43, 24), "fail"),
        (Timing(10.47, 23.98), "fail"),
    ],
)
def test_presets_on_a_still_scene_in_centimetres(scenes, preset, expected):
    assert verdict(preset, scenes["still"]) == expected


@pytest.mark.parametrize(("name", "metres"), [("Cube", 0.45), ("Cube.001", 0.6), ("凳面", 0.2)])
def test_a_picked_object_is_measured_without_its_namesakes(scenes, name, metres):
    picked = Picked(name, tuple(other for other in NAMES if other != name))
    assert verdict(Size(picked, "height", metres, 1), scenes["still"]) == "pass"
    assert verdict(Size(picked, "height", 0.7, 1), scenes["still"]) == "fail"


def test_presets_word_themselves():
    assert Size(None, "height", 0.45, 5).sentence() == "The subject is 450 mm high, ± 5%."
    assert Size(Picked("Seat"), "width", 1.5, 0).sentence() == "“Seat” is 1.5 m wide."
    assert Count("leg", "mesh", "at_least", 3).sentence() == "The scene has at least 3 mesh objects named like “leg”."


@pytest.mark.parametrize(
    ("preset", "cause"),
    [
        (Size(None, "height", 0, 5), "height is zero"),
        (Size(Picked(""), "height", 1, 5), "not in the scene"),
        (Size(Picked("cube", ("Cube",)), "height", 1, 5), "too like another"),
        (Count("leg", "any", "exactly", 0), "cannot show"),
        (Lights("at_least", 0), "every scene"),
        (Timing(0.01, 24), "less than a frame"),
    ],
)
def test_values_that_decide_nothing_are_refused(preset, cause):
    with pytest.raises(InputError, match=cause):
        preset.checks()


REAL, WHOLE = st.floats(0, 1e6, width=32), st.integers(0, 2**31 - 1)
FIELDS = {
    "picked": st.none() | st.builds(Picked, st.text(max_size=63), st.lists(st.text(max_size=5)).map(tuple)),
    "side": st.sampled_from(["height", "width", "depth"]),
    "named": st.text() | st.text(min_size=199, max_size=202),
    "object_type": st.sampled_from(["any", "mesh", "curve", "font", "armature", "empty", "camera"]),
    "comparison": st.sampled_from(["exactly", "at_least", "at_most"]),
    "engine": st.sampled_from(["cycles", "eevee", "workbench"]),
    "fps": st.floats(1, 1000),
    **dict.fromkeys(["metres", "gap_metres", "tolerance", "lens", "seconds"], REAL),
    **dict.fromkeys(["count", "triangles", "width", "height"], WHOLE),
}


@settings(max_examples=400)
@given(st.one_of(st.builds(kind, *(FIELDS[f.name] for f in dataclasses.fields(kind))) for kind in WITH_FIELDS.values()))
def test_any_values_give_a_valid_check_or_a_sentence(preset):
    assert preset.sentence().endswith(".")
    try:
        checks = preset.checks()
    except InputError:
        return
    assert all(Check.model_validate(check).settles for check in checks)
