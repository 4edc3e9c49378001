import gc
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from ...batch.chat.session import Chat
from ...batch.subjects import KINDS, find_task, kind_of
from ...bridge.launch import is_online_access_on
from ...common.places import default_output
from ...judge.models.choice import choose_judges
from ...judge.profiles import render_settings
from ...llm.choice import ModelChoice
from ...mcp_server.setup import Setup
from ..chat.page import showing_page
from ..chat.terminal import Terminal
from ..console import json_option, print_json
from ..options import PATH, blender_option, judge_options, offline_option, picture_options, world_options

_USUAL_GC_THRESHOLD = 700


@click.command("chat")
@click.option("--query", "-q", metavar="TEXT", help="The first message.")
@click.option("--model", metavar="MODEL", help="anthropic:NAME, openai:NAME or chat:NAME. Default: none, until /model.")
@click.option("--base-url", metavar="URL", help="Where it is served. Default: its provider.")
@click.option(
    "--kind",
    type=click.Choice(list(KINDS), case_sensitive=False),
    help="world: place ready-made assets (the default). scene: model freely. clip: make a scene that moves.",
)
@click.option("--dataset", type=PATH, help="Where tasks' ids are looked up. Default: the starter tasks.")
@click.option("--task-id", metavar="ID", help="Start with this task loaded, as /refine does.")
@click.option(
    "--max-turns", type=click.IntRange(min=1), metavar="N", help="For each message. Default: 8 in a world, or else 100."
)
@click.option(
    "--output", "--session-dir", "output", type=PATH, help="Where each scene gets a folder. Default: your data folder."
)
@click.option("--no-browser", is_flag=True, help="Serve the page, but do not open it.")
@click.option("--no-page", is_flag=True, help="Serve no page.")
@click.option(
    "--port", type=click.IntRange(0, 65_535), default=0, metavar="N", help="The page's. Default: any that is free."
)
@offline_option
@world_options
@judge_options
@picture_options(default="draft")
@blender_option
@json_option
def command(query: str | None, kind: str | None, task_id: str | None, as_json: bool, **options: Any) -> int:
    """Build a scene by talking to a model, and watch it in the browser. Type /help for the commands.

    Messages and commands may be piped in, one on each line. The judge is for /score.
    """
    if options["base_url"] and not options["model"]:
        raise click.UsageError("--base-url is for a model. Name one with --model.")
    model = ModelChoice.parse(options["model"], options["base_url"]) if options["model"] else None
    setup = _setup(**options)
    if task_id:
        task_kind = kind_of(find_task(task_id, setup.dataset)[0])
        if kind not in (None, task_kind):
            raise click.UsageError(f"{task_id} is {KINDS[task_kind]}. Leave --kind out.")
        kind = task_kind
    gc.set_threshold(_USUAL_GC_THRESHOLD)  # the other commands put collecting off, but this one runs for hours
    with (
        redirect_stdout(sys.stderr if as_json else sys.stdout),
        Chat(setup, kind or "world", model, options["max_turns"]) as chat,
        showing_page(chat, None if options["no_page"] else options["port"], opens=not options["no_browser"]) as url,
    ):
        is_sound = Terminal(chat).converse(url, task_id, query)
    if as_json:
        print_json(chat.to_json())
    return 0 if is_sound else 2


def _setup(output: Path | None, **options: Any) -> Setup:
    judges = choose_judges(
        options["judge_model"],
        options["judge_api_endpoint"],
        scene_model=options["scene_judge_model"],
        votes=options["votes"],
    )
    return Setup(
        output=output or default_output(),
        render=render_settings(*(options[name] for name in ("profile", "resolution", "samples", "device"))),
        judges=judges,
        has_polyhaven=not options["offline"] and is_online_access_on(),
        is_exact=options["exact"],
        **{name: options[name] for name in ("dataset", "assets", "retrieve_server", "blender_bin")},
    )
