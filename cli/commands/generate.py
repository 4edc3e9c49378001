from pathlib import Path
from typing import Any

import click

from ... import api
from ..console import json_option, print_json, say, warn
from ..options import PATH


@click.command("generate", context_settings={"show_default": True})
@click.argument("worlds", type=PATH, required=False)
@click.option("--output", type=PATH, required=True, help="A new folder for the cases.")
@click.option("--count", default=20, metavar="N", help="How many cases.")
@click.option("--seed", default=0, metavar="N", help="The same seed gives the same cases.")
@click.option("--edits", default=2, metavar="N", help="The most edits in one case.")
@click.option("--language", type=click.Choice(["en", "zh"]), default="en", help="Of the requests.")
@json_option
def command(worlds: Path | None, output: Path, as_json: bool, **options: Any) -> None:
    """Make synthetic VWE cases that rules verify: add, delete, move and rotate.

    WORLDS is a case folder, or a folder of those. Default: the starter worlds.
    """
    report = api.generate(output, worlds=worlds, **options)
    if as_json:
        print_json(report)
        return
    for warning in report["warnings"]:
        warn(warning)
    say(f"Wrote {len(report['task_ids']):,} synthetic cases from {report['worlds']:,} worlds to {output}.")
