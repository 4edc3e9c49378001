from pathlib import Path

import click

from ...benchmark_data.submission import pack_submission
from ..console import json_option, print_json, print_table, say, warn


@click.command("pack-submission")
@click.option("--source", required=True, type=click.Path(path_type=Path), help="A folder, a ZIP or a .blend.")
@click.option("--task-id", required=True, metavar="ID", help="The task that it answers.")
@click.option("--output", required=True, type=click.Path(path_type=Path), help="A new file, named <task id>.zip.")
@json_option
def command(source: Path, task_id: str, output: Path, as_json: bool) -> None:
    """Write a submission ZIP that the official evaluator accepts."""
    packed = pack_submission(source, task_id, output)
    if as_json:
        print_json(packed)
        return
    for warning in packed["warnings"]:
        warn(warning)
    say(f"Packed {task_id} as {output}.", "green")
    print_table(None, [("Files", packed["files"]), ("SHA-256", packed["sha256"])])
