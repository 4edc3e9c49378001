from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from ...benchmark_data.datasets import verify_dataset
from ..console import json_option, print_json, print_table, progress_bar, say, warn


@click.command("verify")
@click.argument("dataset", type=click.Path(path_type=Path))
@json_option
def command(dataset: Path, as_json: bool) -> None:
    """Check a dataset's records, files and checksums.

    DATASET may be a subset; the result says whether it is the complete official set.
    """
    with progress_bar() as on_progress:
        report = verify_dataset(dataset, on_progress)
    if as_json:
        print_json(report)
    else:
        print_verification(dataset, report)


def print_verification(dataset: Path, report: Mapping[str, Any]) -> None:
    for warning in report["warnings"]:
        warn(warning)
    modalities = ", ".join(f"{count} {modality}" for modality, count in report["modalities"].items())
    say(f"{dataset}: no problems.", "green")
    rows = [
        ("Tasks", f"{report['tasks']} ({modalities})"),
        ("Criteria", f"{report['criteria']:,}"),
        ("Resources", f"{report['resources']:,}"),
        ("Listed checksums", f"{report['checksums_verified']:,}"),
        ("Complete official set", "yes" if report["complete"] else "no"),
    ]
    print_table(None, rows)
