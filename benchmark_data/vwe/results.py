"""A case's result folder, in upstream's layout."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from ...common.errors import InputError, SubmissionError
from ...common.files import fingerprint, write_json, write_text
from ...common.reading import read_json
from ..library.library import Library
from ..names import fold
from ..resources import copy_resources
from ..task import Task
from ..tree import Node, open_tree
from . import cases, transcripts
from .cameras import VIEWS
from .maps import Entry, Map, checked_map, without_header
from .transcripts import Transcript
from .world import World

FINAL_MAP, FINAL_IMAGES, INITIAL_IMAGES = "final_map.json", "final_image", "init_image"
_OUR_NOTE = "worldwright.json"


def image_name(number: int) -> str:
    """The bytes are a PNG's, as upstream's are."""
    return f"debug_cmd_data_result_{number}.jpg"


def keep_images(pictures: Sequence[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, picture in enumerate(pictures):
        shutil.copyfile(picture, folder / image_name(number))


def write_result(folder: Path, task: Task, world: World, library: Library, *, with_key: bool) -> None:
    """Beside whatever turns, pictures and trajectory the folder has been given."""
    write_json(folder / cases.QUERY, task.rubric if with_key else cases.without_answer_key(task.rubric))
    write_json(folder / FINAL_MAP, world.map)
    copy_resources((each for each in task.resources if each.role == "attachment"), folder)
    if world.scatters:
        write_json(folder / cases.SCATTERS, world.scatters)
    if world.is_construction:
        assets = {name: library.get(each["typeId"]) for name, each in world.full_palette(library).items()}
        used = {
            name: {"typeId": a.type_id, "native_bbox_m": a.half_size, "category": a.category}
            for name, a in assets.items()
            if a
        }
        write_json(folder / "final_component_info.json", used)
    if not (folder / transcripts.FILE).is_file():
        write_transcript(folder, task, Transcript())
    write_json(folder / _OUR_NOTE, {"format_version": 1, "exact": world.is_exact})
    write_text(folder / "app.log", "Written by Worldwright.\n")


def write_transcript(folder: Path, task: Task, transcript: Transcript) -> None:
    setting = "generate" if cases.route_of(task.rubric) == "generate" else "refine"
    write_json(folder / transcripts.FILE, transcript.to_json(setting))


def anchor_images(folder: Path, home: Path) -> None:
    """Upstream's packer opens a trajectory's pictures by the paths that it states, from wherever it runs."""
    stored = read_json(folder / transcripts.FILE)
    for message in stored["conversations"]:
        if "images" in message:
            message["images"] = [str(home.absolute() / each) for each in message["images"]]
    write_json(folder / transcripts.FILE, stored)


def find_result(folder: Path, task_id: str) -> Path:
    """Or else where it should have been."""
    if fold(folder.resolve().name) == fold(task_id) and (folder / cases.QUERY).is_file():
        return folder
    if (exact := folder / task_id).is_dir():
        return exact
    names = [fold(task_id) + suffix for suffix in ("", ".zip", ".json")]
    found = next((each for each in sorted(folder.iterdir()) if fold(each.name) in names), None)
    return found or next((each for each in sorted(folder.glob(f"*/{task_id}")) if each.is_dir()), exact)


def is_result(path: Path) -> bool:
    if path.is_file() and fold(path.suffix) == ".json":
        return fold(path.name) == FINAL_MAP
    return (_holder(open_tree(path)) / FINAL_MAP).is_file()


@dataclass(frozen=True)
class Result:
    map: Map
    transcript: Transcript
    stored_transcript: dict[str, object]
    scatters: dict[str, list[Entry]]
    images: Sequence[Node]
    """The builder's own five views, or none."""
    is_exact: bool = False
    """Whether its scatters were shown as upstream shows them, as is so for its own results."""
    transcript_fault: str = ""

    @classmethod
    def read(cls, path: Path) -> Self:
        """From a result's folder, a ZIP of one, or a map alone. Whatever is wrong with it is the submission's fault."""
        try:
            if path.is_file() and fold(path.suffix) == ".json":
                if fold(path.name) != FINAL_MAP:
                    return cls(without_header(checked_map(read_json(path), str(path))), Transcript(), {}, {}, [])
                path = path.parent
            if not path.exists():
                raise InputError(f"{path}: the result is missing. It stays among the cases, with a reward of 0.")
            return cls._in(_holder(open_tree(path)))
        except InputError as error:
            raise SubmissionError(str(error)) from None

    @classmethod
    def _in(cls, folder: Node) -> Self:
        if not (final := folder / FINAL_MAP).is_file():
            raise InputError(f"{folder}: has no {FINAL_MAP}, so its run did not end. Its reward is 0.")
        final_map = without_header(checked_map(final.read_json(nan_as_null=True), str(final)))
        cache, note, images = folder / cases.SCATTERS, folder / _OUR_NOTE, cases.pictures_in(folder / FINAL_IMAGES)
        result = cls(final_map, Transcript(), {}, {}, images * (len(images) == len(VIEWS)), is_exact=True)
        with suppress(InputError):  # without these it is only shown differently
            result = replace(result, scatters=cases.checked_scatters(cache.read_json(), str(cache)))
        with suppress(InputError, AttributeError):
            result = replace(result, is_exact=bool(note.read_json().get("exact")))
        if not (trajectory := folder / transcripts.FILE).is_file():
            return result
        try:
            stored = trajectory.read_json(nan_as_null=True)
            return replace(result, transcript=Transcript.from_json(stored, str(trajectory)), stored_transcript=stored)
        except InputError as error:
            return replace(result, transcript_fault=str(error))

    def sha256(self) -> str:
        return fingerprint(
            self.map, self.stored_transcript, self.scatters, self.is_exact, [each.sha256() for each in self.images]
        )

    def world_from(self, start: World) -> World:
        return replace(start, map=self.map, scatters=self.scatters or start.scatters, is_exact=self.is_exact)


def _holder(top: Node) -> Node:
    inner = [each for each in top.children() if each.is_folder() and (each / FINAL_MAP).is_file()]
    return inner[0] if len(inner) == 1 and not (top / FINAL_MAP).is_file() else top
