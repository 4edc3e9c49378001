from pathlib import Path
from typing import Any

import click

from ...benchmark_data.datasets import BENCHMARKS
from ...benchmark_data.download import download_dataset, folder_name_of
from ...benchmark_data.hubs import HUBS
from ..console import json_option, print_json, progress_bar, say
from .verify import print_verification

_DEFAULT_REVISIONS = ", ".join(f"{hub.default_revision} on {name}" for name, hub in HUBS.items())


@click.command("download", context_settings={"show_default": True})
@click.option(
    "--benchmark",
    type=click.Choice([each.name for each in BENCHMARKS], case_sensitive=False),
    help=f"Which one.  [default: {BENCHMARKS[0].name}]",
)
@click.option("--include", multiple=True, metavar="PATTERN", help="Only these files. Default: what it takes to score.")
@click.option("--hub", type=click.Choice(list(HUBS), case_sensitive=False), default="huggingface", help="The source.")
@click.option("--repo-id", metavar="OWNER/NAME", help="Another repository than the benchmark's own.")
@click.option("--revision", metavar="NAME", help=f"A branch, tag or commit.  [default: {_DEFAULT_REVISIONS}]")
@click.option("--output", type=click.Path(path_type=Path), help="The folder to fill.  [default: in data/]")
@json_option
def command(output: Path | None, as_json: bool, **options: Any) -> None:
    """Download a dataset and verify it.

    Run it again to resume. HF_ENDPOINT and MODELSCOPE_DOMAIN name a mirror.
    """
    output = output or Path("data", folder_name_of(options["benchmark"], options["repo_id"]))
    with progress_bar() as on_progress:
        report = download_dataset(output, on_progress=on_progress, **options)
    if as_json:
        print_json(report)
        return
    counts = f"{report['files_downloaded']:,} downloaded, {report['files_already_present']:,} present"
    say(f"Files of {report['repo_id']}: {counts}.")
    print_verification(output, report)
