"""Worlds in a real Blender, through the tools and by hand."""

import json
import random
import shutil
import zipfile

import numpy as np
import pytest
from support.archives import write_files
from worldwright.benchmark_data.kit.library import provide
from worldwright.benchmark_data.kit.worlds import VILLAGE, palette
from worldwright.benchmark_data.library.opening import open_library
from worldwright.benchmark_data.vwe.maps import entries_of, without_header

KIT = open_library(None)
START = without_header(VILLAGE.map())
HELPERS = """
def named(start): return [obj for _, obj in sorted(bpy.context.scene.objects.items()) if obj.name.startswith(start)]
def copy(obj): bpy.context.scene.collection.objects.link(twin := obj.copy()); return twin
"""


def named(world, name):
    return [each for each in entries_of(world) if each["name"] == name]


def write_case(folder, world, **files):
    files = {"query": {"description": "Look."}, "init_map": world, "component_info": palette()} | files
    return write_files(
        folder, {f"{name}.json": b"\xef\xbb\xbf" + json.dumps(each).encode() for name, each in files.items()}
    )


def kit_file(name, target):
    provide(asset := KIT.named(name))
    target.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(asset.path, target)


def test_edits_by_hand_are_followed_and_scored_and_the_rest_is_untouched(client):
    tools = client()
    shown = tools.call("load_task", task_id="village_edit")
    assert ([each.size for each in shown.pictures], "expected_pos" in shown.text) == ([(48, 27)] * 5, False)
    assert json.dumps(tools.map) == json.dumps(START)
    tools.run(HELPERS + "bpy.data.objects.remove(named('crate')[0]); named('bench')[0].location.y -= 3")
    identities = "{obj.name: obj.session_uid for obj in bpy.context.scene.objects}, len(bpy.data.meshes)"
    objects, meshes = tools.value(f"[{identities}]")
    tools.call(
        "add", modified_data=[{"name": "birch tree", "pos": [24.5, 23.5, 0]}, {"name": "well", "pos": [20, 20, 6]}]
    )
    after, more_meshes = tools.value(f"[{identities}]")
    assert (objects.items() < after.items(), len(after) - len(objects), more_meshes - meshes) == (True, 2, 1)
    assert named(tools.map, "bench") == [named(START, "bench")[0] | {"pos": [16.8, 26, 0]}]
    assert [each for each in entries_of(START) if each not in entries_of(tools.map)] == named(START, "bench") + named(
        START, "crate"
    )
    feedback = tools.call("evaluate").text
    assert all(
        words in feedback for words in ("Score: 0.0", "New or moved: well", "Nothing holds up well at [20, 20, 6]")
    )
    tools.run("bpy.data.objects.remove(max(named('well'), key=lambda obj: obj.location.z))")
    assert "Score: 100.0" in tools.call("evaluate").text


def test_turning_scaling_copying_and_editing_a_scatter(client):
    tools = client()
    tools.call("load_task", task_id="village_edit")
    tools.call("checkpoint", name="start")
    tools.run(
        HELPERS + "import math; well = named('well')[0]; well.rotation_euler.z = math.radians(-40); well.scale.z = 2\n"
        "copy(named('barrel')[0]).location.x += 2; bpy.ops.mesh.primitive_cube_add()\n"
        "first, second, third, *_ = named('flowers'); bpy.data.objects.remove(first); second.location.x = 30\n"
        "third.rotation_mode = 'QUATERNION'; third.rotation_quaternion = (0, 0, 0, 1)"
    )
    [well], [barrel] = named(START, "well"), named(START, "barrel")
    world = tools.map
    assert named(world, "well") == [
        well | {"rotate": [0, 0, 40], "Extend": [*well["Extend"][:2], 2 * well["Extend"][2]]}
    ]
    assert named(world, "barrel") == [barrel, barrel | {"pos": [28.8, 16.8, 0]}]
    scatter, turned = named(world, "flowers")
    assert (scatter["num"], scatter["pos"][1][0], abs(turned["rotate"][2])) == (7, 30, 180)
    places = "sorted([obj.name, *(round(n, 3) for n in obj.location)] for obj in named('flowers'))"
    before = tools.value(places)
    tools.call("delete", modified_data=named(world, "signpost"))
    assert (tools.value(places), named(tools.map, "flowers")) == (before, [scatter, turned])
    assert "leaves them out: Cube" in tools.call("get_world", views=False).text
    tools.call("restore", name="start")
    tools.run("named('well')[0].location.x = named('well')[0].rotation_euler.x = math.nan")
    assert tools.map == START


def test_any_map_comes_back_from_blender_as_it_went_in(client, tmp_path):
    chance, templates = random.Random(8), palette()
    templates["well"] |= {"rot": [0.3, -0.2, 0.7, 0.6]}
    templates["crate"]["box"][1] = 0

    def entry():
        pos, size = (
            [round(chance.uniform(*ends), chance.randrange(9)) for _ in "xyz"] for ends in ((-240, 240), (0, 30))
        )
        rotate = [chance.choice([0, 90, -90, 89.99, chance.uniform(-720, 720)]) for _ in "xyz"]
        optional = chance.choice([{}, {"rotate": rotate}, {"rotate": None}, {"Extend": [size, size]}, {"备注": [1]}])
        return {"name": chance.choice(["well", "crate", "rock", "unheard of"]), "pos": pos, "Extend": size} | optional

    entries = [entry() for _ in range(200)]
    world = {"甲": {"one": entries[:90] + entries[:5], "empty": []}, "乙": {"two": [*entries[90:], {"name": "rock"}]}}
    tools = client(dataset=write_case(tmp_path / "任意", world, component_info=templates))
    assert "so it is not shown" in tools.call("load_task", task_id="任意").text
    assert json.dumps(tools.map) == json.dumps(world)


