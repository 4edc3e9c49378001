"""Building a starter task's example into a submission."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..benchmark_data.code4d.starters import Plan, example_plan
from ..benchmark_data.code4d.tasks import ClipSettings, settings_of
from ..benchmark_data.datasets import STARTER_FOLDER
from ..benchmark_data.kit.examples import write_example
from ..benchmark_data.submission_layout import PROJECT
from ..benchmark_data.task import Task
from ..bridge.blender import Blender
from ..bridge.motion import Bake, SetUpClip
from ..bridge.requests import OpenFile, RenderFinal, RunCode, SaveCopy
from ..common.progress import OnProgress, Progress, ignore_progress
from ..common.reading import read_text
from ..mcp_server.examples import recipes
from ..mcp_server.parameters import filled

BUILDER = "example script"
"""How results are labelled: an example was written with the rubric in hand, and is no agent's work."""
Ask = Callable[[Any], Any]


def build_example(task: Task, folder: Path, blender: Blender, on_progress: OnProgress = ignore_progress) -> Path:
    """Returns the submission, a folder within `folder`."""
    submission = (folder / task.task_id).absolute()
    on_progress(Progress(f"Building the example for {task.task_id}"))
    _BUILDERS[task.benchmark](task, submission, lambda request: blender.ask(request, on_progress))
    return submission


def build_clip(plan: Plan, settings: ClipSettings, submission: Path, ask: Ask) -> None:
    """From recipes, baked."""
    ask(OpenFile())
    ask(SetUpClip(**vars(settings)))
    for name, values in plan:
        ask(RunCode(filled(recipes()[name].code, values), f"{name}.py"))
    ask(Bake(str(submission / "caches"), has_fluid_solver=False))
    ask(SaveCopy(str(submission / PROJECT)))


def _model(task: Task, submission: Path, ask: Ask) -> None:
    script = STARTER_FOLDER / task.task_id / "example.py"
    ask(OpenFile())
    ask(RunCode(read_text(script), script.name))
    ask(SaveCopy(str(submission / PROJECT)))
    ask(RenderFinal(str(submission / "outputs")))


_BUILDERS: dict[str, Callable[[Task, Path, Ask], None]] = {
    "blenderworld": _model,
    "vwe": lambda task, submission, _: write_example(task, submission),
    "code4d": lambda task, submission, ask: build_clip(example_plan(task), settings_of(task), submission, ask),
}
