"""The usual craft: model anything in an empty scene, and hand in the .blend with its renders."""

from pathlib import Path

from ..benchmark_data.task import SHOWN_TO_BUILDER, Task
from ..bridge.blender import Blender
from ..bridge.motion import Asked
from ..common.files import remove
from .attempt import Attempt
from .call import Call
from .craft import Receipt
from .reply import Reply
from .result_text import describe_submission
from .showing import open_pictures
from .submitting import submit_attempt, write_submission

_MOST_PICTURES = 10


class Modelling:
    is_judged_as_it_stands, views_from = True, ""

    def asked(self, task: Task) -> Asked:
        return Asked()

    def furnish(self, call: Call, attempt: Attempt) -> None:
        """It stays empty."""

    def describe(self, call: Call, attempt: Attempt) -> Reply:
        shown = open_pictures(attempt.references[:_MOST_PICTURES])
        lines = [attempt.task.brief.strip(), ""]
        for role in SHOWN_TO_BUILDER:
            lines += [f"{role.replace('_', ' ').capitalize()}: {path}" for path in attempt.inputs(role)]
        if shown:
            names = ", ".join(path.name for path in shown)
            lines.append(f"Shown below, {len(shown)} of {len(attempt.references)}: {names}.")
        elif attempt.task.modality != "text":
            lines.append("None of its reference pictures is here, so go by the words.")
        lines += attempt.notes
        lines.append(f"Files to deliver go in {attempt.folder.outputs}. render and export_scene write there.")
        if not call.workshop.has_window or call.attempt is None:
            lines.append("The new scene is empty and uses Cycles, so there is nothing to clear or reset.")
        return Reply("\n".join(lines), list(shown.values()))

    def pack(self, call: Call, attempt: Attempt, worker: Blender, archive: Path) -> list[str]:
        return write_submission(call, attempt, worker, archive)

    def submit(self, call: Call, attempt: Attempt, worker: Blender, archive: Path) -> Receipt:
        submitted = submit_attempt(call, attempt, worker, archive)
        is_bare = not any(output.is_result for output in submitted.inspection.outputs)
        advice = ["It holds no render. If the brief asks for one, press Render and export again."] * is_bare
        return Receipt(describe_submission(submitted), [*submitted.warnings, *advice])

    def publish(self, attempt: Attempt, target: Path) -> None:
        attempt.folder.archive.replace(target.with_name(f"{target.name}.zip"))
        remove(attempt.folder.submission)
