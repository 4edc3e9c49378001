from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ...judge.profiles import PROFILES
from ..console import json_option, print_json, print_table, progress_bar, say
from ..options import PATH, assets_option, blender_option

if TYPE_CHECKING:
    from ...batch.bench.comparing import Timing
    from ...batch.bench.mcp_servers import Comparison


@click.group("bench")
def command() -> None:
    """Measure Worldwright's own speed on this machine."""


_resolution_option = click.option(
    "--resolution", type=int, metavar="N", help="For both sides, instead of the official one."
)


@command.command("world")
@assets_option
@_resolution_option
@blender_option
@json_option
def world(as_json: bool, **options: Any) -> None:
    """Time one turn of an asset world: 60 placements, three of them moved, and five views.

    The baseline starts a Blender, imports each asset once, saves a .blend and renders, as upstream does for each turn.
    """
    from ...batch.bench.world import time_world_turn

    with progress_bar() as on_progress:
        timings = time_world_turn(**options, on_progress=on_progress)
    _print_timings(timings, as_json=as_json)


@command.command("submission")
@click.argument("path", type=PATH)
@click.option(
    "--profile", "profiles", type=click.Choice(list(PROFILES)), multiple=True, default=["fast"], show_default=True
)
@click.option("--views", type=click.IntRange(1, 8), default=8, show_default=True, metavar="N", help="For both sides.")
@_resolution_option
@blender_option
@json_option
def submission(as_json: bool, **options: Any) -> None:
    """Time the whole evaluation of a .blend or a submission.

    The baseline starts a Blender and only renders the same views, at the official settings.
    """
    from ...batch.bench.submission import time_submission

    with progress_bar() as on_progress:
        timings = time_submission(**options, on_progress=on_progress)
    _print_timings(timings, as_json=as_json)


def _print_timings(timings: "list[Timing]", *, as_json: bool) -> None:
    if as_json:
        return print_json(list(map(asdict, timings)))
    figures = ((each.seconds, each.times_as_fast, each.least_psnr, each.outside_cycles) for each in timings)
    cells = (["" if figure is None else f"{figure:.3g}" for figure in some] for some in figures)
    rows = [(each.name, *some, each.device) for each, some in zip(timings, cells, strict=True)]
    return print_table(("", "Seconds", "Times as fast", "Least PSNR, dB", "Seconds outside Cycles", "Device"), rows)


@command.command("mcp")
@click.option("--blender-bin", metavar="PROGRAM", help="A Blender program. Default: $BLENDER_BIN, or on the PATH.")
@click.option(
    "--baseline",
    type=PATH,
    metavar="PYTHON_OR_VENV",
    help="An environment that has mcp-for-blender 2.1.3, to measure that too.",
)
@click.option(
    "--calls",
    type=click.IntRange(1, 100_000),
    default=100,
    show_default=True,
    metavar="N",
    help="Calls to time, for each server and case.",
)
@json_option
def mcp(blender_bin: str | None, baseline: Path | None, calls: int, as_json: bool) -> int:
    """Time execute_blender_code from an MCP client to a Blender's window and back.

    It opens a Blender of its own, under Xvfb if there is no screen.
    """
    from ...batch.bench.mcp_servers import compare_servers  # only now: the SDK takes a second to load

    with progress_bar() as on_progress:
        comparison = compare_servers(blender_bin, baseline, calls, on_progress)
    if as_json:
        print_json(asdict(comparison) | {"ratios": comparison.ratios})
    else:
        _print_comparison(comparison)
    return 0


def _print_comparison(comparison: "Comparison") -> None:
    ours, theirs = comparison.ours, comparison.baseline
    servers = [ours, theirs] if theirs else [ours]
    rows = []
    for case in ours.round_trips:
        timings = [server.round_trips[case] for server in servers]
        rows.append([case.capitalize(), *(f"{each.median_ms:.1f} ms (p95 {each.p95_ms:.1f})" for each in timings)])
    lists = [server.tool_list for server in servers]
    rows.append(["Tool list", *(f"{each.characters:,} characters, {each.tools} tools" for each in lists)])
    headers = ["", *(server.server for server in servers)]
    if theirs:
        headers.append("Theirs / ours")
        ratios = [*comparison.ratios.values(), theirs.tool_list.characters / ours.tool_list.characters]
        rows = [[*row, f"{ratio:.2f}"] for row, ratio in zip(rows, ratios, strict=True)]
    say(f"Blender {comparison.blender}, in a window. Each time is the median of {comparison.calls} round trips.\n")
    print_table(headers, rows)
