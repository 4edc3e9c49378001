import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from ... import api
from ...agent.limits import Limits
from ...judge.result import rollout_name
from ...llm.messages import Usage
from ..console import json_option, plain, print_json, progress_bar, say
from ..options import PATH, blender_option, offline_option, picture_options, ray_option, world_options
from ..results import print_report_path

_STYLES = {"finished": "green", "paused": "magenta", "error": "magenta"}


@click.command("run")
@click.option("--dataset", type=PATH, help="A dataset or a task folder. Default: the starter tasks.")
@click.option("--prompt", metavar="TEXT", help="Build one scene from these words, instead of tasks.")
@click.option("--reference", "references", type=PATH, multiple=True, help="A picture for --prompt. May be repeated.")
@click.option("--output", type=PATH, required=True, help="The folder for submissions and trajectories.")
@click.option("--model", required=True, metavar="MODEL", help="anthropic:NAME, openai:NAME or chat:NAME.")
@click.option("--base-url", metavar="URL", help="Where it is served. Default: its provider.")
@click.option("--task-id", "task_ids", multiple=True, metavar="ID", help="Only this task. May be repeated.")
@click.option(
    "--strategy",
    default="default",
    metavar="NAME",
    help=(
        "default, or plain: the tools and no scaffold. For VWE also sceneweaver, "
        "sage and sceneassistant; for Code4D, code2worlds."
    ),
)
@click.option("--rollouts", default=1, metavar="N", help="Tries at each task.")
@click.option(
    "--max-turns", type=int, metavar="N", help=f"For each rollout. Default: {Limits.turns}; for VWE, the strategy's."
)
@click.option("--max-tokens", default=Limits.tokens, show_default=True, metavar="N", help="In and out, likewise.")
@click.option("--max-seconds", default=float(Limits.seconds), show_default=True, metavar="S", help="Likewise.")
@click.option(
    "--context-tokens",
    default=Limits.context_tokens,
    show_default=True,
    metavar="N",
    help="When to start a fresh conversation.",
)
@click.option(
    "--outage-wait",
    default=float(Limits.outage_seconds),
    show_default=True,
    metavar="S",
    help="How long to wait for a provider before pausing.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=300,
    show_default=True,
    metavar="S",
    help="How long a model may be silent.",
)
@click.option("--resume", is_flag=True, help="Carry on a run from where it was killed, paused or limited.")
@click.option("--workers", type=click.IntRange(1, 256), default=1, metavar="N", help="Rollouts at once.")
@ray_option
@offline_option
@world_options
@picture_options(default="draft")
@blender_option
@json_option
def command(output: Path, as_json: bool, **options: Any) -> int:
    """Have a model build tasks or a prompt. It writes submissions for `evaluate`, and trajectories.

    The render flags are for the views that the agent and its critic are shown.
    """
    with progress_bar() as on_progress:
        summary = api.run(output, on_progress=on_progress, on_result=None if as_json else _print_line, **options)
    if as_json:
        print_json(summary)
    else:
        _print_summary(summary, output)
    return 0 if summary["complete"] else 2


def _print_line(row: Mapping[str, Any], was_kept: bool) -> None:
    name, status = rollout_name(row["task_id"], row["rollout"]), row["status"]
    detail = f" {row['turns']} turn{'s' * (row['turns'] != 1)}{' (kept)' * was_kept}. {row['cause']}"
    say(plain(f"{name}  ", "bold") + plain(f"{status:<10}", _STYLES.get(status, "yellow")) + plain(detail))
    for line in row["missing"]:
        say(f"  Missing: {line}")


def _print_summary(summary: Mapping[str, Any], output: Path) -> None:
    rows = summary["results"]
    if len(rows) == 1 and rows[0]["submission"]:
        say(f"\n{rows[0]['last_words']}\n" if rows[0]["last_words"] else "")
        say(f"The scene and its files: {output / rows[0]['submission']}")
    say(f"{summary['model']}: {Usage(**summary['usage'])}.")
    if unfinished := sum(row["submission"] is None for row in rows):
        say(f"Not done: {unfinished} of {len(rows)}. Repeat the command with --resume to carry on.")
    else:
        say(f"To score it: worldwright evaluate --submissions {shlex.quote(str(output))} --output SCORES")
    print_report_path(Path(summary["report"]))
