import json
import shutil
import time
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.archives import read_files, wrapped, write_files, write_zip
from support.cli import worldwright, worldwright_json
from support.datasets import (
    CLIP,
    PHOTO,
    SECRET,
    SIZES,
    TASKS,
    TURNED_PHOTO,
    as_json,
    bundle_files,
    edit_json,
    harbor_files,
    harbor_task_files,
    sha256,
    task_files,
)
from worldwright.benchmark_data.datasets import index_hashes, load_tasks, select_tasks, verify_dataset
from worldwright.common.errors import InputError

STOOL_FILES = {
    ("attachment", "attachments/sizes.txt"): SIZES,
    ("reference_image", "references/tabouret é.png"): PHOTO,
    ("supplement", "supplemental/notes.txt"): SECRET,
    ("judge_reference_image", "supplemental/upright.png"): TURNED_PHOTO,
}
LOOSE = {name: data for task_id in TASKS for name, data in wrapped(task_files(task_id), task_id).items()}


def contents(task):
    found = {}
    for resource in task.resources:
        with resource.open() as file:
            found[resource.role, resource.path] = file.read()
    return found


def ids(dataset):
    return [task.task_id for task in load_tasks(dataset)]


def as_zip(folder, files):
    return write_zip(folder / "set.zip", files)


def as_wrapped_zip(folder, files):
    return as_zip(folder, wrapped(files, "Blender World") | {"__MACOSX/Blender World/._dataset.jsonl": b"\0\5"})


def as_download_folder(folder, files):
    as_wrapped_zip(folder, files)
    return write_files(folder, {"README.md": b"About", ".gitattributes": b""})


def as_unpacked_beside_its_zip(folder, files):
    as_zip(folder, files)
    return write_files(folder, wrapped(files, "set/set"))


def as_hub_cache(folder, files):
    write_files(folder, {f"blobs/{sha256(data)}": data for data in files.values()} | {"refs/main": b"abc123"})
    for name, data in files.items():
        link = folder / "snapshots/abc123" / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to("../" * (name.count("/") + 2) + f"blobs/{sha256(data)}")
    return folder / "snapshots/abc123"


def as_copied_through_a_mac(folder, files):
    return write_files(folder, {unicodedata.normalize("NFD", name).upper(): data for name, data in files.items()})


@pytest.mark.parametrize("files", [bundle_files(), harbor_files(), LOOSE], ids=["bundle", "harbor", "task folders"])
@pytest.mark.parametrize(
    "store",
    [
        write_files,
        as_zip,
        as_wrapped_zip,
        as_download_folder,
        as_unpacked_beside_its_zip,
        as_hub_cache,
        as_copied_through_a_mac,
    ],
)
def test_every_layout_gives_the_same_tasks(tmp_path, files, store):
    dataset = store(tmp_path, files)
    stool, crate, door = sorted(load_tasks(dataset), key=lambda task: task.task_id)
    assert [task.modality for task in (stool, crate, door)] == ["image", "text", "video"]
    assert crate.brief == "做一个红色的木箱。\nKeep it plain.\u2028Thanks."
    assert [(item.id, item.text, item.weight) for item in crate.criteria] == [
        ("R01", "Part 1 is there.", 3),
        ("R02", "Part 2 is there.", 2),
    ]
    assert (crate.record["metadata"], crate.criteria[0].record["reviewer_note"]) == ({"language": "mixed"}, "kept")
    assert contents(stool) == STOOL_FILES
    assert contents(door) == {("reference_video", "references/door.mp4"): CLIP}
    report = verify_dataset(dataset)
    assert (report["resources"], report["warnings"]) == (5, [])


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (bundle_files(), "tasks/bw_0001"),
        (bundle_files(), "tasks/bw_0001/task.json"),
        (harbor_files(), "bw_0001"),
        (harbor_files(), "bw_0001/task.toml"),
        (harbor_files(), "bw_0001/tests/dataset"),
        (wrapped(task_files("bw_0001"), "renamed"), "renamed"),
    ],
)
def test_one_task(tmp_path, files, named):
    [task] = load_tasks(write_files(tmp_path, files) / named)
    assert (task.task_id, contents(task)) == ("bw_0001", STOOL_FILES)


