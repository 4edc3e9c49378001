import io
import json
import shutil

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pyarrow import parquet
from support.building import STOOL, builder, call, script
from support.cli import worldwright, worldwright_json
from support.providers import provider_server
from support.teaching import queries_in, teacher, write_cases
from worldwright import api
from worldwright.batch.training.seeds import held_out, seeds_of

TINY = {"resolution": 32, "samples": 1}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return write_cases(tmp_path_factory.mktemp("案例"), worlds=3, count=6)


def rows_of(folder):
    return {path.stem: parquet.read_table(path).to_pylist() for path in folder.glob("*.parquet")}


def test_only_what_passed_is_kept_and_no_world_is_on_both_sides(cases, tmp_path):
    queries = queries_in(cases)
    with provider_server(teacher(cases, idles_in=["synthetic_001"])) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_API_KEY", server.key)
        api.run(tmp_path / "built", model="chat:m", base_url=f"{server.url}/v1", dataset=cases, **TINY)
    api.evaluate(tmp_path / "run", submissions=tmp_path / "built", render=False)
    shutil.rmtree(tmp_path / "built")
    report = worldwright_json("export", "sft", tmp_path / "run", "--output", tmp_path / "sft", "--val-share", 0.3)
    assert (report["train"] + report["val"], report["left_out"]) == (5, {"it is not known to score 100": 1})
    sides = rows_of(tmp_path / "sft")
    train, val = (
        {
            q["seed_world"]
            for q in queries.values()
            for row in sides[side]
            if q["description"] in row["messages"][1]["content"]
        }
        for side in ("train", "val")
    )
    assert (bool(train), bool(val), train & val) == (True, True, set())
    row = sides["train"][0]
    assert [each["role"] for each in row["messages"]] == ["system", "user", "assistant", "tool", "assistant"]
    assert row["messages"][2]["content"].startswith('<tool_call>\n{"name": ')
    assert sum(each["content"].count("<image> ") for each in row["messages"]) == len(row["images"]) == 10
    assert row["tools"][0]["function"]["parameters"]["type"] == "object"

    api.export_sft(tmp_path / "run", tmp_path / "blind", images=False, min_score=0, val_share=0)
    [blind] = rows_of(tmp_path / "blind").values()
    assert (len(blind), "images" in blind[1], "<image>" in str(blind), "The views are" in str(blind)) == (
        6,
        False,
        False,
        False,
    )
    assert (
        "already exists"
        in worldwright("export", "sft", tmp_path / "run", "--output", tmp_path / "sft", status=2).stderr
    )


def test_a_modelled_scene_is_exported_with_all_its_tools_unless_it_is_practice(tmp_path, provider):
    provider.script = builder(script(f"# <image>\n{STOOL}"), call("look", size=128), "Done.")
    api.run(tmp_path / "built", model="chat:m", prompt="A <image> stool.", strategy="plain", offline=True)
    api.evaluate(run := tmp_path / "run", submissions=tmp_path / "built", render=False)
    with pytest.raises(api.WorldwrightError, match="1 as it is not known to score 100"):
        api.export_sft(run, tmp_path / "sft")
    api.export_sft(run, tmp_path / "sft", min_score=0)
    [row] = api.read_sft(tmp_path / "sft/train.parquet")
    assert str(row["messages"]).count("<image>") == len(row["images"]) == 1
    assert row["tools"] == provider.seen[-1].body["tools"]
    stored = run / "tasks/prompt/result.json"
    stored.write_text(json.dumps(json.loads(stored.read_text()) | {"mode": "practice"}))
    with pytest.raises(api.WorldwrightError, match="practice"):
        api.export_sft(run, tmp_path / "other", min_score=0)


