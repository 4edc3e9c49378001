"""Copying a task's files out of its dataset, checked against what the dataset states."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from ..common.errors import InputError
from ..common.files import staged, write_json, write_text
from .names import fold
from .task import SHOWN_TO_BUILDER, Resource, Task
from .zips import LFS_POINTER

_CHUNK_BYTES = 1024**2
_QUERY_FILE = "query.txt"
_INPUT_FILE = "input.json"


def check_resource(resource: Resource, copy: IO[bytes] | None = None) -> str:
    """Read it through, writing it to `copy` if given, and return its SHA-256."""
    digest, size, is_pointer = hashlib.sha256(), 0, False
    with resource.open() as file:
        while chunk := file.read(_CHUNK_BYTES):
            is_pointer |= size == 0 and chunk.startswith(LFS_POINTER)
            size += len(chunk)
            digest.update(chunk)
            if copy:
                copy.write(chunk)
    way_out = "Download the dataset again, or correct the task's record."
    if is_pointer:
        raise InputError(f"{resource.path}: this is a Git LFS pointer. Run `git lfs pull` in the dataset.")
    if resource.size not in (None, size):
        raise InputError(f"{resource.path}: has {size:,} bytes, but its task states {resource.size:,}. {way_out}")
    if resource.sha256 not in (None, digest.hexdigest()):
        raise InputError(f"{resource.path}: its SHA-256 checksum is not the one that its task states. {way_out}")
    return digest.hexdigest()


def copy_resources(resources: Iterable[Resource], folder: Path) -> dict[str, str]:
    """Write each at its path below `folder`, and return the SHA-256 of each path."""
    hashes = {}
    for resource in resources:
        with staged(folder / resource.path) as draft, draft.open("wb") as copy:
            hashes[resource.path] = check_resource(resource, copy)
    return hashes


def prepare_inputs(task: Task, output: Path) -> dict[str, Any]:
    """Make a new folder of what a builder may see: never the rubric or a withheld file."""
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise InputError(f"{output}: already exists. Name a new folder.")
    shown = [resource for role in SHOWN_TO_BUILDER for resource in task.resources if resource.role == role]
    for resource in shown:
        if fold(resource.path) in (_QUERY_FILE, _INPUT_FILE):
            raise InputError(f"Task {task.task_id}: the name {resource.path} is taken. Move that file to attachments/.")
    with staged(output.resolve()) as draft:
        files = list(copy_resources(shown, draft))
        write_text(draft / _QUERY_FILE, task.brief)
        write_json(draft / _INPUT_FILE, {"task_id": task.task_id, "query_file": _QUERY_FILE, "files": files})
    return {"task_id": task.task_id, "output": str(output.resolve()), "input_files": files}
