"""An example result for each starter case, made with the editing tools."""

from pathlib import Path
from typing import Any

from ...common.files import remove
from ..library.opening import open_library
from ..task import Task
from ..vwe.cases import starting_world
from ..vwe.editing import Editor
from ..vwe.maps import entries_of
from ..vwe.results import write_result, write_transcript
from ..vwe.transcripts import Observation, Transcript, Turn

_PINES = [(-8, -5), (-9.5, 0.5), (-8, 6), (7.5, -6.5), (-3.5, -9), (2.5, -9.3)]
_EXAMPLES: dict[str, list[tuple[str, str, dict[str, Any]]]] = {
    "village_edit": [
        ("delete", "crate", {"pos": [22.3, 14, 0]}),
        ("move", "bench", {"pos": [16.8, 26, 0]}),
        ("add", "birch tree", {"pos": [24.5, 23.5, 0]}),
    ],
    "farm_edit": [("move", "cart", {"rotate": [0, 0, 120]}), ("delete", "tree stump", {"pos": [15.6, 26.5, 0]})],
    "oasis_refine": [("add", "market stall", {"pos": [19, 28.8, 0]}), ("add", "cart", {"pos": [25.6, 27.6, 0]})],
    "hamlet_build": [
        ("add", "grass ground", {"pos": [0, 0, 0], "Extend": [12.5, 12.5, 0.4]}),
        ("add", "campfire", {"pos": [0, 0, 0]}),
        ("add", "pond", {"pos": [7, 2, 0]}),
        *(
            ("add", "log cabin", {"pos": [x, y, 0], "rotate": [0, 0, yaw]})
            for x, y, yaw in ((-4.5, 0.5, -70), (1, -4.6, 10))
        ),
        *(("add", "pine tree", {"pos": [x, y, 0]}) for x, y in _PINES),
    ],
}


def write_example(task: Task, folder: Path) -> None:
    world, library, calls = starting_world(task), open_library(None), []
    for verb, name, fields in _EXAMPLES[task.task_id]:
        namesakes = [each for each in entries_of(world.map) if each["name"] == name]
        item = (
            next(each for each in namesakes if each["pos"] == fields["pos"])
            if verb == "delete"
            else {"name": name, **fields}
        )
        arguments = (
            {"corrections": [{"original_data": namesakes[0], "modified_data": item}]}
            if verb == "move"
            else {"modified_data": [item]}
        )
        calls.append({"name": (tool := "rotation_and_translation" if verb == "move" else verb), "arguments": arguments})
        world, _ = Editor(world, library).edit(tool, arguments)
    remove(folder)
    write_transcript(folder, task, Transcript("", [Observation(task.brief), Turn("", "", calls)]))
    write_result(folder, task, world, library, with_key=True)
