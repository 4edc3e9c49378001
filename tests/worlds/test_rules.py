"""Edits and verifiers, which need no Blender."""

import json
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from worldwright.benchmark_data.datasets import load_tasks
from worldwright.benchmark_data.kit.starter_cases import starter_cases
from worldwright.benchmark_data.library.opening import open_library
from worldwright.benchmark_data.vwe.cameras import cameras_around
from worldwright.benchmark_data.vwe.cases import starting_world
from worldwright.benchmark_data.vwe.editing import Editor
from worldwright.benchmark_data.vwe.edits import EDITS, delete
from worldwright.benchmark_data.vwe.generating import KINDS, generate_query
from worldwright.benchmark_data.vwe.maps import entries_of, fixed_entries
from worldwright.benchmark_data.vwe.spellings import items_in
from worldwright.benchmark_data.vwe.transcripts import Transcript
from worldwright.benchmark_data.vwe.world import World
from worldwright.common.errors import InputError
from worldwright.judge.vwe.boxes import collisions, height_advice
from worldwright.judge.vwe.findings import map_findings
from worldwright.judge.vwe.rules import verify
from worldwright.judge.vwe.scoring import standing
from worldwright.judge.vwe.staging import Stage

KIT = open_library(None)
WORLDS = [starting_world(task) for task in starter_cases()[:3]]
VILLAGE = WORLDS[0]
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["well", "90100", "", "[1]"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["name", "pos", "Extend", "type_id", "rotate", "num", "original_data", "modified_data"]),
            inner,
        )
    ),
    max_leaves=12,
)


def named(world, name):
    return next(each for each in entries_of(world.map) if each["name"] == name)


def as_map(*entries):
    return {"a": {"b": list(entries)}}


def test_upstreams_own_answers(synthetic):
    for case in synthetic("rules"):
        found = verify(case["query"].get("verification_criteria") or [], case["init_map"], case["final_map"])
        expected = case["total_reward"], case["pass_count"], case["total_count"]
        assert (found.reward, found.pass_count, len(found.results)) == expected, case["about"]
    for case in synthetic("collisions"):
        assert (not collisions(case["final_map"])) == case["pass"], case["about"]
    for case in synthetic("edits"):
        edited = EDITS[case["tool"]](case["map"], items_in(case["tool"], case["arguments"], any_list=False))
        assert json.dumps(edited) == json.dumps(case["result_map"]), case["about"]
        exact, _ = Editor(World(case["map"], is_exact=True), KIT).edit(case["tool"], case["arguments"])
        assert exact.map == case["result_map"], case["about"]


def test_the_real_world_gives_its_actors_and_the_worked_examples_hold(samples):
    folder = samples / "vwe/render_in_blender/assets/cmds/1"
    [task] = load_tasks(folder)
    stage = Stage(world := starting_world(task), open_library(samples / "vwe"))
    shipped = [actor for chunk in json.loads((folder / "pcg_scene.json").read_bytes()) for actor in chunk["actors"]]
    turned = []
    assert len(stage.actors) == len(shipped) == 19
    for ours in (actor.to_json() for actor in stage.actors):
        theirs = min(
            (each for each in shipped if each["name"] == ours["name"]),
            key=lambda each: math.dist(each["pos"], ours["pos"]),
        )
        assert ours["typeId"] == theirs["typeId"]
        assert ours["pos"] + ours["sca"] == pytest.approx(theirs["pos"] + theirs["sca"], rel=3e-3, abs=0.06)
        turned += [ours["name"]] * (ours["rot"] != pytest.approx(theirs["rot"], abs=1e-3))
    assert len(set(turned)) == 1, "only the three stones lose their rotations"
    plot = next(each for each in stage.placements if each.name.startswith("方形地块09"))
    assert [*plot.location, *plot.scale] == pytest.approx([10, -8, 0, 4.8123, 7.2547, 14.4627], abs=1e-4)
    assert math.degrees(plot.rotation[2]) == pytest.approx(-90, abs=0.1)

    road, block = (next(e for e in fixed_entries(world.map) if e["pos"] == pos) for pos in ([10, 14, 0], [10, 8, 0]))
    rules = [
        {"type": "exact_match", "expected_name": "道路01", "expected_pos": road["pos"]},
        {
            "type": "position_delta",
            "element_name": block["name"],
            "original_pos": block["pos"],
            "expected_pos": [10, 5, 0],
        },
    ]
    half = delete(world.map, [road])
    both = EDITS["rotation_and_translation"](
        half, [{"original_data": block, "modified_data": block | {"pos": [10, 5, 0]}}]
    )
    more = delete(both, [next(each for each in fixed_entries(both) if each["name"] != block["name"])])
    assert [verify(rules, world.map, each).reward for each in (both, half, more)] == [1, 0.5, 0]


