from pathlib import Path

import click

from ... import api
from ..console import json_option, print_json, progress_bar
from ..options import PATH
from ..results import print_report_path


@click.command("report")
@click.argument("run", type=PATH)
@json_option
def command(run: Path, as_json: bool) -> None:
    """Write a run's report.html again, from its stored files alone.

    RUN is an --output of `evaluate`. It may have been interrupted, or moved.
    """
    with progress_bar() as on_progress:
        written = api.report(run, on_progress=on_progress)
    if as_json:
        print_json(written)
    else:
        print_report_path(Path(written["report"]))
