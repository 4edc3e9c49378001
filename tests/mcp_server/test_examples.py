import json
import math
import os
import re
import statistics

import pytest
from support.tools import run_tool
from worldwright.bridge.requests import MeasureScene, OpenFile, RunCode, SaveCopy
from worldwright.bridge.worker import WorkerBlender
from worldwright.mcp_server.examples import recipes, search
from worldwright.mcp_server.reply import ToolError
from worldwright.mcp_server.tools.find_examples import find_examples


class Made:
    """What a recipe left in Blender."""

    def __init__(self, blender):
        self._blender = blender
        self.facts = blender.ask(MeasureScene())
        self.parts = {part.name: part for part in self.facts.parts}
        self.materials = {material.name: material for material in self.facts.material_details}

    def size(self, name):
        low, high = self.parts[name].extent.bounds_m
        return [top - bottom for bottom, top in zip(low, high, strict=True)]

    def value(self, expression, frame=None):
        script = f"""
import bpy, json
from mathutils import Vector
scene = bpy.context.scene
scene.frame_set({frame} or scene.frame_current)
depsgraph = bpy.context.evaluated_depsgraph_get()
objects = {{obj.name: obj.evaluated_get(depsgraph) for obj in scene.objects}}
hits = lambda start, direction: scene.ray_cast(depsgraph, start, direction)[0]
feeds = lambda name, socket: [
    link.from_node.type for link in bpy.data.materials[name].node_tree.links if link.to_socket.name == socket
]
print(json.dumps({expression}))
"""
        return json.loads(self._blender.ask(RunCode(script)))


def near(expected, within=0.02):
    return pytest.approx(expected, rel=within)


def rides_evenly_in_a_loop(made):
    places = [made.value("objects['Rider'].matrix_world.translation[:]", frame) for frame in range(1, 121)]
    steps = list(map(math.dist, places, places[1:] + places[:1]))
    return made.parts["Rider"].motion.loops and 0.1 < min(steps) == near(max(steps))


def played(made, expression, frames):
    """The expression's value at each of these frames, with every frame before them simulated."""
    made.value(f"[scene.frame_set(frame) for frame in range(1, {frames[0]})]", 1)
    values = {frame: made.value(expression, frame) for frame in range(frames[0], frames[-1] + 1)}
    return [values[frame] for frame in frames]


def climb(made, name):
    """The mean upward speed of an object's particles, after half a second."""
    speeds = f"[p.velocity.z for p in objects['{name}'].particle_systems[0].particles if p.alive_state == 'ALIVE']"
    return statistics.mean(*played(made, speeds, [12]))


def role(made, name):
    return made.value(f"[obj.name for obj in scene.objects if obj.get('role') == '{name}']")


def is_subject(made, name, height):
    stands = made.parts[name].extent.bounds_m[0][2] == pytest.approx(0, abs=0.02 * height)
    return role(made, "subject") == [name] and stands and made.size(name)[2] == near(height, 0.1)


def is_stage(made, ground):
    return role(made, "ground") == [ground] and made.value(
        "hits(scene.camera.location, scene.camera.matrix_world.to_3x3() @ Vector((0, -0.2, -1)))"
    )


def rolls_without_slip(made):
    pose = "[objects['Can'].matrix_world.translation[:], objects['Can'].matrix_world.col[0][:3]]"
    (start, spoke), (end, turned) = played(made, pose, [20, 24])
    return 0.01 < math.dist(start, end) == near(0.04 * 2 * math.asin(math.dist(spoke, turned) / 2), 0.05)


def sways_on_its_roots(made):
    points = "sorted((v.co[:] for v in objects['Sapling'].data.vertices), key=lambda co: co[2])"
    before, after = made.value(points, 18), made.value(points, 54)
    return before[0] == after[0] and math.dist(before[-1], after[-1]) > 0.2


def pulses(made):
    wide, narrow, again = played(made, "objects['Jelly'].dimensions.y", [1, 16, 37])
    return narrow < 0.92 * wide and again == near(wide, 0.05)


def spreads_then_drips(made):
    early, late = played(made, "min(v.co.z for v in objects['Water'].data.vertices)", [12, 60])
    return early == near(0.4) and 0 < late < 0.3


def leaves_fall_slowly(made):
    heights = "[obj.matrix_world[2][3] for obj in objects.values() if obj.rigid_body and obj.name != 'Ground']"
    before, after = map(statistics.mean, played(made, heights, [18, 24]))
    return (before - after) * 4 == near(1, 0.1)


