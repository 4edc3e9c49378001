"""Made-up tasks in each of BlenderWorld's layouts, as tables of files."""

import base64
import hashlib
import json

from .archives import wrapped

PHOTO = b"\x89PNG a photo of a stool"
TURNED_PHOTO = b"\x89PNG the same photo, turned upright"
CLIP = b"a clip of a swinging door"
SIZES = b"seat height 450 mm\n"
SECRET = b"what the builder must not see\n"

# For each task: its modality, its brief and its files by list.
TASKS = {
    "bw_0002": ("text", "做一个红色的木箱。\nKeep it plain.\u2028Thanks.", {}),
    "bw_0001": (
        "image",
        "Model the stool in the photo.",
        {
            "reference_images": {"references/tabouret é.png": PHOTO},
            "attachments": {"attachments/sizes.txt": SIZES},
            "supplemental_attachments": {"supplemental/notes.txt": SECRET},
            "rubric_reference_images": {"supplemental/upright.png": TURNED_PHOTO},
        },
    ),
    "bw_0003": ("video", "Animate the door as in the clip.", {"reference_videos": {"references/door.mp4": CLIP}}),
}
_LISTS = ("reference_images", "reference_videos", "attachments", "supplemental_attachments", "rubric_reference_images")
_SHOWN = _LISTS[:3]


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def as_json(value):
    return json.dumps(value, ensure_ascii=False).encode()


def edit_json(path, change):
    value = json.loads(path.read_bytes())
    change(value)
    path.write_bytes(as_json(value))


def task_files(task_id, spec=None, criteria=2):
    """One task's folder, as it lies in a bundle."""
    modality, brief, lists = spec or TASKS[task_id]
    record = {
        "task_id": task_id,
        "modality": modality,
        "query": brief,
        "query_file": f"tasks/{task_id}/query.txt",
        "rubric_file": f"tasks/{task_id}/rubric.json",
        "rubric_count": criteria,
        "metadata": {"language": "mixed"},
    } | {key: [_resource(task_id, *file) for file in lists.get(key, {}).items()] for key in _LISTS}
    rubric = {"task_id": task_id, "prompt": brief, "attachments": [], "rubrics": list(map(_criterion, range(criteria)))}
    media = {name: content for files in lists.values() for name, content in files.items()}
    return {"task.json": as_json(record), "rubric.json": as_json(rubric), "query.txt": brief.encode()} | media


def bundle_files(folders=None, *, checksums=True):
    folders = folders or {task_id: task_files(task_id) for task_id in TASKS}
    files = {
        "dataset.jsonl": b"".join(folder["task.json"] + b"\n" for folder in folders.values()),
        "rubrics.json": as_json({"results": [json.loads(folder["rubric.json"]) for folder in folders.values()]}),
    }
    for task_id, folder in folders.items():
        files |= wrapped(folder, f"tasks/{task_id}")
    if not checksums:
        return files
    return _with_sums(files | {"manifest.json": as_json({"files": [{"path": name} for name in files]})})


def harbor_task_files(task_id):
    lists = TASKS[task_id][2]
    inputs = {name: content for key in _SHOWN for name, content in lists.get(key, {}).items()}
    files = {
        "task.toml": f'[metadata]\ntask_id = "{task_id}"\ncategory = "Furniture"\n'.encode(),
        "environment/inputs/reference_images.base64.json": _encoded(lists.get("reference_images", {})),
    }
    if withheld := lists.get("rubric_reference_images"):
        files["tests/rubric_reference_images.base64.json"] = _encoded(withheld)
    bundle = bundle_files({task_id: task_files(task_id)}, checksums=False)
    return files | wrapped(inputs, "environment/inputs") | wrapped(bundle, "tests/dataset")


def harbor_files(*, checksums=True):
    rows = "".join(f"{task_id},Not this one,Seats of {task_id}\n" for task_id in TASKS)
    files = {"dataset.toml": b"[dataset]\n", "taxonomy.csv": f"task_id,category,subcategory\n{rows}".encode()}
    for task_id in TASKS:
        files |= wrapped(harbor_task_files(task_id), task_id)
    return _with_sums(files) if checksums else files


def _resource(task_id, name, content):
    path = f"tasks/{task_id}/{name}"
    return {"path": path, "task_relative_path": name, "bytes": len(content), "sha256": sha256(content)}


def _criterion(index):
    return {
        "id": f"R{index + 1:02}",
        "criterion": f"Part {index + 1} is there.",
        "importance_weight": 3 - index % 3,
        "score_values": [0, 1],
        "evidence_type": "render",
        "reviewer_note": "kept",
    }


def _encoded(images):
    rows = [
        {
            "path": name,
            "bytes": len(content),
            "sha256": sha256(content),
            "data_uri": f"data:image/png;base64,{base64.b64encode(content).decode()}",
        }
        for name, content in images.items()
    ]
    return as_json({"images": rows})


def _with_sums(files):
    return files | {"SHA256SUMS": "".join(f"{sha256(data)}  {name}\n" for name, data in files.items()).encode()}
