from pathlib import Path

import click

from ... import api
from ..comparison import print_comparison
from ..console import json_option, print_json, progress_bar
from ..options import PATH
from ..results import print_report_path


@click.command("report")
@click.argument("runs", metavar="RUN...", type=PATH, nargs=-1, required=True)
@click.option("--output", type=PATH, metavar="DIR", help="Where to write a comparison. Default: runs/comparison.")
@click.option("--include-practice", is_flag=True, help="Compare practice and self-judged results too.")
@json_option
def command(runs: tuple[Path, ...], output: Path | None, include_practice: bool, as_json: bool) -> None:
    """Write a run's report.html again, or compare runs, from stored files alone.

    One RUN is an --output of `evaluate`. It may have been interrupted, or moved.

    With several, or with --output or --include-practice, it writes a leaderboard and how far the judges agree. A RUN
    may then also be a run of the official evaluator, a verdict file or a folder of them.
    """
    is_comparison = len(runs) > 1 or output is not None or include_practice
    with progress_bar() as on_progress:
        if is_comparison:
            written = api.compare(runs, output, include_practice=include_practice, on_progress=on_progress)
        else:
            written = api.report(runs[0], on_progress=on_progress)
    if as_json:
        print_json(written)
        return
    if is_comparison:
        print_comparison(written)
    print_report_path(Path(written["report"]))