PACKED = "[bool(image.packed_file) for image in bpy.data.images if image.type == 'IMAGE']"
PROMISES = {
    "arrays": lambda made: (made.size("Pickets")[0], made.size("Stairs")) == (near(2.04), near([2, 2, 2.52], 0.05)),
    "bricks": lambda made: made.value("feeds('Brick', 'Base Color')") == ["TEX_BRICK"],
    "brushed_metal": lambda made: (
        made.materials["Brushed metal"].metallic == 1 and made.value("feeds('Brushed metal', 'Roughness')")
    ),
    "cloth": lambda made: (
        made.size("Tablecloth")[2] > 0.2 and made.parts["Tablecloth"].extent.bounds_m[1][2] > made.size("Table")[2]
    ),
    "concrete": lambda made: made.value("feeds('Concrete', 'Base Color') + feeds('Concrete', 'Height')") == ["MIX"] * 2,
    "fabric": lambda made: made.materials["Linen"].patterned and made.size("Cushion") == near([0.45, 0.45, 0.15], 0.05),
    "fog": lambda made: made.value("[feeds('Fog', 'Surface'), len(feeds('Fog', 'Volume'))]") == [[], 1],
    "follow_path": rides_evenly_in_a_loop,
    "frame_camera": lambda made: (
        made.parts["Subject"].framing == "whole" and 0.7 < made.parts["Camera"].camera.subject_frame_fill < 0.9
    ),
    "glass": lambda made: (
        [
            (made.materials[name].transmission, made.materials[name].roughness)
            for name in ("Clear glass", "Frosted glass")
        ]
        == [(1, 0), (1, near(0.35))]
    ),
    "hard_surface": lambda made: (
        made.value("[objects['Housing'].ray_cast((x, 0, 1), (0, 0, -1))[1].z for x in (0, 0.038)]")
        == near([0.04, 0.03])
    ),
    "label": lambda made: made.parts["Label"].uv.overlap is False and made.value(PACKED) == [True],
    "lathe": lambda made: (
        made.size("Vase")[2] == near(0.29) and made.value("objects['Vase'].ray_cast((0, 0, 1), (0, 0, -1))[1].z") < 0.02
    ),
    "marble": lambda made: made.materials["Marble"].patterned and made.materials["Marble"].roughness < 0.2,
    "neon": lambda made: made.materials["Neon"].emits and made.size("Neon tube") == near([0.716, 0.016, 0.716]),
    "pack_textures": lambda made: made.value(PACKED) == [True, True] and not made.facts.missing_files,
    "rig": lambda made: (
        made.parts["Rig"].rig.bound_parts == ["Tentacle"]
        and abs(made.value(tip := "objects['Tentacle'].data.vertices[-1].co.x", 1) - made.value(tip, 25)) > 0.4
    ),
    "rigid_bodies": lambda made: (
        made.facts.physics.baked
        and all(
            0.07 < height < 0.4
            for height in made.value("[obj.matrix_world[2][3] for obj in objects.values() if 'Block' in obj.name]", 72)
        )
    ),
    "rocks": lambda made: (
        [part.extent.bounds_m[0][2] < 0 < part.extent.bounds_m[1][2] for part in made.facts.parts] == [True] * 3
    ),
    "room": lambda made: (
        made.value(
            "[objects['Room'].ray_cast(start, way)[0] for start, way in"
            " [((1.1, 0, 0), (0, 1, 0)), ((0, 0.6, 0), (1, 0, 0)), ((0, 0, 0), (0, 1, 0))]]"
        )
        == [False, False, True]
    ),
    "scatter": lambda made: (
        made.parts["Meadow"].instances == near(6000, 0.05)
        and made.value("len({round(each.matrix_world.median_scale, 1) for each in depsgraph.object_instances})") > 5
    ),
    "shape_keys": lambda made: made.value("objects['Ball'].dimensions.z", 13) == near(0.11),
    "sky": lambda made: made.facts.world.sky == "procedural" and made.parts["Sun"].light.pitch_degrees == near(14),
    "still_output": lambda made: made.facts.render.transparent and made.facts.render.file_format == "PNG",
    "studio_lighting": lambda made: (
        made.facts.lights == 3
        and made.value(
            "all(hits(scene.camera.location, scene.camera.matrix_world.to_3x3() @ corner)"
            " for corner in scene.camera.data.view_frame(scene=scene))"
        )
    ),
    "terrain": lambda made: made.size("Terrain")[:2] == near([400, 400]) and 50 < made.size("Terrain")[2] < 120,
    "text": lambda made: made.size("Lettering")[:2] == near([0.6, 0.03]),
    "tree": lambda made: 4 < made.size("Tree")[2] < 8 and made.parts["Leaves"].extent.triangles > 5000,
    "tubes": lambda made: made.size("Spring") == near([0.066, 0.066, 0.132], 0.05),
    "turntable": lambda made: (
        (motion := made.parts["Subject"].motion).loops
        and (motion.turn_degrees[2], motion.loop_seam, motion.turn_speed) == (near(360, 1e-3), near(1), near((72, 72)))
    ),
    "video_output": lambda made: (made.facts.render.video_codec, made.facts.animation.duration_s) == ("H264", 5),
    "water": lambda made: (
        made.value("feeds('Water', 'Surface') + feeds('Water', 'Volume')") == ["MIX_SHADER", "VOLUME_ABSORPTION"]
    ),
    "wood": lambda made: made.materials["Oak"].patterned and made.size("Board") == near([0.7, 0.14, 0.025]),
    # Objects, stages and motions, which compose into clips
    "bottle": lambda made: is_subject(made, "Bottle", 0.24),
    "broadleaf": lambda made: is_subject(made, "Broadleaf tree", 7),
    "cup": lambda made: is_subject(made, "Cup", 0.1) and made.size("Cup")[0] > made.size("Cup")[1] + 0.025,
    "jellyfish": lambda made: is_subject(made, "Jellyfish", 0.74) and made.materials["Jelly"].emits,
    "leaf": lambda made: role(made, "subject") == ["Leaf"] and made.size("Leaf")[1] == near(0.16, 0.1),
    "stump": lambda made: is_subject(made, "Stump", 0.55) and made.size("Stump")[0] > 2,
    "dunes": lambda made: (
        is_stage(made, "Dunes") and made.value("objects['Dunes'].ray_cast((0, 0, 9), (0, 0, -1))[1].z") == near(3)
    ),
    "forest": lambda made: is_stage(made, "Ground") and len(role(made, "plant")) == 110,
    "interior": lambda made: (
        is_stage(made, "Table top") and made.parts["Table top"].extent.bounds_m[1][2] == near(0.42)
    ),
    "seabed": lambda made: is_stage(made, "Seabed") and made.parts["Reef coral"].extent.triangles > 500,
    "daylight": lambda made: (
        [made.value("[objects[name].data.energy > 0 for name in ('Sun', 'Moon')]", frame) for frame in (1, 120, 250)]
        == [[False, False], [True, False], [False, True]]
    ),
    "falling_leaves": leaves_fall_slowly,
    "fire": lambda made: (
        climb(made, "Flames") > 1
        and len({made.value("objects['Firelight'].data.energy", frame) for frame in (1, 2, 3)}) == 3
    ),
    "pulse": pulses,
    "rain": lambda made: climb(made, "Rain") < -8,
    "rolling": rolls_without_slip,
    "sand_flow": lambda made: -0.8 < climb(made, "Sand") < -0.2,
    "spill": spreads_then_drips,
    "steam": lambda made: 0.03 < climb(made, "Steam") < 0.2,
    "wind": sways_on_its_roots,
}