def test_the_views_are_labelled_by_what_they_show(client, tmp_path):
    things = [
        {"name": name, "pos": pos, "Extend": [9, 9, 9]}
        for name, pos in (("cherry tree", [0, 0, 0]), ("pine tree", [20, 20, 0]))
    ]
    tools = client(dataset=write_case(tmp_path / "two", {"a": {"b": things}}))

    def pinkest(picture):
        pixels = np.asarray(picture.convert("RGB"), int)
        y, x = divmod(int((pixels[..., 0] - pixels[..., 1]).argmax()), picture.width)
        return x < picture.width / 2, y < picture.height / 2

    front, back, left, right, top = map(pinkest, tools.call("load_task", task_id="two").pictures)
    assert ([is_left for is_left, _ in (front, back, left, right)], top) == ([True, False, True, False], (True, True))


def test_a_catalogues_models_follow_its_corrections_and_a_missing_one_is_a_box(client, tmp_path):
    def item(name):
        return {
            "NameChinese": name,
            "BoundingBox": {"Origin": {"X": 0, "Y": 0, "Z": 150}, "Extend": {"X": 50, "Y": 100, "Z": 150}},
        }

    items = {"00001": item("松树01"), "00002": item("松树02"), "00003": item("农舍01"), "00004": item("坏")}
    corrections = {"00001": {"normalized": True}, "00002": {"correction_x": 2, "pivot_z_local": -0.5}}
    files = {"item_infos.json": items, "glb_corrections.json": corrections, "models/clone/00004/00004.glb": "junk"}
    folder = write_files(tmp_path / "assets", {name: json.dumps(each).encode() for name, each in files.items()})
    for type_id in corrections:
        kit_file("pine tree", folder / f"models/clone/{type_id}/{type_id}.glb")
    tools = client(assets=folder)
    tools.call("load_task", task_id="hamlet_build")
    assert "type_id=00003 name=农舍01" in (hits := tools.call("retrieve_assets", entity_name="farmhouse 农舍").text)
    assert "native_bbox(m)=[0.5,1,1.5]" in hits
    added = tools.call("add", modified_data=[{"type_id": n, "pos": [0, 0, 0]} for n in (1, 2, 3)]).text
    assert "A labelled box stands in where the model is missing: 农舍01" in added
    sizes = tools.value("{obj.name[:4]: [*obj.dimensions, obj.location.z] for obj in bpy.context.scene.objects}")
    x, y, z = KIT.named("pine tree").size
    assert sizes["松树01"] + sizes["松树02"] + sizes["农舍01"] == pytest.approx(
        [x, y, z, 0, 2 * x, z, y, 0.5, 1, 2, 3, 0], abs=0.01
    )
    before = tools.map
    assert "坏's" in tools.refusal("add", modified_data=[{"type_id": "00004", "pos": [0, 0, 0]}])
    assert tools.map == before


def test_real_collisions_are_found_and_standing_close_is_none(client):
    tools = client()
    tools.call("load_task", task_id="hamlet_build")
    places = {"grass ground": 0, "cottage": -3, "barrel": -3, "oak tree": 4, "mushroom": 5.2, "bench": 9, "fence": 9}
    turns = {"fence": [0, 0, 90]}
    tools.call(
        "add", modified_data=[{"name": name, "pos": [x, 0, 0], "rotate": turns.get(name)} for name, x in places.items()]
    )
    tools.call("evaluate")
    [result] = tools.workshop.attempt.folder.path.glob("evaluations/*/tasks/*/result.json")
    [finding] = json.loads(result.read_bytes())["findings"]
    assert sorted(name.partition(" at ")[0] for name in finding["objects"]) == ["barrel", "bench", "cottage", "fence"]
    verdicts = [{"id": key, "score": key != "H2", "evidence": "As seen."} for key in ("H1", "H2", "H3")]
    assert "Score: 16.0" in tools.call("record_verdicts", rubric_scores=verdicts).text


def test_in_benchmark_mode_nothing_that_a_builder_can_reach_holds_the_answer_key(client):
    tools = client(mode="benchmark")
    tools.call("load_task", task_id="farm_edit")
    tools.call("submit")
    folder = tools.workshop.attempt.folder.path
    with zipfile.ZipFile(folder.parent / "farm_edit.zip") as archive:
        contents = [
            *map(archive.read, archive.namelist()),
            *(path.read_bytes() for path in folder.rglob("*") if path.is_file()),
        ]
    assert not any(b"expected_rotate" in each for each in contents)
    assert tools.call("evaluate").text.startswith("Score: 0.0")
