"""The eight views, checked with Blender's own projection and ray casting, and in pixels."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from support.stages import KIT, STAGES
from worldwright.bridge.requests import MeasureScene, OpenFile, PlanViews, RenderViews, RunCode
from worldwright.bridge.views import RenderSettings

TINY = RenderSettings(resolution=32, samples=4, quick_denoise=True, device="CPU")
SAVE_PRODUCT = '\nscene["product"] = [obj.name for obj in product]\n'

# For each camera: the product's bounds on screen, and how much of the picture meets it first.
SURVEY = """
import bpy, json
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
scene = bpy.context.scene
scene.render.resolution_x = scene.render.resolution_y = 64
eye = bpy.data.objects.new("Survey", bpy.data.cameras.new("Survey"))
scene.collection.objects.link(eye)
report = []
for eye.location, eye.rotation_euler, eye.data.lens in {cameras}:
    graph = bpy.context.evaluated_depsgraph_get()
    parts = [scene.objects[name].evaluated_get(graph) for name in scene["product"]]
    points = [part.matrix_world @ vertex.co for part in parts for vertex in part.data.vertices]
    xs, ys, _ = zip(*(world_to_camera_view(scene, eye, point) for point in points))
    steps = [(k / 11 - 0.5) * 36 / eye.data.lens for k in range(12)]
    rays = [eye.matrix_world.to_3x3() @ Vector((x, y, -1)).normalized() for x in steps for y in steps]
    met = [scene.ray_cast(graph, eye.location, ray)[4] for ray in rays]
    report.append({{
        "low": min(xs + ys), "high": max(xs + ys), "span": max(max(xs) - min(xs), max(ys) - min(ys)),
        "covered": sum(obj is not None and obj.name in scene["product"] for obj in met) / len(met),
    }})
print(json.dumps(report))
"""


@pytest.fixture
def plan(blender, build):
    def run(name, with_camera=True, extra=""):
        build(STAGES[name].script(with_camera) + extra + SAVE_PRODUCT)
        return blender.ask(PlanViews())

    return run


def survey(blender, views):
    cameras = [(view.location, view.rotation, view.lens) for view in views]
    return json.loads(blender.ask(RunCode(SURVEY.format(cameras=cameras))))


def pictures(blender, views, folder, settings=TINY):
    blender.ask(RenderViews(views, settings, str(folder)))
    return {view.name: np.asarray(Image.open(folder / f"{view.name}.png").convert("RGBA")) / 255 for view in views}


def of_kind(views, kind):
    return [view for view in views if view.kind == kind]


def assert_a_full_set(views):
    assert len({view.name for view in views}) == len(views) == 8
    assert len({view.location + view.rotation for view in views}) == 8
    assert len(of_kind(views, "detail")) >= 2


def assert_varied(shots):
    for name, pixels in shots.items():
        assert pixels.std(axis=(0, 1)).max() > 0.008, f"{name} is blank"
    for (first, a), (second, b) in combinations(shots.items(), 2):
        assert np.sqrt(((a - b) ** 2).mean(axis=(0, 1))).max() > 0.008, f"{first} repeats {second}"


@pytest.mark.parametrize(
    ("name", "with_camera"),
    [
        ("plinth", False),
        ("studio_box", True),
        ("table_top", True),
        ("cup_in_a_room", True),
        ("phone", False),
        ("house", True),
        ("road", True),
        ("road", False),
        ("character", False),
        ("far_away", True),
        ("millimetres", False),
        ("kilometres", True),
        ("markers", True),
        ("zero_size", False),
    ],
)
def test_views_frame_the_product(blender, plan, name, with_camera):
    views = plan(name, with_camera).views
    assert_a_full_set(views)
    assert (views[0].kind == "author") == with_camera
    wide, details = of_kind(views, "wide"), of_kind(views, "detail")
    for view, seen in zip(wide, survey(blender, wide), strict=True):
        assert 0 <= seen["low"] < seen["high"] <= 1, f"{view.name} cuts the product"
        assert seen["span"] > (0.25 if view.name == "high_isometric" else 0.45), f"{view.name} is too far off"
        assert seen["covered"] > 0, f"{view.name} is blocked"
    assert sum(seen["span"] > 1 and seen["covered"] > 0.1 for seen in survey(blender, details)) >= 2


@pytest.mark.parametrize(
    ("name", "with_camera"),
    [("from_a_corner", True), ("room_of_boxes", True), ("room_of_planes", False), ("room_of_one_cube", True)],
)
def test_a_closed_room_is_seen_from_inside(plan, name, with_camera):
    views = plan(name, with_camera).views
    assert_a_full_set(views)
    within = [view for view in views if (np.abs(np.subtract(view.location, (0, 0, 1.4))) < (3, 2.5, 1.4)).all()]
    assert len(within) >= 6
    assert "ceiling_cutaway" in [view.name for view in views]


def test_a_house_is_seen_from_outside_and_once_from_within(plan):
    within = [view for view in plan("house").views if (np.abs(view.location) < (3, 2.5, 2.8)).all()]
    assert [view.name for view in within] == ["inside_1"]


@pytest.mark.parametrize("with_camera", [True, False])
def test_a_landscape_is_seen_from_above_its_ground(blender, plan, with_camera):
    views = plan("landscape", with_camera).views
    places = [view.location for view in views]
    script = f"import bpy\nfor at in {places}: print(bpy.data.objects['Terrain'].ray_cast(at, (0, 0, 1))[0])"
    assert blender.ask(RunCode(script)).split() == ["False"] * 8
    assert max(map(np.linalg.norm, places)) < 600  # the mountains are not what is framed
    assert not of_kind(views, "inside")  # the cabin is a solid block


def test_close_ups_look_through_a_glass_case(plan):
    shown = {name for view in of_kind(plan("glass_case").views, "detail") for name in view.shows}
    assert shown
    assert shown <= {"Body", "Label", "Neck", "Pump", "Spout", "Orb"}


@pytest.mark.parametrize(
    "name", ["towers", "booth", "orthographic", "panorama", "transparent_film", "only_a_volume", "one_triangle"]
)
def test_no_picture_is_blank_or_repeated(blender, plan, tmp_path, name):
    views = plan(name).views
    assert_a_full_set(views)
    assert views[0].name == "submitted_camera"
    assert_varied(pictures(blender, views, tmp_path))


@pytest.mark.parametrize(
    "script", ['plane("Plane", 2)', 'box("Dot", 0)', 'mesh("Sliver", [(0, 0, 0), (1, 0, 0), (2, 0, 0)], [(0, 1, 2)])']
)
def test_next_to_nothing_in_the_dark_still_gives_eight_views(blender, build, script):
    build(KIT + script)
    plan = blender.ask(PlanViews())
    assert_a_full_set(plan.views)
    assert "Every view is dim" in plan.notes[0]


def test_an_empty_scene_has_no_views(blender, build):
    build("light()")
    plan = blender.ask(PlanViews())
    assert plan.views == []
    assert "Nothing in the scene renders" in plan.notes[0]


@pytest.mark.parametrize("camera", ["camera((0, -1, 1), (0, -2, 2))", "camera((0, 0, 0.01), (0, 1, 0.01))"])
def test_a_camera_that_looks_away_or_is_buried_is_left_out(plan, camera):
    result = plan("props", with_camera=False, extra=camera)
    assert_a_full_set(result.views)
    assert not of_kind(result.views, "author")
    assert "camera was left out" in result.notes[0]


def test_a_build_up_saved_at_its_start_is_pointed_out(plan):
    result = plan("build_up")
    assert_a_full_set(result.views)
    assert any("scaled to nothing at frame 1" in note for note in result.notes)


@pytest.mark.parametrize("name", ["props", "booth"])
def test_renaming_every_object_moves_no_camera(blender, build, tmp_path, name):
    def cameras(extra):
        blender.ask(OpenFile(str(build(STAGES[name].script() + extra, tmp_path / "scene.blend"))))
        return [replace(view, shows=[]) for view in blender.ask(PlanViews()).views]

    renaming = """
