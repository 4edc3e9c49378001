from pathlib import Path
from typing import Any

import click

from ... import api
from ..console import json_option, plain, print_json, print_table, progress_bar, say, warn
from ..options import PATH, blender_option, timeout_option

_STYLES = {"pass": "green", "fail": "red", "warning": "yellow"}


@click.command("motion")
@click.argument("file", type=PATH)
@click.option("--prompt", default="", metavar="TEXT", help="What it should show. That makes more checks apply.")
@blender_option
@timeout_option
@json_option
def command(file: Path, as_json: bool, **options: Any) -> None:
    """Play an animated .blend or submission, and check its physics."""
    with progress_bar() as on_progress:
        report = api.motion(file, on_progress=on_progress, **options)
    if as_json:
        print_json(report)
        return
    for warning in report["warnings"]:
        warn(warning)
    applied = [each for each in report["findings"] if each["verdict"] in _STYLES]
    rows = [
        (
            each["check"],
            plain(each["verdict"], _STYLES[each["verdict"]]),
            plain(each["message"]) + plain(each["mend"] and f"\n{each['mend']}", "dim"),
        )
        for each in applied
    ]
    print_table(("Check", "Verdict", "What was measured"), rows)
    if others := [each["check"] for each in report["findings"] if each not in applied]:
        say(f"Not applicable: {', '.join(others)}.", "dim")
