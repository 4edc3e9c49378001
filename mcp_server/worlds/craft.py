"""VWE's craft: place a library's assets, and hand in the map as upstream's result folder."""

import shutil
import tempfile
from pathlib import Path
from zipfile import ZipFile

from ...benchmark_data.library.opening import open_library
from ...benchmark_data.task import Task
from ...benchmark_data.vwe import cases, results
from ...benchmark_data.vwe.maps import entries_of
from ...bridge.blender import Blender
from ...bridge.motion import Asked
from ...common.files import remove, staged, write_json
from ...judge.vwe.staging import Stage
from ..attempt import Attempt
from ..call import Call
from ..craft import Receipt
from ..reply import Reply
from ..showing import open_pictures
from .calls import result_folder
from .scene import read_world, show_world, take_views
from .wording import describe_case


class Placing:
    views_from = "get_world"
    is_judged_as_it_stands = False
    """The map is what counts, and a judge has to see the world from before it too."""

    def asked(self, task: Task) -> Asked:
        return Asked()

    def furnish(self, call: Call, attempt: Attempt) -> None:
        setup = call.workshop.setup
        stage = Stage(cases.starting_world(attempt.task, is_exact=setup.is_exact), open_library(setup.assets))
        attempt.notes += [*stage.world.notes, *stage.world.unplaced(stage.library), *(show_world(call, stage) or ())]

    def describe(self, call: Call, attempt: Attempt) -> Reply:
        stage = read_world(call).stage
        if stage.world.is_construction and not stage.actors:
            return Reply(describe_case(attempt.task, stage.world, attempt.notes, has_views=False))
        folder = result_folder(attempt) / results.INITIAL_IMAGES
        with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch:
            results.keep_images(attempt.inputs("reference_image") or take_views(call, stage, Path(scratch)), folder)
        text = describe_case(attempt.task, stage.world, attempt.notes, has_views=True)
        return Reply(text, list(open_pictures(sorted(folder.iterdir())).values()))

    def pack(self, call: Call, attempt: Attempt, worker: Blender, archive: Path) -> list[str]:
        return pack_world(call, attempt, archive).warnings

    def submit(self, call: Call, attempt: Attempt, worker: Blender, archive: Path) -> Receipt:
        return pack_world(call, attempt, archive)

    def publish(self, attempt: Attempt, target: Path) -> None:
        write_json(attempt.folder.submission / cases.QUERY, attempt.task.rubric)
        results.anchor_images(attempt.folder.submission, target)
        attempt.folder.submission.replace(target)
        remove(attempt.folder.archive)


def pack_world(call: Call, attempt: Attempt, archive: Path, views: Path | None = None) -> Receipt:
    """`views` holds pictures of the world as it is now. In benchmark mode, the answer key stays out."""
    reading, folder, task = read_world(call), attempt.folder.submission, attempt.task
    world, is_practice = reading.stage.world, call.workshop.setup.mode == "practice"
    with staged(folder) as draft:
        if result_folder(attempt).is_dir():
            shutil.copytree(result_folder(attempt), draft)
        if views and views.is_dir():
            shutil.copytree(views, draft / results.FINAL_IMAGES)
        results.write_result(draft, task, world, reading.stage.library, with_key=is_practice)
        with staged(archive) as packed, ZipFile(packed, "x") as zipped:
            for path in sorted(filter(Path.is_file, draft.rglob("*"))):
                zipped.write(path, Path(task.task_id, path.relative_to(draft)))
        remove(folder)
    news = f"Wrote {archive}. Its map has {len(entries_of(world.map))} entries."
    return Receipt("\n".join([news, *reading.warnings]), reading.warnings)
