from pathlib import Path

import click

from ...benchmark_data.download import DEFAULT_OUTPUT, DEFAULT_REPO, download_dataset
from ...benchmark_data.hubs import HUBS
from ..console import json_option, print_json, progress_bar, say
from .verify import print_verification

_DEFAULT_REVISIONS = ", ".join(f"{hub.default_revision} on {name}" for name, hub in HUBS.items())


@click.command("download", context_settings={"show_default": True})
@click.option("--hub", type=click.Choice(list(HUBS), case_sensitive=False), default="huggingface", help="The source.")
@click.option("--repo-id", default=DEFAULT_REPO, metavar="OWNER/NAME", help="The dataset's repository.")
@click.option("--revision", metavar="NAME", help=f"A branch, tag or commit.  [default: {_DEFAULT_REVISIONS}]")
@click.option("--output", type=click.Path(path_type=Path), default=DEFAULT_OUTPUT, help="The folder to fill.")
@json_option
def command(hub: str, repo_id: str, revision: str | None, output: Path, as_json: bool) -> None:
    """Download a dataset and verify it.

    Run it again to resume. HF_ENDPOINT and MODELSCOPE_DOMAIN name a mirror.
    """
    with progress_bar() as on_progress:
        report = download_dataset(output, hub=hub, repo_id=repo_id, revision=revision, on_progress=on_progress)
    if as_json:
        print_json(report)
        return
    say(f"Files of {repo_id}: {report['files_downloaded']:,} downloaded, {report['files_already_present']:,} present.")
    print_verification(output, report)