def test_a_task_written_by_hand_may_leave_out_what_is_implied(tmp_path):
    criteria = [
        {"id": 1, "criterion": "Red.", "checks": [{"anything": True}]},
        {"id": "b", "criterion": "Round.", "importance_weight": 0},
        {"id": "c", "criterion": "Small.", "importance_weight": "3"},
        {"id": "d", "criterion": "Matte.", "importance_weight": None},
    ]
    files = {
        "task.json": json.dumps({"reference_images": ["photos\\ball.png"], "attachments": None}).encode("utf-16"),
        "rubric.json": b"\xef\xbb\xbf" + as_json({"rubrics": criteria}),
        "query.txt": b"A ball.\r\nRed.",
        "photos/ball.png": PHOTO,
    }
    [task] = load_tasks(write_files(tmp_path / "球", files))
    assert (task.task_id, task.modality, task.brief) == ("球", "image", "A ball.\nRed.")
    assert [(item.id, item.weight) for item in task.criteria] == [("1", 1), ("b", 1), ("c", 3), ("d", 1)]
    assert task.criteria[0].record == criteria[0]
    assert contents(task) == {("reference_image", "photos/ball.png"): PHOTO}


def test_a_bundle_keeps_its_order_and_drops_the_tasks_whose_folders_are_gone(tmp_path):
    write_files(tmp_path, bundle_files())
    assert ids(tmp_path) == ["bw_0002", "bw_0001", "bw_0003"]
    shutil.rmtree(tmp_path / "tasks/bw_0001")
    assert ids(tmp_path / "dataset.jsonl") == ["bw_0002", "bw_0003"]
    shutil.rmtree(tmp_path / "tasks")
    assert ids(tmp_path) == ["bw_0002", "bw_0001", "bw_0003"]


def test_a_subset_may_be_links_to_task_folders(tmp_path):
    write_files(tmp_path / "all", bundle_files())
    (tmp_path / "some").mkdir()
    (tmp_path / "some/bw_0001").symlink_to(tmp_path / "all/tasks/bw_0001")
    assert list(map(contents, load_tasks(tmp_path / "some"))) == [STOOL_FILES]


def test_checks_may_be_added_to_either_copy_of_a_rubric_but_the_copies_may_not_disagree(tmp_path):
    own = write_files(tmp_path, bundle_files()) / "tasks/bw_0002/rubric.json"
    edit_json(own, lambda rubric: rubric["rubrics"][0].update(checks=["own"]))
    edit_json(tmp_path / "rubrics.json", lambda index: index["results"][0]["rubrics"][1].update(checks=["index"]))
    assert [item.record["checks"] for item in load_tasks(tmp_path)[0].criteria] == [["own"], ["index"]]
    edit_json(own, lambda rubric: rubric["rubrics"][0].update(importance_weight=1))
    with pytest.raises(InputError, match=r"the importance_weight of R01 differs from that in .*rubrics\.json"):
        load_tasks(tmp_path)
    edit_json(own, lambda rubric: rubric["rubrics"].pop())
    with pytest.raises(InputError, match="lists other criteria"):
        load_tasks(tmp_path)


def test_harbor_images_come_from_base64_when_the_plain_files_are_absent(tmp_path):
    files = {name: data for name, data in harbor_task_files("bw_0001").items() if not name.endswith(".png")}
    assert list(map(contents, load_tasks(write_files(tmp_path, files)))) == [STOOL_FILES]


