import json
import tempfile

import numpy as np
import pytest
from PIL import Image
from support.tools import run_tool
from worldwright.bridge.requests import RunCode
from worldwright.common.errors import WorldwrightError
from worldwright.mcp_server.tools.get_viewport_screenshot import get_viewport_screenshot
from worldwright.mcp_server.tools.look import look

GLOWING = """
scene.view_settings.view_transform = "Standard"
scene.render.resolution_x, scene.render.resolution_y = 400, 300
def glow(*color):
    return paint("Glow", (0, 0, 0), Emission_Color=(*color, 1), Emission_Strength=1, Specular_IOR_Level=0)
RED, GREEN, BLUE = glow(1, 0, 0), glow(0, 1, 0), glow(0, 0, 1)
"""
PAIR = (
    GLOWING
    + """
left = box("Left", at=(-1, 0, 0), material=RED)
box("Right", at=(1, 0, 0), material=GREEN)
camera((0, -6, 0), (0, 0, 0))
"""
)
RED, GREEN, BLUE = range(3)
STATE = """
import bpy
scene = bpy.context.scene
print([(kind, len(blocks)) for kind in dir(bpy.data) if hasattr(blocks := getattr(bpy.data, kind), "remove")])
for obj in scene.objects:
    print(obj.name, obj.hide_render, obj.visible_camera, obj.location[:], obj.matrix_world, obj.items())
print(scene.frame_current, scene.camera, scene.world, scene.render.engine, scene.render.resolution_x)
print(scene.cycles.samples, scene.view_settings.exposure, len(scene.timeline_markers))
"""


@pytest.fixture
def see(blender):
    return lambda **arguments: run_tool(look, blender, **{"size": 160} | arguments)


def where(reply, colour):
    """Which pixels are plainly of that colour."""
    pixels = np.asarray(reply.pictures[0].convert("RGB"), int)
    return pixels[..., colour] - np.delete(pixels, colour, axis=2).max(axis=2) > 100


def share(reply, colour):
    return where(reply, colour).mean()


def test_the_default_sheet_has_the_camera_and_three_sides(build, see):
    build(PAIR + 'left.name = "茶壶"')
    reply = see(size=240)
    assert reply.pictures[0].width == 240
    for words in ("1  camera (Camera)", "2  three_quarter", "3  front", "4  top", "茶壶", "3 × 1 × 1 m"):
        assert words in reply.text
    for half in np.array_split(where(reply, RED), 2):
        assert all(quarter.any() for quarter in np.array_split(half, 2, axis=1))


@pytest.mark.parametrize(("view", "nearer", "farther"), [("left", RED, GREEN), ("90,0", GREEN, RED)])
def test_sides_are_blenders(build, see, view, nearer, farther):
    build(PAIR)
    reply = see(views=[view])
    assert share(reply, nearer) > 0.2
    assert share(reply, farther) == 0


@pytest.mark.parametrize("scale", [0.001, 1000])
def test_the_subject_is_framed_and_not_its_floor(build, see, scale):
    floor = f'plane("Floor", {200 * scale}, material=BLUE)'
    build(GLOWING + f'ball("Ball", {scale}, at=(0, 0, {scale / 2}), material=RED); {floor}')
    red = where(see(views=["three_quarter"]), RED)
    assert red.mean() > 0.3
    assert not red[-1].any()


@pytest.mark.parametrize(
    "obstacle",
    [
        'box("Wall", (20, 0.1, 20), at=(0, -1.5, 0), material=BLUE)',
        'box("Wall", 4, material=BLUE)',
        'wall = box("Panel", (20, 0.1, 20), at=(0, -1.5, 0), material=BLUE); dots = plane("Wall", 0.1)\n'
        'wall.parent, dots.instance_type = dots, "FACES"',
    ],
    ids=["wall", "room", "instance"],
)
def test_what_blocks_a_view_is_cut_away(build, see, obstacle):
    build(GLOWING + 'ball("Ball", material=RED)\n' + obstacle)
    reply = see(views=["front"], objects=["Ball"])
    assert share(reply, RED) > 0.3
    assert "cut away: Wall" in reply.text


def test_a_room_loses_its_near_walls_and_keeps_the_far_ones(build, see):
    build(
        GLOWING
        + """
box("Room", (5, 5, 2.6), at=(0, 0, 1.3), material=BLUE)
for x, y in (-1.5, 1.5), (1.5, 1.5), (0, 0), (-1.5, -1):
    box("Chest", 1, at=(x, y, 0.5), material=RED)
box("Door", (1, 0.05, 2), at=(0, -2.45, 1), material=GREEN)
camera((1.5, -2, 1.5), (0, 1, 1), 20)
"""
    )
    reply = see(views=["front"])
    assert share(reply, RED) > 0.05
    assert share(reply, BLUE) > 0.15
    assert share(reply, GREEN) == 0


def test_isolating_keeps_children_and_hides_the_rest(build, see):
    build(PAIR + 'ball("Knob", 0.5, at=(0, 0, 0.8), parent=left, material=BLUE)')
    reply = see(views=["camera"], objects=["le*"], isolate=True)
    assert [share(reply, colour) > 0 for colour in (RED, GREEN, BLUE)] == [True, False, True]


def test_the_framing_stays_fixed_across_frames(build, see):
    build(GLOWING + 'key(ball("Ball", material=RED), "location", 0, {1: -2, 9: 2})')
    first, last = np.array_split(where(see(views=["front"], frames=[1, 9], size=200), RED), 2)
    assert np.nonzero(first)[1].mean() < 0.3 * first.shape[1]
    assert np.nonzero(last)[1].mean() > 0.7 * last.shape[1]


