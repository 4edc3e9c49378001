"""Which objects are taken for the subject, and which for its backdrop."""

import json

import pytest
from support.stages import STAGES
from worldwright.bridge.requests import MeasureScene, OpenFile

# Each scene, and how many readings it may cost: with its author's camera, and without.
MOST_READINGS = {
    "plinth": (2, 2),
    "studio_box": (1, 1),
    "table_top": (1, 2),
    "props": (2, 2),
    "phone": (1, 1),
    "circuit_board": (1, 1),
    "door": (1, 1),
    "booth": (1, 1),
    "house": (1, 1),
    "landscape": (2, 2),
    "road": (1, 1),
    "character": (1, 1),
    "sky_dome": (1, 1),
    "glass_case": (2, 2),
    "far_away": (1, 1),
    "millimetres": (1, 1),
    "kilometres": (1, 1),
    "orthographic": (1, 1),
    "only_a_plane": (1, 1),
    "one_triangle": (1, 1),
    "zero_size": (1, 1),
}


@pytest.fixture
def measure(blender, build):
    """The facts of a stage, and the names of what it is really of."""

    def run(name, with_camera=True, extra=""):
        listing = "\nimport json; print(json.dumps(sorted(obj.name for obj in product)))"
        product = json.loads(build(STAGES[name].script(with_camera) + extra + listing))
        return blender.ask(MeasureScene()), product

    return run


@pytest.mark.parametrize("with_camera", [True, False], ids=["camera", "no camera"])
@pytest.mark.parametrize("name", MOST_READINGS)
def test_the_product_is_one_of_few_readings(measure, name, with_camera):
    facts, product = measure(name, with_camera)
    assert product in [subject.parts for subject in facts.subjects]
    assert len(facts.subjects) <= MOST_READINGS[name][not with_camera]


@pytest.mark.parametrize("with_camera", [True, False])
def test_a_cove_and_its_softboxes_are_backdrop(measure, with_camera):
    assert measure("plinth", with_camera)[0].backdrop == ["Cove", "Key", "Strip", "Top"]


def test_far_hills_and_the_terrain_are_backdrop(measure):
    assert {name.split(".")[0] for name in measure("landscape")[0].backdrop} == {"Mountain", "Terrain"}


def test_a_swarm_does_not_swell_the_subject(measure):
    low, high = measure("towers")[0].subjects[0].extent.bounds_m
    assert (high[0] - low[0], high[1] - low[1]) == pytest.approx((220, 180))


@pytest.mark.parametrize("name", ["room_of_boxes", "room_of_planes", "room_of_one_cube"])
def test_a_furnished_room_includes_its_walls(measure, name):
    (subject,) = measure(name)[0].subjects
    low, high = subject.extent.bounds_m
    assert [b - a for a, b in zip(low, high, strict=True)] == pytest.approx([6, 5, 2.8], abs=0.21)


def test_one_of_a_row_is_not_singled_out(blender, build):
    build("""
for x in range(-15, 16):
    ball("Sample", 0.8, at=(x, 0, 0.4))
plane("Floor", 100), camera((0, -6, 3), (0, 0, 0.4))
""")
    assert len(blender.ask(MeasureScene()).subjects[0].parts) > 3


def test_a_round_cyclorama_is_a_backdrop(measure):
    facts, _ = measure(
        "transparent_film",
        extra="""
fillet = [(1.3 + 0.7 * math.sin(a), 0.7 - 0.7 * math.cos(a)) for a in (k * math.pi / 16 for k in range(9))]
outline = [(0.01, 0), *fillet, (2, 1.1), (2.02, 1.1), (2.02, -0.02), (0.01, -0.02)]
bowl = add("Bowl", bpy.data.meshes.new("Bowl"))
bowl.data.from_pydata([(r, 0, z) for r, z in outline], [(k - 1, k) for k in range(1, len(outline))], [])
bowl.modifiers.new("Lathe", "SCREW").steps = 16
""",
    )
    assert facts.backdrop == ["Bowl"]


def test_no_reading_hides_a_part_that_has_come_loose(measure):
    facts, _ = measure("studio_box", extra="for part in product[3:]: part.location.z += 0.008")
    assert min(subject.gap_m for subject in facts.subjects) > 0.005


def test_names_play_no_part(measure):
    misleading = 'for obj in list(scene.objects): obj.name = "Floor" if obj in product else "Product"'
    facts, product = measure("plinth", extra=misleading)
    assert facts.subjects[-1].parts == product


@pytest.mark.parametrize(
    ("name", "backdrop"),
    [("apartment", ["Plane"]), ("falling_cubes", ["Plane"]), ("start_level", ["Ground"]), ("ivy_tower", [])],
)
def test_backdrops_of_outside_files(blender, samples, name, backdrop):
    blender.ask(OpenFile(str(samples / "blends" / f"{name}.blend")))
    assert blender.ask(MeasureScene()).backdrop == backdrop