ARTISTS_FILE = """
import bpy
theirs = bpy.data.scenes.new("Theirs")
theirs.world = bpy.context.scene.world = bpy.data.worlds.new("Sky")
for name in ("Camera", "Subject", "Rig", "Floor", "Sun"):
    theirs.collection.objects.link(bpy.data.objects.new(name, bpy.data.meshes.new(name)))
    theirs.objects[name].data.materials.append(bpy.data.materials.new("Water"))
"""
ARTISTS_WORK = """
import bpy
theirs = bpy.data.scenes["Theirs"]
print(theirs.world.name, theirs.world.use_nodes, theirs.camera, theirs.frame_end, theirs.rigidbody_world)
for obj in theirs.objects:
    print(obj.name, obj.matrix_basis, obj.parent, obj.modifiers[:], [(m.name, m.use_nodes) for m in obj.data.materials])
"""


def run_all(blender):
    """Those that bake come before the motions, whose bodies they would bake too, and the large stages come last."""
    for recipe in sorted(recipes().values(), key=lambda each: (bool(each.role), each.role != "motion")):
        blender.ask(RunCode(recipe.code, recipe.name))


@pytest.mark.parametrize("name", recipes())
def test_a_recipe_makes_what_it_promises_without_faults(blender, name):
    blender.ask(OpenFile())
    blender.ask(RunCode(recipes()[name].code, name))
    made = Made(blender)
    assert made.facts.findings == []
    assert PROMISES[name](made)


@pytest.mark.slow
def test_all_recipes_share_a_scene_and_leave_an_artists_alone(blender):
    blender.ask(OpenFile())
    blender.ask(RunCode(ARTISTS_FILE))
    before = blender.ask(RunCode(ARTISTS_WORK))
    run_all(blender)
    assert blender.ask(RunCode(ARTISTS_WORK)) == before


