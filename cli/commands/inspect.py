from pathlib import Path
from typing import Any

import click

from ... import api
from ..console import complain, json_option, print_json, progress_bar
from ..facts import print_facts
from ..options import PATH, blender_option, timeout_option


@click.command("inspect")
@click.argument("file", type=PATH)
@blender_option
@timeout_option
@json_option
def command(file: Path, as_json: bool, **options: Any) -> int:
    """Measure a scene and the files delivered with it.

    FILE is a .blend or a submission. The text is a digest; --json has every fact.
    """
    with progress_bar() as on_progress:
        report = api.inspect(file, on_progress=on_progress, **options)
    if not report["opens"]:
        complain(report["error"])
    if as_json:
        print_json(report)
    elif report["opens"]:
        print_facts(report)
    return 0 if report["opens"] else 2