@pytest.mark.parametrize(
    "tables",
    [
        {"taxonomy.csv": b"\xef\xbb\xbfsep=;\r\nTask ID;category;subcategory\r\nbw_0001;Other;Stools\r\n\r\n"},
        {"taxonomy.json": as_json({"tasks": [{"task_id": "bw_0001", "subcategory": "Stools"}]})},
        {"taxonomy.json": as_json({"bw_0001": {"subcategory": "Stools"}})},
    ],
)
def test_harbor_taxonomy_fills_what_the_record_lacks(tmp_path, tables):
    record = load_tasks(write_files(tmp_path, harbor_files() | tables))[0].record
    assert (record["category"], record["subcategory"]) == ("Furniture", "Stools")


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("task.json", {"task_id": "../up"}, "cannot be used as a file name"),
        ("task.json", {"task_id": "NUL"}, "cannot be used as a file name"),
        ("task.json", {"task_id": "bw_0009", "rubric_file": ""}, "is the rubric of bw_0001, not of bw_0009"),
        ("task.json", {"modality": "audio"}, "modality: Input should be 'text', 'image' or 'video'"),
        ("task.json", {"attachments": ["../other.txt"]}, "leaves its folder"),
        ("task.json", {"attachments": ["C:\\other.txt"]}, "is absolute"),
        ("task.json", {"attachments": [{"path": "a", "task_relative_path": "/b"}]}, "is absolute"),
        ("task.json", {"attachments": [{"path": "a", "sha256": "abc"}]}, "64 hexadecimal digits"),
        ("task.json", {"rubric_file": "gone.json"}, r"gone\.json: the file is missing"),
        ("rubric.json", {"rubrics": []}, "at least one criterion"),
        ("rubric.json", {"rubrics": [{"id": "R01", "criterion": "A."}] * 2}, "'R01' appears twice"),
        ("rubric.json", {"rubrics": [{"id": "R01"}]}, r"rubrics\[0\]\.criterion: this key is required"),
        ("rubric.json", {"rubrics": [{"id": "a", "criterion": "A.", "importance_weight": -1}]}, "importance_weight"),
        ("rubric.json", {"rubrics": [{"id": "a", "criterion": "A.", "importanceWeight": 3}]}, "as 'importance_weight'"),
    ],
)
def test_a_bad_record_names_its_file_and_the_cause(tmp_path, file, change, message):
    edit_json(write_files(tmp_path, task_files("bw_0001")) / file, lambda record: record.update(change))
    with pytest.raises(InputError, match=message) as caught:
        load_tasks(tmp_path)
    assert str(tmp_path) in str(caught.value)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": b""}, "holds no tasks"),
        ({"dataset.jsonl": b"\n"}, "lists no tasks"),
        ({"dataset.jsonl": b'{"task_id": "a"}\n{"task_id": '}, "line 2: not valid JSON at column 12"),
        ({"set.zip": b"PK\3\4 and no more"}, r"set\.zip: the ZIP is truncated"),
        (wrapped(bundle_files(), "a") | wrapped(bundle_files(), "b"), "several datasets"),
        (LOOSE | wrapped(task_files("BW_0001", TASKS["bw_0002"]), "copy"), "'BW_0001' appears twice"),
        (harbor_files() | {"bw_0004/task.toml": b""}, "bw_0004/tests/dataset/dataset.jsonl: the file is missing"),
        (harbor_files() | {"bw_0001/task.toml": b"[oops"}, "not valid TOML"),
    ],
)
def test_a_bad_dataset_names_the_cause(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        load_tasks(write_files(tmp_path, files))


def test_a_resource_may_not_link_out_of_the_dataset(tmp_path):
    write_files(tmp_path, wrapped(task_files("bw_0003"), "task") | {"diary.txt": b"private"})
    (clip := tmp_path / "task/references/door.mp4").unlink()
    clip.symlink_to(tmp_path / "diary.txt")
    with pytest.raises(InputError, match="a link that leaves the dataset"):
        load_tasks(tmp_path / "task")


def test_damage_within_a_zip_is_named_when_the_file_is_read(tmp_path):
    archive = write_zip(tmp_path / "task.zip", task_files("bw_0003"), zipfile.ZIP_STORED)
    archive.write_bytes(archive.read_bytes().replace(CLIP, CLIP.upper()))
    [task] = load_tasks(archive)
    with pytest.raises(InputError, match=r"door\.mp4: damaged"):
        contents(task)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["path", "id", "criterion"]), inner),
    max_leaves=5,
)


