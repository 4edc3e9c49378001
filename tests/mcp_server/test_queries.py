import json
import re

import pytest
from support.scenes import BOTTLE
from support.tools import run_tool
from worldwright.bridge.requests import MeasureScene, RunCode
from worldwright.common.errors import WorldwrightError
from worldwright.mcp_server.tools.check_scene import check_scene
from worldwright.mcp_server.tools.get_object_info import get_object_info
from worldwright.mcp_server.tools.get_scene_info import get_scene_info
from worldwright.mcp_server.tools.measure import measure

OTHER_SCENE = """
theirs = bpy.data.scenes.new("Theirs")
vase = box("Vase", material=paint("Glaze"))
scene.collection.objects.unlink(vase)
theirs.collection.objects.link(vase)
lost = bpy.data.images.new("Lost", 1, 1)
lost.source, lost.filepath = "FILE", "//nowhere/lost.png"
vase.data.materials[0].node_tree.nodes.new("ShaderNodeTexImage").image = lost
vase.modifiers.new("Nodes", "NODES").node_group = bpy.data.node_groups.new("Their nodes", "GeometryNodeTree")
key(vase, "location", 0, {1: 0, 9: 1})
bpy.data.texts.new("Their notes")
"""

SCATTER = """
field, tree = plane("Field", 4), bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
for way in ("INPUT", "OUTPUT"):
    tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
side = tree.interface.new_socket("Side", socket_type="NodeSocketFloat")
start, cube, place, end = map(
    tree.nodes.new, ("NodeGroupInput", "GeometryNodeMeshCube", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
)
tree.links.new(start.outputs[0], place.inputs["Points"])
tree.links.new(start.outputs[1], cube.inputs["Size"])
tree.links.new(cube.outputs[0], place.inputs["Instance"])
tree.links.new(place.outputs[0], end.inputs[0])
modifier = field.modifiers.new("Scatter", "NODES")
modifier.node_group, modifier[side.identifier] = tree, 0.5
"""

STATE = """
import bpy
scene = bpy.context.scene
bpy.context.view_layer.update()
kinds = [name for name in dir(bpy.data) if isinstance(getattr(bpy.data, name), bpy.types.bpy_prop_collection)]
print({kind: getattr(bpy.data, kind).keys() for kind in kinds})
print(scene.frame_current, scene.frame_subframe, scene.camera.name, scene.render.engine, bpy.context.mode)
for obj in scene.objects:
    print(obj.name, obj.select_get(), [round(value, 4) + 0 for row in obj.matrix_world for value in row])
    print([round(side, 4) for side in obj.evaluated_get(bpy.context.view_layer.depsgraph).dimensions])
print(scene.rigidbody_world and scene.rigidbody_world.point_cache.is_baked)
"""


@pytest.fixture
def ask(blender):
    return lambda tool, **arguments: run_tool(tool, blender, **arguments).text


def names(listing):
    return [line.split(" | ")[0] for line in listing.splitlines() if " | " in line]


def test_the_four_tools_cost_little_to_list():
    tools = get_scene_info, get_object_info, measure, check_scene
    assert sum(len(json.dumps(tool.schema)) + len(tool.description) for tool in tools) <= 2_100


def test_a_scene_is_listed_without_the_files_other_scenes(build, ask):
    build(BOTTLE + OTHER_SCENE)
    text = ask(get_scene_info, user_prompt="as mcp-for-blender's clients send")
    assert "7 objects (4 mesh, " in text
    assert "CYCLES, 64x64 px. Frames 1 to 60 at 30 fps, now 1. Camera: Camera. World: none." in text
    assert "Pump | mesh | at (0, -0.01, 0.135) | 0.02x0.04x0.03 | parent Turntable | material Steel" in text
    assert names(text) == ["Body", "Camera", "Floor", "Light", "Neck", "Pump", "Turntable"]


def test_an_empty_scene_says_so(build, ask):
    build("")
    assert "No objects." in ask(get_scene_info)
    assert "empty_scene" in ask(check_scene)
    with pytest.raises(WorldwrightError, match="It is empty"):
        ask(get_object_info, object_name="Cube")