@given(
    st.sampled_from(WORLDS),
    st.integers(),
    st.lists(st.sampled_from(KINDS), min_size=1, max_size=4),
    st.booleans(),
    st.data(),
)
def test_a_generated_case_scores_1_when_done_and_0_when_not_or_overdone(world, seed, kinds, is_exact, data):
    query, edited = generate_query(world, str(seed), kinds), replace(world, is_exact=is_exact)
    for call in query["intended_calls"]:
        edited, _ = Editor(edited, KIT).edit(call["name"], call["arguments"])
    rules = query["verification_criteria"]
    asked = [rule.get("original_pos") for rule in rules]
    spared = [
        each for each in fixed_entries(edited.map) if each in fixed_entries(world.map) and each["pos"] not in asked
    ]
    overdone = delete(edited.map, [data.draw(st.sampled_from(spared))])
    assert [verify(rules, world.map, each).reward for each in (edited.map, query["gt_map"], world.map, overdone)] == [
        1,
        1,
        0,
        0,
    ]
    assert list(map_findings(rules, world.map, Stage(edited, KIT))) == []


@given(
    st.sampled_from(list(EDITS)),
    st.sampled_from(["modified_data", "corrections", "items"]),
    JSON,
    st.booleans(),
    st.booleans(),
)
def test_any_arguments_give_a_world_or_a_message(tool, key, value, is_exact, is_construction):
    world = (
        World({}, is_construction=True, is_exact=is_exact) if is_construction else replace(VILLAGE, is_exact=is_exact)
    )
    before = json.dumps(world.map)
    try:
        edited, _ = Editor(world, KIT).edit(tool, {key: value})
    except InputError:
        edited = world
    assert json.dumps(world.map) == before
    assert all(math.isfinite(each) for placement in Stage(edited, KIT).placements for each in placement.location)
    assert is_exact or not any("not shown" in each for each in edited.unplaced(KIT))


@pytest.mark.parametrize(
    ("tool", "item", "words"),
    [
        ("delete", {"name": "well", "pos": [20.01, 20, 0], "Extend": [1, 1, 1]}, 'nearest entry is {"name": "well"'),
        ("add", {"name": "wel", "pos": [1, 1, 0]}, "well"),
        ("add", {"name": "well", "pos": [1, math.nan, 0]}, '"well".* needs three finite numbers as pos'),
        ("add", {"name": "well", "pos": [1, 1, 0], "Extend": "big"}, "as Extend"),
        ("rotation_and_translation", {"original_data": {"name": "well"}}, "use delete"),
    ],
)
def test_a_bad_item_is_named_and_refuses_its_whole_call(tool, item, words):
    with pytest.raises(InputError, match=f"Nothing was changed.\nItem 1: .*{words}"):
        Editor(VILLAGE, KIT).edit(tool, {"items": [item]})


def test_lenient_spellings_and_both_meanings_of_extend():
    well = KIT.named("well")
    item = {"TypeId": int(well.type_id), "transform": {"position": [1, 2, 0], "rotation": [0, 0, 30]}}
    for is_exact in (False, True):
        world, _ = Editor(World({}, is_construction=True, is_exact=is_exact), KIT).edit(
            "add", {"actors": json.dumps([item])}
        )
        [placement] = Stage(world, KIT).placements
        assert (placement.location, math.degrees(placement.rotation[2])) == ([1, -2, 0], pytest.approx(-30, abs=0.01))
        assert [*placement.scale, *named(world, "well")["Extend"]] == pytest.approx(
            [1, 1, 1, *well.half_size], abs=0.01
        )
    assert named(VILLAGE, "well")["Extend"] == well.size
    assert next(each for each in VILLAGE.actors(KIT) if each.entry["name"] == "well").scale == pytest.approx([1] * 3)


def test_a_move_keeps_what_it_leaves_out_unless_it_is_exact():
    bench = named(VILLAGE, "bench")
    move = {"corrections": [{"original_data": bench, "modified_data": {"pos": [1, 1, 0]}}]}
    assert named(Editor(VILLAGE, KIT).edit("rotation_and_translation", move)[0], "bench") == bench | {"pos": [1, 1, 0]}
    exact, _ = Editor(replace(VILLAGE, is_exact=True), KIT).edit("rotation_and_translation", move)
    assert exact.map == delete(VILLAGE.map, [bench])


@pytest.mark.parametrize(
    "changes",
    [
        [{"pos": [1, 2, 0]}, {"rotate": [0, 0, 5]}],
        [{"location": [1, 2, 0]}],
        [{"pos": [0, 0, 0], "position": [1, 2, 0]}],
        [{"pos": [0, 0, 0], "type_id": "90100"}],
    ],
)
def test_no_change_is_dropped_in_silence(changes):
    corrections = [{"original_data": named(VILLAGE, "bench"), "modified_data": each} for each in changes]
    with pytest.raises(InputError, match="Nothing was changed"):
        Editor(VILLAGE, KIT).edit("rotation_and_translation", {"corrections": corrections})


