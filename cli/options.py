"""Flags that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from ..bridge.views import DEVICES
from ..judge.examiner import DEFAULT_TIMEOUT
from ..judge.profiles import DEFAULT_PROFILE, PROFILES

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)

blender_option = click.option(
    "--blender-bin",
    metavar="PROGRAM",
    help="The Blender to use, or a Python that has bpy. Default: $BLENDER_BIN, or ours.",
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="When to give up on one step, such as opening a file, or on a silent model. A view may take 12 times that.",
)
offline_option = click.option("--offline", is_flag=True, help="Offer no Poly Haven assets.")
ray_option = click.option(
    "--ray", metavar="ADDRESS", help="Run the Blenders on this Ray cluster: one for each GPU or node, or --workers."
)
assets_option = click.option(
    "--assets", type=PATH, help="For asset worlds: a folder of glTF files, or VWE's. Default: the starter kit."
)
retrieve_server_option = click.option(
    "--retrieve-server",
    envvar="VIBEWORLD_RETRIEVE_SERVER",
    metavar="URL",
    help="Search with a server of upstream's kind. Default: $VIBEWORLD_RETRIEVE_SERVER, or our own search.",
)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


def world_options(command: Command) -> Command:
    exact = click.option("--exact", is_flag=True, help="Edit asset worlds exactly as upstream does, silences and all.")
    return assets_option(retrieve_server_option(exact(command)))


def judge_model_options(command: Command) -> Command:
    model = click.option(
        "--judge-model",
        metavar="MODEL",
        help="anthropic:NAME, openai:NAME or chat:NAME. Default: $JUDGE_MODEL, or none.",
    )
    endpoint = click.option(
        "--judge-api-endpoint", metavar="URL", help="Where it is served. Default: $JUDGE_API_ENDPOINT, or its provider."
    )
    return model(endpoint(command))


def judge_options(command: Command) -> Command:
    scene_model = click.option(
        "--scene-judge-model",
        "--agent-judge-model",
        "scene_judge_model",
        metavar="MODEL",
        help="Another model for the criteria that are judged from the scene's data.",
    )
    votes = click.option(
        "--votes", type=int, default=1, metavar="N", help="Judge N times afresh, take the majority and mark splits."
    )
    return judge_model_options(scene_model(votes(command)))


def picture_options(default: str) -> Callable[[Command], Command]:
    options = (
        click.option(
            "--profile",
            type=click.Choice(list(PROFILES), case_sensitive=False),
            default=default,
            show_default=True,
            help=(
                "official: the benchmark's own settings. fast: the same "
                "size, with fewer samples. draft: small and quick."
            ),
        ),
        click.option(
            "--resolution", type=int, metavar="N", help="Pixels along a view's long side, instead of the profile's."
        ),
        click.option("--samples", type=int, metavar="N", help="Samples, instead of the profile's."),
        click.option(
            "--device",
            type=click.Choice(["auto", *(device.lower() for device in DEVICES)], case_sensitive=False),
            help="What Cycles tries first. Default: the best there is.",
        ),
    )
    return _together(*options)


def render_options(command: Command) -> Command:
    return picture_options(DEFAULT_PROFILE)(blender_option(timeout_option(command)))
