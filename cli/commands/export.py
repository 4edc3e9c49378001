from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from ... import api
from ..console import json_option, print_json, progress_bar, say, warn
from ..options import PATH, Command, assets_option, blender_option, picture_options, ray_option


@click.group("export")
def command() -> None:
    """Write training data as parquet, split so that no starting world is on both sides."""


def _split_options(function: Command) -> Command:
    output = click.option("--output", type=PATH, required=True, help="A new folder.")
    share = click.option("--val-share", default=0.05, show_default=True, metavar="X", help="Of the rows, to hold out.")
    seed = click.option("--seed", default=42, show_default=True, metavar="N", help="For the split.")
    images = click.option("--images/--no-images", default=True, help="Leave the pictures out for a model without eyes.")
    return output(share(seed(images(function))))


@command.command("sft")
@click.argument("runs", type=PATH, nargs=-1, required=True, metavar="RUN...")
@_split_options
@click.option("--min-score", default=100.0, show_default=True, metavar="N", help="Keep the episodes that reach this.")
@click.option("--include-practice", is_flag=True, help="Keep practice and self-judged results too.")
@json_option
def sft(runs: list[Path], output: Path, as_json: bool, **options: Any) -> None:
    """Keep the episodes that passed. A RUN is the output of `evaluate`, or a log folder that upstream has scored."""
    with progress_bar() as on_progress:
        report = api.export_sft(runs, output, on_progress=on_progress, **options)
    _print(report, as_json=as_json)


@command.command("rl")
@click.argument("dataset", type=PATH, required=False)
@_split_options
@click.option("--task-id", "task_ids", multiple=True, metavar="ID", help="Only this task. May be repeated.")
@assets_option
@picture_options("draft")
@ray_option
@blender_option
@json_option
def rl(dataset: Path | None, output: Path, as_json: bool, **options: Any) -> None:
    """Write a prompt for each task of DATASET, or each starter task. A world's row holds its whole case."""
    with progress_bar() as on_progress:
        report = api.export_rl(dataset, output, on_progress=on_progress, **options)
    _print(report, as_json=as_json)


def _print(report: Mapping[str, Any], *, as_json: bool) -> None:
    if as_json:
        return print_json(report)
    say(f"Rows in {report['output']}: {report['train']:,} to train on, and {report['val']:,} held out.")
    for reason, count in report["left_out"].items():
        say(f"Left out, as {reason}: {count:,}.")
    if report["worlds"] == 1:
        warn("They all start from one world or task, so there is no val.parquet.")
    return None
