from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from ... import api
from ..console import json_option, print_json, print_table, progress_bar, say, silence_blender, warn
from ..options import PATH, assets_option, judge_options, ray_option, render_options
from ..results import exit_status, print_criteria, print_result_line, print_summary


@click.command("evaluate")
@click.option(
    "--dataset",
    type=PATH,
    help="A dataset or a task folder. Default: the starter tasks, or those that VWE results hold.",
)
@click.option("--submission", type=PATH, help="One ZIP, folder or .blend.")
@click.option("--submissions", type=PATH, help="A folder of them, each named after its task.")
@click.option("--output", type=PATH, required=True, help="The run folder to write.")
@click.option("--task-id", "task_ids", multiple=True, metavar="ID", help="Only this task. May be repeated.")
@click.option("--checks", type=PATH, help="A file of checks, or a folder of <task_id>.json.")
@click.option("--verdicts", type=PATH, help="A file of given verdicts, or a folder of <task_id>.json.")
@assets_option
@judge_options
@click.option("--dry-run", is_flag=True, help="Read the inputs and write the plan, without Blender.")
@click.option("--no-render", is_flag=True, help="Judge only what needs no fresh views.")
@click.option("--resume", is_flag=True, help="Carry on a run: redo only what changed or ended in an error.")
@click.option(
    "--workers",
    type=click.IntRange(0, 256),
    default=1,
    show_default=True,
    metavar="N",
    help="Blenders to run at once. 0 works in this process, where a crash or a hang ends the run.",
)
@ray_option
@render_options
@json_option
def command(output: Path, no_render: bool, as_json: bool, **options: Any) -> int:
    """Score submissions against their tasks' rubrics, and keep the evidence.

    Criteria are judged by checks, given verdicts and a model that you name. What is unjudged makes the score a range.
    """
    if options["workers"] == 0:
        silence_blender()
    with progress_bar() as on_progress:
        on_result = None if as_json else print_result_line
        report = api.evaluate(output, render=not no_render, on_progress=on_progress, on_result=on_result, **options)
    if as_json:
        print_json(report)
    elif options["dry_run"]:
        _print_dry_run(report)
    else:
        if len(report["results"]) == 1:
            print_criteria(report["results"][0])
        print_summary(report, output)
    if options["dry_run"]:  # as upstream, a bad submission is only reported; bad checks or verdicts are bad input
        return 2 if report["input_errors"] else 0
    return exit_status(report)


def _print_dry_run(report: Mapping[str, Any]) -> None:
    rows = [
        (
            task_id,
            "ready",
            f"criteria with checks: {found['checked_criteria']}, with verdicts: {found['given_verdicts']}",
        )
        for task_id, found in report["submission_inventory"].items()
    ]
    rows += [(task_id, "bad", cause) for task_id, cause in report["submission_errors"].items()]
    rows += [(task_id, "missing", "it would score 0") for task_id in report["missing_submissions"]]
    print_table(("Task", "Submission", ""), sorted(rows))
    for task_id, found in report["submission_inventory"].items():
        for warning in found["warnings"]:
            warn(f"{task_id}: {warning}")
    say(f"Ready: {len(report['submission_inventory'])} of {report['tasks']}. Nothing was judged.")