for obj in list(scene.objects):
    obj.name = obj.data.name = str(random.random())
    scene.collection.objects.unlink(obj)
for obj in bpy.data.objects:
    scene.collection.objects.link(obj)
"""
    assert cameras(renaming) == cameras("")


def test_the_scene_is_neither_altered_nor_lit(blender, build, tmp_path):
    build(KIT + "bottle(); camera((0.15, -0.35, 0.17), (0, 0, 0.075))")
    count = RunCode("import bpy; print(len(bpy.data.user_map()) - len(bpy.data.images))")  # but for Render Result
    before = blender.ask(MeasureScene()), blender.ask(count)
    views = blender.ask(PlanViews()).views[:2]
    assert all(pixels[..., :3].max() < 0.02 for pixels in pictures(blender, views, tmp_path).values())
    lit = pictures(blender, views, tmp_path, replace(TINY, work_light=True))
    assert all(pixels[..., :3].max() > 0.2 for pixels in lit.values())
    assert (blender.ask(MeasureScene()), blender.ask(count)) == before


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("apartment", "front_context"),
        ("living_room", "front_context"),
        ("printed_case_mm", "front_context"),  # its camera is within the model
        ("robot_expressive", "front_context"),
        ("start_level", "submitted_camera"),
        ("人物模型", "submitted_camera"),
    ],
)
@pytest.mark.slow
def test_outside_files(blender, samples, tmp_path, name, first):
    blender.ask(OpenFile(str(samples / "blends" / f"{name}.blend")))
    views = blender.ask(PlanViews()).views
    assert_a_full_set(views)
    assert views[0].name == first
    assert bool(of_kind(views, "inside")) == (name in ("apartment", "living_room"))
    assert_varied(pictures(blender, views, tmp_path))


def test_a_cabin_in_a_vast_forest_is_not_lost(build, blender):
    build(f"""{KIT}
plane("Ground", 4000, material=GREEN), daylight()
places = [(random.uniform(-1500, 1500), random.uniform(-1500, 1500), 6) for _ in range(2000)]
forest = mesh("Forest", places, [])
forest.instance_type = "VERTS"
ball("Tree", (5, 5, 12), parent=forest, material=GREEN)
block((7, 13), (-2, 2), (0, 3), SAND), roof(10, 0, 3, 7, 5, 2), block((9.5, 10.5), (-2.1, -2), (0, 2), RED)
camera((0, -50, 2), (0, 0, 4), 35).data.clip_end = 9000
""")
    views = blender.ask(PlanViews()).views
    assert_a_full_set(views)
    distances = sorted(np.linalg.norm(np.subtract(view.location, (10, 0, 2))) for view in views)
    assert distances[5] < 60
    assert distances[-1] > 1000
