"""A task, as its builder is shown it."""

from ..benchmark_data.task import SHOWN_TO_BUILDER
from .attempt import Attempt
from .reply import Reply
from .showing import open_pictures

_MOST_PICTURES = 10


def describe_task(attempt: Attempt) -> Reply:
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
    return Reply("\n".join(lines), list(shown.values()))
