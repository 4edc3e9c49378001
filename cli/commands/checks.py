from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from ... import api
from ...llm.messages import Usage
from ..console import complain, json_option, print_json, print_table, progress_bar, say, warn
from ..options import PATH, judge_model_options


@click.group("checks")
def command() -> None:
    """Make the checks that say what each criterion measures."""


@command.command("draft")
@click.option("--dataset", type=PATH, help="A dataset or a task folder. Default: the starter tasks.")
@click.option("--output", type=PATH, required=True, help="The folder for the <task_id>.json files.")
@click.option("--task-id", "task_ids", multiple=True, metavar="ID", help="Only this task. May be repeated.")
@judge_model_options
@click.option("--model", metavar="MODEL", help="The same as --judge-model.")
@click.option("--base-url", metavar="URL", help="The same as --judge-api-endpoint.")
@click.option("--force", is_flag=True, help="Draft again where there is a file, and keep that as a .bak.")
@json_option
def draft(
    dataset: Path | None, output: Path, model: str | None, base_url: str | None, as_json: bool, **options: Any
) -> int:
    """Have a model turn each task's rubric into a file of checks, for evaluate --checks.

    It sees the brief and the rubric, and no submission. A file that is there already is kept.
    """
    options["judge_model"] = options["judge_model"] or model
    options["judge_api_endpoint"] = options["judge_api_endpoint"] or base_url
    with progress_bar() as on_progress:
        report = api.draft_checks(output, dataset=dataset, on_progress=on_progress, **options)
    if as_json:
        print_json(report)
    else:
        _print_report(report)
    return 2 if any(row["status"] == "error" for row in report["tasks"]) else 0


def _print_report(report: Mapping[str, Any]) -> None:
    rows = report["tasks"]
    print_table(("Task", "File", "Criteria with checks", "Settled by them", "Roles"), map(_cells, rows))
    say()
    for row in rows:
        for cause in row["left_out"].values():
            warn(f"{row['task_id']}: left out {cause}")
        if row["backup"]:
            say(f"{row['task_id']}: the earlier file is now {row['backup']}")
        if row["error"]:
            complain(f"{row['task_id']}: {row['error']}")
    say(f"{report['model']}: {Usage(**report['usage'])}.")
    if any(row["status"] == "kept" for row in rows):
        say("Files that were there already are kept. --force drafts them again.")
    if any(row["status"] == "drafted" for row in rows):
        say(f"Read the drafts, as a failed check fails its criterion. Then evaluate with --checks {report['output']}")


def _cells(row: Mapping[str, Any]) -> list[object]:
    counts = [f"{row['checked_criteria']} of {row['criteria']}", row["settled_criteria"], ", ".join(row["roles"])]
    return [row["task_id"], row["status"], *([] if row["error"] else counts)]