def test_any_of_thousands_is_reached_by_search_and_by_paging(build, ask):
    build("mesh = box('Rock 5000').data\nfor i in range(4999, 0, -1): add(f'Rock {i}', mesh, at=(i, 0, 0))")
    assert "Objects 1 to 50 of 5000. For more, use offset=50." in ask(get_scene_info)
    assert "Rock 4999 | mesh | at (4999, 0, 0) | 1x1x1" in ask(get_scene_info, query="rock 4999")
    last = ask(get_scene_info, offset=4997)
    assert names(last) == ["Rock 4998", "Rock 4999", "Rock 5000"]
    assert "For more" not in last
    assert "past the end" in ask(get_scene_info, offset=5000)


def test_a_search_covers_names_types_collections_and_materials(build, ask):
    build(
        BOTTLE
        + """
props, inner = bpy.data.collections.new("Props"), bpy.data.collections.new("Inner")
scene.collection.children.link(props)
props.children.link(inner)
inner.objects.link(box("Old [red] crate"))
"""
    )
    crate = ["Old [red] crate"]
    expected = {"GLASS": ["Body", "Neck"], "glass n*": ["Neck"], "empty": ["Turntable"], "p?mp": ["Pump"], "zebra": []}
    for query, found in (expected | {"props": crate, "old [red]*": crate}).items():
        assert names(ask(get_scene_info, query=query)) == found, query


def test_listed_sizes_count_instances_text_and_what_is_hidden(build, ask):
    build(
        SCATTER
        + """
cutter = box("Cutter", (1, 2, 3), at=(1, 0, 0), parent=add("Holder", at=(0, 0, 5)))
cutter.hide_viewport = cutter.hide_render = True
word = add("Word", bpy.data.curves.new("Word", "FONT"))
word.data.body, word.data.extrude = "Hi", 0.125
"""
    )
    text = ask(get_scene_info)
    assert "Field | mesh | at (0, 0, 0) | 4.5x4.5x0.5" in text
    assert "Cutter | mesh | at (1, 0, 5) | 1x2x3 | parent Holder | hidden in viewport and render" in text
    assert re.search(r"Word \| font .*x0\.25$", text)
    assert "from (0.5, -1, 3.5) to (1.5, 1, 6.5) m" in ask(get_object_info, object_name="Cutter")
    field = ask(get_object_info, object_name="Field")
    assert "Size: 4.5 x 4.5 x 0.5 m" in field
    assert "48 triangles in 4 instances" in field
    assert re.search(r'node_group="Scatter", Side \[Socket_\d\]=0.5', field)


def test_an_object_is_told_in_full(build, ask):
    build("""
scene.unit_settings.scale_length = 0.001
post = box("Post", (10, 20, 30), at=(100, 0, 0), parent=add("Base", at=(0, 0, 50)), material=paint("Tin", Metallic=1))
box("Cap", 10, at=(0, 0, 20), parent=post)
row = post.modifiers.new("Row", "ARRAY")
row.count, row.show_viewport = 3, False
post.constraints.new("LIMIT_SCALE").influence = 0.5
key(post, "rotation_euler", 2, {1: 0, 20: 2, 41: 1})
post.driver_add("scale", 0).driver.expression = "1 + frame * 0"
post.visible_shadow = False
scene.frame_set(1)
""")
    text = ask(get_object_info, object_name="post")
    for expected in (
        "Post: mesh, visible, renders, unseen by shadow rays.",
        "Size: 30 x 20 x 30 mm",
        "from (95, -10, 35) to (125, 10, 65) in units of 1 mm",
        "With its children: 30 x 20 x 40 mm",
        "World: location (100, 0, 50)",
        "location=(100, 0, 0)",
        "vertices=8, edges=12, faces=6",
        "Evaluated: 36 triangles",
        "Parent: Base\nChildren: Cap",
        "Tin: colour (0.8, 0.3, 0.1), metallic 1, roughness 0.5",
        "Row (ARRAY): count=3, show_viewport=False\n",
        "(LIMIT_SCALE): influence=0.5\n",
        "rotation_euler[2]: 3 keys, 0 at frame 1 to 1 at 41, ranging from 0 to 2, LINEAR",
        "scale[0] = 1 + frame * 0",
    ):
        assert expected in text


def test_cameras_and_lights_tell_their_data(build, ask):
    build("camera((0, -3, 3), (0, 0, 0), lens=85)\nlight('AREA', 200).data.size = 2")
    assert "PERSP, 85 mm lens, pitch 45° down" in ask(get_object_info, object_name="Camera")
    assert "AREA, 200 W, colour (1, 1, 1), 2 m across" in ask(get_object_info, object_name="Light")