def test_upstreams_logs_are_read_in_both_dialects_wherever_they_were_made(tmp_path):
    asked = {"role": "user", "content": "Look <image>here", "images": ["C:\\logs\\x\\init_image\\a.jpg"]}
    calls = [{"name": "delete", "arguments": {"modified_data": []}}]
    newer = [
        asked,
        {"role": "assistant", "content": "Why.", "function_calls": calls},
        {"role": "tool", "content": "Gone."},
        {"role": "assistant", "content": "So.", "final_content": "好了"},
    ]
    older = [
        asked,
        {"role": "assistant", "content": "<think>Why.</think>", "function_calls": calls},
        {"role": "user", "content": "<tool_response>\nGone.\n</tool_response>"},
        {"role": "assistant", "content": "<think>So.</think>好了"},
    ]
    logs = {"newer": newer, "older": older, "unfinished": newer[:2], "miscounted": [asked | {"images": []}, *newer[1:]]}
    for name, conversations in logs.items():
        (folder := tmp_path / "logs" / name / "init_image").mkdir(parents=True)
        Image.new("RGB", (1280, 720)).save(folder / "a.jpg", "PNG")
        stored = {"conversations": conversations, "reward_info": {"hard_pass": True, "total_reward": 1}}
        (folder.parent / "sft_trajectory_verified.json").write_text(json.dumps(stored))
    report = api.export_sft(tmp_path / "logs", tmp_path / "sft", val_share=0)
    first, second = api.read_sft(tmp_path / "sft/train.parquet")
    assert (first["messages"], len(report["left_out"]), len(first["tools"])) == (second["messages"], 2, 4)
    assert [each["content"] for each in first["messages"][1:]] == [
        "Look <image> here",
        f"<think>\nWhy.\n</think>\n<tool_call>\n{json.dumps(calls[0])}\n</tool_call>",
        "Gone.",
        "<think>\nSo.\n</think>\n好了",
    ]
    assert first["images"][0].size == (840, 448)


def test_rl_rows_hold_their_cases_and_show_no_answer(cases, tmp_path):
    report = worldwright_json("export", "rl", cases, "--output", tmp_path / "rl", "--resolution", 32, "--samples", 1)
    queries, row = queries_in(cases), rows_of(tmp_path / "rl")["train"][0]
    assert (report["train"] + report["val"], "expected_" in str(row["prompt"])) == (6, False)
    assert [Image.open(io.BytesIO(each["bytes"])).format for each in row["images"]] == ["JPEG"] * 5
    task_id = row["extra_info"]["task_id"]
    for dataset, task in ((None, row["extra_info"]), (tmp_path / "rl/train.parquet", task_id)):
        with api.Environment(dataset, render=False) as environment:
            episode = environment.reset(task)
            episode.step(queries[task_id]["intended_calls"])
            assert episode.step([]).reward == 1
    api.export_rl(None, tmp_path / "lamp", task_ids=["desk_lamp"])
    assert "deliver go in outputs." in rows_of(tmp_path / "lamp")["train"][0]["prompt"][1]["content"]


@pytest.mark.parametrize("store", [json.dumps, dict])
def test_upstreams_rl_parquet_is_a_dataset(cases, tmp_path, store):
    rows, queries = [], queries_in(cases)
    for name, query in queries.items():
        files = {key: json.loads((cases / name / f"{key}.json").read_text()) for key in ("init_map", "component_info")}
        stated = {"user_query": {"description": query["description"]}, "verifier_type": "verified"}
        rows.append({"extra_info": store(files | stated | {"verification_criteria": query["verification_criteria"]})})
    parquet.write_table(pa.Table.from_pylist(rows), path := tmp_path / "Train.PARQUET")
    with api.Environment(path, render=False) as environment:
        for task_id, query in zip(environment.task_ids, queries.values(), strict=True):
            episode = environment.reset(task_id)
            episode.step(query["intended_calls"])
            assert episode.step([]).reward == 1
    path.write_bytes(path.read_bytes()[:-9])
    assert "not a whole parquet file" in worldwright("tasks", path, status=2).stderr


def test_worlds_that_share_most_entries_are_one():
    def world(*places):
        return {"a": {"b": [{"name": "rock", "pos": [each, 0, 0]} for each in places]}}

    starts = {"a": world(1, 2, 3), "b": world(2, 3, 4), "c": world(3, 8, 9), "d": {}, "e": {}, "f": world(3, 2, 1)}
    assert seeds_of(starts) == {"a": "a", "b": "a", "c": "c", "d": "d", "e": "e", "f": "a"}


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.text(max_size=3), st.integers(1, 50), min_size=1), st.floats(0.01, 0.99), st.integers(0, 9))
def test_a_split_has_both_sides_whenever_it_can(counts, share, seed):
    apart = held_out(counts, share, seed)
    assert (apart < set(counts), bool(apart)) == (True, len(counts) > 1)