def test_markers_choose_the_camera(build, see):
    build(
        PAIR
        + """
scene.timeline_markers.new("A", frame=1).camera = scene.camera
scene.timeline_markers.new("B", frame=5).camera = camera((6, 0, 0), (0, 0, 0))
"""
    )
    assert share(see(frames=[2]), RED) > 0
    later = see(frames=[7])
    assert "(Camera.001)" in later.text
    assert share(later, RED) == 0


def test_a_region_is_counted_from_the_top_left_and_fills_the_sheet(build, see):
    build(PAIR + "left.location.z = 0.8")
    reply = see(region=[0, 0, 0.5, 0.5])
    assert reply.pictures[0].width == 160
    assert share(reply, RED) > 3 * share(see(views=["camera"]), RED)
    assert share(reply, GREEN) == 0
    from_the_front = see(views=["front"], region=[0, 0, 0.5, 1])
    assert (share(from_the_front, RED) > 0, share(from_the_front, GREEN)) == (True, 0)


def test_references_stand_beside_the_view(build, see, tmp_path):
    build(PAIR)
    Image.new("RGB", (40, 30), "blue").save(tmp_path / "good.png")
    (tmp_path / "bad.png").write_text("not a picture")
    reply = see(reference=True, references=sorted(tmp_path.iterdir()))
    assert share(reply, BLUE) > 0.3
    assert share(reply, RED) > 0
    assert "bad.png" in reply.text
    assert "no reference pictures" in see(reference=True).text


def test_an_unlit_scene_gets_a_work_light_unless_its_own_is_asked_for(build, see):
    build('box("Block", material=paint("Red", (1, 0, 0))); scene.view_settings.view_transform = "Standard"')
    helped, bare = see(views=["front"]), see(views=["front"], lighting="scene")
    assert share(helped, RED) > 0.3
    assert "work light" in helped.text
    assert "Warning" not in helped.text
    assert "100% crushed" in bare.text
    assert "very dark" in bare.text


def test_a_burnt_picture_is_reported_and_the_work_light_replaces_its_lamps(build, see):
    build('box("Block"); light("SUN", 5000); scene.view_settings.view_transform = "Standard"')
    assert "pure white" in see(views=["top"]).text
    assert "top: 0% clipped" in see(views=["top"], lighting="work").text


def test_a_transparent_film_is_a_checker_and_is_not_counted_as_black(build, see):
    build(PAIR + "scene.render.film_transparent = True")
    reply = see(views=["camera"])
    assert set(np.asarray(reply.pictures[0])[-1, :, 0]) == {150, 180}
    assert " 0% crushed" in reply.text


def test_nothing_is_left_changed(blender, build, see, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    build(
        PAIR
        + """
light(), box("Room", 5), box("Screen", (4, 0.1, 4), at=(0, -2, 0))
key(left, "location", 2, {1: 0, 9: 1})
left["lid"] = 0.0
left.keyframe_insert('["lid"]')
scene.timeline_markers.new("A", frame=1).camera = scene.camera
scene.timeline_markers.new("B", frame=5).camera = camera((6, 0, 0), (0, 0, 0))
scene.frame_set(3)
left.location.z, left["lid"], scene.view_settings.exposure = -0.7, 0.5, 1  # posed, and not keyed yet
bpy.context.view_layer.update()
"""
    )
    before = blender.ask(RunCode(STATE))
    assert "Room" in see(views=["camera", "front"], frames=[1, 9], objects=["Left"], lighting="work").text
    see(objects=["Left"], isolate=True, views=["top"])
    with pytest.raises(WorldwrightError, match="Nothing of 'Light' renders"):
        see(objects=["Light"], frames=[8])
    assert blender.ask(RunCode(STATE)) == before
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("script", "arguments", "words"),
    [
        ("", {}, "Nothing in the scene renders"),
        ('box("Table")', {"objects": ["Tabel"]}, "Nearest: 'Table'"),
        ('box("Table")', {"views": ["camera"]}, "no camera"),
        ("", {"views": ["frnt"]}, "Did you mean 'front'"),
        ("", {"views": ["nan,0"]}, "azimuth,elevation"),
        ("", {"views": ["top", "left"], "frames": list(range(7))}, "14 tiles"),
        ("", {"frames": [10**12]}, "frames lie within"),
        ("", {"region": [0.5, 0, 0.2, 1]}, "region must be"),
    ],
)
def test_refusals_name_the_way_out(build, see, script, arguments, words):
    build(script)
    with pytest.raises(WorldwrightError, match=words):
        see(**arguments)


@pytest.mark.parametrize(
    ("script", "size", "words"),
    [
        (PAIR + "scene.render.resolution_y = 800", (32, 64), "camera (Camera)"),
        ('box("Block")', (64, 48), "three-quarter"),
        ("", (64, 48), "Nothing in the scene renders"),
    ],
    ids=["camera", "no camera", "empty"],
)
def test_a_screenshot_without_a_window(blender, build, script, size, words):
    build(script)
    reply = run_tool(get_viewport_screenshot, blender, max_size=64)
    assert reply.pictures[0].size == size
    assert words in reply.text


def test_the_descriptions_are_short():
    assert sum(len(json.dumps(t.schema)) + len(t.description) for t in (look, get_viewport_screenshot)) <= 1700