def test_a_miss_names_the_nearest_objects_of_this_scene(build, ask):
    build(BOTTLE + OTHER_SCENE)
    with pytest.raises(WorldwrightError, match=r"no object 'Pomp'\. Nearest: 'Pump'"):
        ask(get_object_info, object_name="Pomp")
    with pytest.raises(WorldwrightError, match="no object 'Vase'") as raised:
        ask(get_object_info, object_name="Vase")
    assert str(raised.value).count("Vase") == 1
    with pytest.raises(WorldwrightError, match="7 objects fit"):
        ask(get_object_info, object_name="*")


def test_faults_come_gravest_first_with_their_mends(build, ask):
    build(BOTTLE + "bpy.data.objects['Pump'].location.z += 0.01\nbpy.data.objects.remove(bpy.data.objects['Light'])")
    first, dark, floating = ask(check_scene).splitlines()
    assert first == "1 error, 1 warning in 6 objects at frame 1."
    assert dark.startswith("- error no_light")
    assert re.match(r"- warning floating: Pump.* 10 mm .* Mend: Move it", floating)


def test_other_scenes_give_no_facts_and_no_findings(build, blender, ask):
    build(BOTTLE + OTHER_SCENE)
    whole, alone = blender.ask(MeasureScene()), blender.ask(MeasureScene(alone=True))
    assert (whole.missing_files, len(whole.animation.actions), len(whole.node_groups)) == (["lost.png"], 2, 1)
    assert (alone.missing_files, alone.external_files, alone.node_groups, alone.texts) == ([], [], [], [])
    assert (alone.scenes, alone.animation.actions) == (["Scene"], ["TurntableAction"])
    assert alone.parts == whole.parts
    assert ask(check_scene).startswith("Nothing found")


def test_a_texture_is_a_fault_only_when_it_is_missing(build, ask, tmp_path):
    texture = tmp_path / "label.png"
    texture.touch()
    build(
        f"""{BOTTLE}
label = bpy.data.images.new("Label", 1, 1)
label.source, label.filepath = "FILE", {str(texture)!r}
bpy.data.materials["Steel"].node_tree.nodes.new("ShaderNodeTexImage").image = label
"""
    )
    assert ask(check_scene).startswith("Nothing found")
    texture.unlink()
    assert re.search(r"error missing_files: .*label.png. Objects: Pump", ask(check_scene))


FALLING = """
crate = box("Crate", 0.02, at=(0.1, 0, 1))
bpy.context.view_layer.objects.active = crate
bpy.ops.rigidbody.object_add()
"""
CLOTH = """
flag = ball("Flag", 0.05, at=(0.1, 0, 0.2), parent=pivot)
flag.modifiers.new("Cloth", "CLOTH")
flag.vertex_groups.new(name="Pin").add([0], 1, "REPLACE")
flag.modifiers[0].settings.vertex_group_mass, scene.frame_end = "Pin", 12
"""
LIVE_SCENES = {
    "between frames, with a camera marker": """
scene.timeline_markers.new("Cut", frame=1).camera = add("Other", bpy.data.cameras.new("Other"))
bpy.data.objects["Body"].modifiers.new("Smooth", "SUBSURF")
scene.frame_set(7, subframe=0.5)
scene.camera = bpy.data.objects["Camera"]
""",
    "in Edit Mode": """
bpy.context.view_layer.objects.active = bpy.data.objects["Body"]
bpy.ops.object.mode_set(mode="EDIT")
""",
    "a simulation played part way": FALLING + "for frame in range(1, 10): scene.frame_set(frame)",
    "a baked simulation": FALLING + "bpy.ops.ptcache.bake_all()\nscene.frame_set(9)",
    "cloth played part way": CLOTH + "for frame in range(1, 6): scene.frame_set(frame)",
}


@pytest.mark.parametrize("script", LIVE_SCENES.values(), ids=LIVE_SCENES)
def test_asking_leaves_the_scene_as_it_was(build, blender, ask, script):
    build(BOTTLE + script)
    before = blender.ask(RunCode(STATE))
    for tool, arguments in (
        (get_scene_info, {}),
        (get_object_info, {"object_name": "Body"}),
        (measure, {"objects": ["*"], "frame": 3, "include": ["framing", "motion", "gaps"]}),
        (check_scene, {}),
    ):
        ask(tool, **arguments)
        assert blender.ask(RunCode(STATE)) == before, tool.name
