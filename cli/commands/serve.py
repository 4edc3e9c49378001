import gc
import signal
import sys
from pathlib import Path
from typing import Any

import click

from ...bridge.host import claim_pipes
from ...bridge.launch import is_online_access_on
from ...common.places import default_output
from ...judge.models.choice import choose_judges
from ...judge.profiles import render_settings
from ...mcp_server.setup import DEFAULT_PORT, PATIENCE, Setup
from ..console import json_option
from ..options import PATH, blender_option, judge_options, offline_option, picture_options, world_options

_USUAL_GC_THRESHOLD = 700
_JUDGE_OPTIONS = ("judge_model", "judge_api_endpoint", "scene_judge_model", "votes")


@click.command("serve")
@click.argument("file", type=PATH, required=False)
@click.option("--stdio", is_flag=True, help="Speak MCP on stdin and stdout, for a client that starts this command.")
@click.option("--attach", is_flag=True, help="With --stdio: relay to a Blender that is already serving.")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    metavar="N",
    help=f"The port to listen on (default: the first free one from {DEFAULT_PORT}), or with --stdio to relay to.",
)
@click.option("--dataset", type=PATH, help="A dataset or a task folder. Default: the starter tasks.")
@click.option("--checks", type=PATH, help="A file of checks, or a folder of <task_id>.json.")
@click.option("--output", type=PATH, help="Where attempts and submissions go. Default: your data folder.")
@click.option(
    "--mode",
    type=click.Choice(["practice", "benchmark"], case_sensitive=False),
    default="practice",
    show_default=True,
    help="benchmark hides the rubric, and ends an attempt when it is scored.",
)
@click.option(
    "--patience",
    type=click.FloatRange(min=1),
    default=PATIENCE,
    show_default=True,
    metavar="SECONDS",
    help="When a call that is still running answers with a job id.",
)
@offline_option
@world_options
@judge_options
@picture_options(default="draft")
@blender_option
@json_option
def command(stdio: bool, attach: bool, port: int | None, output: Path | None, as_json: bool, **options: Any) -> int:
    """Serve the tools over MCP, with FILE or an empty scene open.

    By default over HTTP on loopback, with a headless Blender. Started by a Blender that has a window, it serves that.
    """
    render = render_settings(*(options.pop(name) for name in ("profile", "resolution", "samples", "device")))
    model, endpoint, scene_model, votes = (options.pop(name) for name in _JUDGE_OPTIONS)
    relays = attach or (stdio and port is not None)
    judges = None if relays else choose_judges(model, endpoint, scene_model=scene_model, votes=votes)
    has_polyhaven = not options.pop("offline") and is_online_access_on()
    setup = Setup(
        output=output or default_output(),
        render=render,
        judges=judges,
        has_polyhaven=has_polyhaven,
        is_exact=options.pop("exact"),
        **options,
    )
    for_a_server = (
        output,
        setup.file,
        setup.dataset,
        setup.checks,
        setup.assets,
        setup.is_exact,
        model,
        endpoint,
        scene_model,
        votes != 1,
    )
    if relays and (not stdio or any(for_a_server) or setup.mode != "practice"):
        raise click.UsageError("A relay takes only --stdio, --attach and --port. The Blender that serves has the rest.")
    gc.set_threshold(_USUAL_GC_THRESHOLD)  # the other commands put collecting off, but this one runs for days
    pipes = claim_pipes() if stdio else None
    from .. import serving  # only now: the SDK takes a second to load

    if pipes is None and "bpy" in sys.modules and not sys.modules["bpy"].app.background:
        serving.serve_this_window(setup, port, as_json=as_json)
        return 0
    signal.signal(signal.SIGTERM, signal.SIG_DFL if pipes else signal.default_int_handler)
    if pipes is None:
        serving.serve_http(setup, port, as_json=as_json)
    elif relays:
        serving.relay(port, *pipes)
    else:
        serving.serve_pipes(setup, *pipes)
    return 0
