from pathlib import Path

import click

from ...benchmark_data.datasets import load_tasks, select_tasks
from ...benchmark_data.resources import prepare_inputs
from ..console import json_option, print_json, say


@click.command("prepare")
@click.option("--dataset", type=click.Path(path_type=Path), help="A dataset or a task. Default: the starter tasks.")
@click.option("--task-id", required=True, metavar="ID", help="The task to prepare.")
@click.option("--output", required=True, type=click.Path(path_type=Path), help="A new folder.")
@json_option
def command(dataset: Path | None, task_id: str, output: Path, as_json: bool) -> None:
    """Copy a task's brief and inputs for a builder, without its rubric."""
    [task] = select_tasks(load_tasks(dataset), [task_id])
    prepared = prepare_inputs(task, output)
    if as_json:
        print_json(prepared)
        return
    say(f"Prepared {task.task_id} in {output}:")
    for name in ("query.txt", "input.json", *prepared["input_files"]):
        say(f"  {name}")
