import shlex
from pathlib import Path
from typing import Any

import click

from ... import api
from ...judge.profiles import DEFAULT_PROFILE
from ..console import json_option, print_json, progress_bar, say
from ..options import PATH, assets_option, picture_options


@click.command("export-harbor")
@click.option("--dataset", type=PATH, help="A dataset or a task folder. Default: the starter tasks.")
@click.option("--output", type=PATH, required=True, help="A new folder.")
@click.option("--task-id", "task_ids", multiple=True, metavar="ID", help="Only this task. May be repeated.")
@assets_option
@click.option("--gpus", type=click.IntRange(0, 64), default=0, metavar="N", help="For each container.")
@picture_options(DEFAULT_PROFILE)
@json_option
def command(output: Path, as_json: bool, **options: Any) -> None:
    """Write tasks for Harbor, with our judge as their verifier. The render flags are the verifier's."""
    with progress_bar() as on_progress:
        report = api.export_harbor(output, on_progress=on_progress, **options)
    if as_json:
        print_json(report)
    else:
        say(f"Tasks written: {len(report['task_ids']):,}. To run them:")
        say(f"harbor run -p {shlex.quote(str(output))} -a worldwright.api:HarborAgent -m anthropic/NAME")
