from pathlib import Path
from typing import Any

import click

from ... import api
from ..console import json_option, print_json, print_table, progress_bar, say, warn
from ..options import PATH, assets_option, render_options


@click.command("views")
@click.argument("file", type=PATH)
@click.option("--output", type=PATH, required=True, help="The folder for the pictures.")
@click.option("--work-light", is_flag=True, help="Add a light, to see the shapes in a dark scene. Judges get none.")
@assets_option
@render_options
@json_option
def command(file: Path, output: Path, as_json: bool, **options: Any) -> int:
    """Render the judge's views of a scene.

    FILE is a .blend or a submission, which has eight views, or a VWE case or result, which has five.
    """
    with progress_bar() as on_progress:
        report = api.views(file, output, on_progress=on_progress, **options)
    if as_json:
        print_json(report)
    else:
        for warning in report["warnings"]:
            warn(warning)
        if report["views"]:
            print_table(None, [(output / view["file"], ", ".join(view["shows"])) for view in report["views"]])
            say(f"{report['resolution']} px, {report['samples']} samples, Cycles on {report['device']}.", "dim")
    return 0 if report["views"] else 2
