from pathlib import Path

import click

from ...benchmark_data.datasets import describe_task, load_tasks
from ..console import json_option, print_json, print_table, say

_BRIEF_CHARACTERS = 60


@click.command("tasks")
@click.argument("dataset", required=False, type=click.Path(path_type=Path))
@click.option("--dataset", "named", type=click.Path(path_type=Path), help="DATASET, as the other commands take it.")
@click.option(
    "--modality",
    type=click.Choice(["text", "image", "video"], case_sensitive=False),
    help="List only the tasks with this kind of input.",
)
@json_option
def command(dataset: Path | None, named: Path | None, modality: str | None, as_json: bool) -> None:
    """List the tasks of a dataset, or the starter tasks.

    DATASET is a downloaded dataset (its folder or its ZIP), a task folder, or a folder of those.
    """
    tasks = [task for task in load_tasks(dataset or named) if modality in (None, task.modality)]
    if as_json:
        print_json([describe_task(task) for task in tasks])
        return
    if tasks:
        rows = ((task.task_id, task.modality, len(task.criteria), _opening(task.brief)) for task in tasks)
        print_table(("Task", "Input", "Criteria", "Brief"), rows)
    say(f"Tasks: {len(tasks)}. Criteria: {sum(len(task.criteria) for task in tasks):,}.", "dim")


def _opening(brief: str) -> str:
    line = " ".join(brief.split())
    return line if len(line) <= _BRIEF_CHARACTERS else f"{line[: _BRIEF_CHARACTERS - 1].rstrip()}…"
