from pathlib import Path

import click

from ... import api
from ..console import json_option, print_json, progress_bar, say
from ..options import PATH, blender_option
from ..results import exit_status, print_criteria, print_summary


@click.command("demo")
@click.option("--output", type=PATH, default="runs/demo", show_default=True, help="The run folder to write.")
@click.option("--task-id", default="desk_lamp", show_default=True, metavar="ID", help="Which starter task.")
@blender_option
@json_option
def command(output: Path, task_id: str, blender_bin: str | None, as_json: bool) -> int:
    """Build a starter task from its example script, render it and score it."""
    if not as_json:
        say("Scoring an example: a script that was written for this task, not an agent's work.")
    with progress_bar() as on_progress:
        summary = api.demo(output, task_id=task_id, blender_bin=blender_bin, on_progress=on_progress)
    if as_json:
        print_json(summary)
    else:
        [result] = summary["results"]
        say(result["error"] or f"Task: {result['task_id']}", "bold")
        print_criteria(result)
        print_summary(summary, output)
    return exit_status(summary)