def test_a_scatter_repeats_and_uses_its_cache_until_it_is_moved():
    flowers = named(VILLAGE, "flowers")
    cached = [{"name": "flowers", "pos": [n, 0, 0], "Extend": [1, 1, 1]} for n in range(flowers["num"])]
    world = World(as_map(flowers), VILLAGE.palette, scatters={"0" * 32: cached}, shipped_scatters=[flowers])
    moved = replace(world, map=as_map(flowers | {"pos": [[50, 50, 0], [55, 55, 0]]}))
    assert [each.instance for each in world.actors(KIT)] == cached
    assert [each.instance for each in replace(moved, is_exact=True).actors(KIT)] == cached
    assert [50 < each.instance["pos"][0] < 55 for each in moved.actors(KIT)] == [True] * flowers["num"]
    shifted = flowers | {"pos": [[x, y + 10, z] for x, y, z in flowers["pos"]], "reason": "North."}
    assert [each.instance["pos"] for each in replace(world, map=as_map(shifted)).actors(KIT)] == [
        [n, 10, 0] for n in range(9)
    ]
    assert "room for only 0 of its 9" in next(
        replace(world, map=as_map(flowers | {"pos": [[0, 0, 0]] * 2})).unplaced(KIT)
    )


def test_findings_show_what_the_rules_miss():
    bench, well = named(VILLAGE, "bench"), named(VILLAGE, "well")
    rules = [
        {"type": "position_delta", "element_name": "bench", "original_pos": bench["pos"], "expected_pos": [1, 1, 0]}
    ]
    final = as_map(bench, bench | {"pos": [1, 1, 0]}, well | {"Extend": [9, 9, 9], "rotate": [0, 0, 5]})
    assert verify(rules, as_map(bench, well), final).reward == 1
    found = map_findings(rules, as_map(bench, well, named(VILLAGE, "flowers")), Stage(replace(VILLAGE, map=final), KIT))
    assert [each.check for each in found] == [
        "copy_not_move",
        "unrequested_resizing",
        "unrequested_rotation",
        "scatter_changed",
    ]


def test_collisions_heights_cameras_and_rewards_by_the_book(monkeypatch):
    box = {"name": "a", "pos": [0, 0, 0], "Extend": [2.9, 2, 4]}
    assert collisions(as_map(box, box | {"name": "b", "pos": [1, 0, 0]}))[0]["overlap_vol"] == round(2.5 * 3.5 * 3.5, 1)
    assert collisions(as_map(box, box | {"name": "小草地"})) == collisions(WORLDS[2].map) == []
    high = [
        box | {"name": "b", "pos": [1, 1, 4]},
        box | {"name": "c", "pos": [30, 0, 2]},
        box | {"name": "飞鸟", "pos": [60, 0, 9]},
    ]
    assert [line.rpartition(": ")[2] for line in height_advice({}, as_map(box, *high))] == [
        "probably rests on a",
        "may be floating",
    ]
    front, *_, top = cameras_around([])
    assert (front.location, front.target, top.location) == ([0, -22.07, 14.14], [0, 0, 2.8], [0, 0, 35.5])
    verdicts = dict.fromkeys(("H1", "H2", "H3", "H4"), "pass")
    assert [standing("generate", verdicts | {"H5": each})["score"] for each in ("pass", "fail", "unjudged")] == [
        100,
        16,
        None,
    ]
    assert standing("unverified", verdicts | {"H1": "unjudged", "H4": "fail"})["score"] == 0
    rule = {"type": "exact_match", "expected_name": "a", "expected_pos": [0, 0, 0]}
    monkeypatch.setenv("VERIFIED_STRICT_SCOPE", "off")
    assert verify([rule], as_map(box, *high), {}).reward == 1
    with pytest.raises(InputError, match="lacks 'expected_pos'"):
        verify([{"type": "exact_match", "expected_name": "a"}], {}, {})
    with pytest.raises(InputError, match="wrong type"):
        verify([rule | {"expected_pos": "0,0,0"}], {}, {})


def test_both_dialects_of_a_trajectory_read_the_same():
    hits = "资产检索结果:\n  [retrieve_assets(花)] top-1:\n    type_id=00534 name=花01 score=0.512 cat=植被"
    call = [{"name": "retrieve_assets", "arguments": {"entity_name": "花"}}]
    newer = [
        {"role": "user", "content": "建<image>", "images": ["a.jpg"]},
        {"role": "assistant", "content": "先找", "function_calls": call},
        {"role": "tool", "content": hits, "images": []},
        {"role": "assistant", "content": "想", "final_content": "好了", "function_calls": None},
    ]
    read = Transcript.from_json({"conversations": newer}, "")
    older = read.to_json("generate")
    assert Transcript.from_json(older, "") == read
    assert [each["role"] for each in older["conversations"]] == ["user", "assistant"] * 2
    assert (read.final_answer, read.retrievals) == ("好了", [("花", [("00534", "花01", "0.512")])])