@given(file=st.sampled_from(["task.json", "rubric.json"]), data=st.data())
def test_any_value_in_any_field_loads_or_is_refused(tmp_path_factory, file, data):
    folder = write_files(tmp_path_factory.mktemp("task"), task_files("bw_0001"))
    edit_json(folder / file, lambda it: it.update({data.draw(st.sampled_from(list(it))): data.draw(json_values)}))
    try:
        assert verify_dataset(folder)["tasks"] == 1
    except InputError as error:
        assert str(folder) in str(error)  # noqa: PT017


def test_selecting_keeps_the_order_and_suggests_an_id(tmp_path):
    tasks = load_tasks(write_files(tmp_path, bundle_files()))
    assert select_tasks(tasks, []) == tasks
    assert select_tasks(tasks, ["bw_0003", "BW_0002", "bw_0003"]) == [tasks[0], tasks[2]]
    with pytest.raises(InputError, match=r"no task 'bw0003'\. Did you mean 'bw_0003'"):
        select_tasks(tasks, ["bw0003"])


def test_index_hashes(tmp_path):
    files = bundle_files()
    expected = {"dataset_sha256": sha256(files["dataset.jsonl"]), "rubrics_sha256": sha256(files["rubrics.json"])}
    assert index_hashes(as_wrapped_zip(tmp_path, files)) == expected
    assert index_hashes(None) == {"dataset_sha256": None, "rubrics_sha256": None}


def test_a_set_of_the_official_size_loads_quickly_and_is_called_complete(tmp_path):
    modalities = ["text"] * 78 + ["image"] * 130 + ["video"] * 15
    folders = {
        f"bw_{n:04}": task_files(f"bw_{n:04}", (modality, "A brief.", {}), criteria=12 if n <= 198 else 11)
        for n, modality in enumerate(modalities, 1)
    }
    dataset = as_zip(tmp_path, bundle_files(folders))
    start = time.process_time()
    assert len(load_tasks(dataset)) == 223
    assert time.process_time() - start < 2
    report = verify_dataset(dataset)
    assert (report["criteria"], report["complete"]) == (2651, True)


def test_the_tasks_command(tmp_path):
    before = read_files(write_files(tmp_path, bundle_files()))
    assert worldwright_json("list", tmp_path, "--modality", "Video") == [
        {"task_id": "bw_0003", "benchmark": "blenderworld", "modality": "video", "rubric_count": 2}
    ]
    assert "做一个红色的木箱。 Keep it plain." in worldwright("tasks", tmp_path).stdout
    assert "no such folder or file" in worldwright("tasks", tmp_path / "gone", status=2).stderr
    assert read_files(tmp_path) == before


def test_the_starter_tasks_are_sound():
    assert verify_dataset(None)["tasks"] == sum(task.benchmark == "blenderworld" for task in load_tasks(None)) > 0


def test_the_real_tasks(samples):
    tasks = load_tasks(samples / "blenderworld/dataset")
    assert [(task.task_id, task.modality, len(task.criteria)) for task in tasks] == [
        ("bw_0006", "image", 11),
        ("bw_0103", "text", 8),
        ("bw_0107", "text", 9),
        ("bw_0218", "video", 19),
    ]
    assert {item.weight for item in tasks[3].criteria} == {1, 2, 3}
    assert verify_dataset(samples / "blenderworld/dataset")["criteria"] == 47