@pytest.mark.slow
def test_all_recipes_run_in_a_blender_program_and_then_it_renders():
    if not (program := os.environ.get("WORLDWRIGHT_TEST_BLENDER")):
        pytest.skip("there is no Blender program; WORLDWRIGHT_TEST_BLENDER names one")
    with WorkerBlender(program) as blender:
        blender.ask(OpenFile())
        run_all(blender)
        tiny = "scene = bpy.context.scene; scene.render.resolution_percentage = scene.cycles.samples = 2"
        assert "FINISHED" in blender.ask(RunCode(f"import bpy; {tiny}; print(bpy.ops.render.render())"))


def test_packed_pixels_survive_saving(blender, tmp_path):
    blender.ask(OpenFile())
    blender.ask(RunCode(recipes()["pack_textures"].code))
    blender.ask(SaveCopy(str(tmp_path / "tile.blend")))
    blender.ask(OpenFile(str(tmp_path / "tile.blend")))
    corners = Made(blender).value("[image.pixels[:3] for image in bpy.data.images if image.type == 'IMAGE']")
    assert corners == [near([0.1, 0.25, 0.55], 0.03)] * 2


@pytest.mark.parametrize("recipe", recipes().values(), ids=recipes())
def test_a_recipe_is_short_described_and_careful(recipe):
    assert len(recipe.code.splitlines()) <= (140 if recipe.role == "stage" else 110 if recipe.role else 47)
    assert recipe.title
    assert recipe.advice
    assert re.search(r"[a-z].*[\u4e00-\u9fff]", recipe.keywords, re.DOTALL)
    careless = r"bpy\.data\.\w+(\[|\.(get|remove)\()|nodes(\[|\.get)|\.clear\(|scene\.node_tree|action\.fcurves"
    assert not re.search(careless, recipe.code)


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("three point lighting for a product shot with seamless white background", "studio_lighting"),
        ("rotate the object 360 degrees in a seamless loop", "turntable"),
        ("Frosted GLASSES", "glass"),
        ("stainless steel material", "brushed_metal"),
        ("procedural mountain landscape", "terrain"),
        ("scatter trees on terrain using geometry nodes", "scatter"),
        ("GeometryNodeDistributePointsOnFaces", "scatter"),
        ("sunset skies", "sky"),
        ("volumetric god rays", "fog"),
        ("how do I model a ceramic bowl?", "lathe"),
        ("extruded 3D letters", "text"),
        ("armature bones and vertex weights", "rig"),
        ("embed images in the blend", "pack_textures"),
        ("point the camera at an object", "frame_camera"),
        ("render animation to mp4", "video_output"),
        ("transparent background PNG", "still_output"),
        ("cut windows in a wall", "room"),
        ("beveled edges", "hard_surface"),
        ("emissive material", "neon"),
        ("car driving along a curve", "follow_path"),
        ("falling dominoes", "rigid_bodies"),
        ("put a decal on a bottle", "label"),
        ("匀速旋转的转台动画", "turntable"),
        ("磨砂玻璃材质", "glass"),
        ("清晨的雾", "fog"),
        ("水泥", "concrete"),
        ("一棵树", "tree"),
        ("输出ＭＰ４", "video_output"),
    ],
)
def test_search_puts_the_right_recipe_first(query, name):
    assert search(query)[0].name == name


def shown(reply):
    return re.findall(r"^## (\w+):", reply.text, re.MULTILINE)


def test_the_best_matches_come_whole_and_the_next_by_name(blender):
    query = "wood, glass and brushed metal"
    reply = run_tool(find_examples, blender, query=query)
    first, second, third, *_ = search(query)
    assert {first.name, second.name, third.name} == {"wood", "glass", "brushed_metal"}
    assert re.findall(r"```python\n(.*?)\n```", reply.text, re.DOTALL) == [first.code, second.code]
    assert first.advice in reply.text
    assert f"\n{third.name}: {third.title}" in reply.text
    assert len(shown(run_tool(find_examples, blender, query=query, limit=3))) == 3


@pytest.mark.parametrize("query", ["rigid_bodies", " Rigid bodies ", "rigid-bodies.py"])
def test_a_name_gives_that_recipe_alone(blender, query):
    assert shown(run_tool(find_examples, blender, query=query)) == ["rigid_bodies"]


@pytest.mark.parametrize("query", ["", " ", "how to make a xylophone in Blender", "?!", "../examples.json"])
def test_with_nothing_to_show_all_titles_are_listed(blender, query):
    reply = run_tool(find_examples, blender, query=query)
    assert reply.text.splitlines()[1:] == [f"{recipe.name}: {recipe.title}" for recipe in recipes().values()]
    assert reply.text.startswith("No recipe matches") == bool(query.strip())


def test_a_limit_of_nothing_is_refused(blender):
    with pytest.raises(ToolError, match="limit"):
        run_tool(find_examples, blender, query="glass", limit=0)


def test_the_tool_keeps_to_its_share_of_the_list():
    assert len(json.dumps(find_examples.schema)) + len(find_examples.description) <= 400
