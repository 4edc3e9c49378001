"""Building a starter task's example script into a submission."""

from pathlib import Path

from ..benchmark_data.datasets import STARTER_FOLDER
from ..benchmark_data.kit.examples import write_example
from ..benchmark_data.submission_layout import PROJECT
from ..benchmark_data.task import Task
from ..bridge.blender import Blender
from ..bridge.requests import OpenFile, RenderFinal, RunCode, SaveCopy
from ..common.progress import OnProgress, Progress, ignore_progress
from ..common.reading import read_text

BUILDER = "example script"
"""How results are labelled: an example was written with the rubric in hand, and is no agent's work."""


def build_example(task: Task, folder: Path, blender: Blender, on_progress: OnProgress = ignore_progress) -> Path:
    """Returns the submission, a folder within `folder`."""
    script, submission = STARTER_FOLDER / task.task_id / "example.py", (folder / task.task_id).absolute()
    on_progress(Progress(f"Building the example for {task.task_id}"))
    if not script.is_file():
        write_example(task, submission)
        return submission
    blender.ask(OpenFile())
    blender.ask(RunCode(read_text(script), script.name))
    blender.ask(SaveCopy(str(submission / PROJECT)))
    blender.ask(RenderFinal(str(submission / "outputs")), on_progress)
    return submission
