"""One turn of an asset world: three things are moved, and the five views are taken."""

import math
import random
import tempfile
from functools import partial
from pathlib import Path

from ...benchmark_data.library.library import Library
from ...benchmark_data.library.opening import open_library
from ...benchmark_data.vwe.editing import Editor
from ...benchmark_data.vwe.maps import entries_of
from ...benchmark_data.vwe.world import World
from ...bridge.diagnosis import trial_render
from ...bridge.views import RenderSettings
from ...bridge.worker import WorkerBlender
from ...common.progress import OnProgress, Progress
from ...judge.profiles import in_terms_of, render_settings
from ...judge.vwe.darkroom import Darkroom
from ...judge.vwe.staging import PROFILES, Stage
from .comparing import Stopwatch, Timing
from .upstream import render_as_upstream

_PLACEMENTS, _ASSETS, _MOVED = 60, 20, 3
_SPACING, _LARGEST = 5.0, 4.5


def time_world_turn(
    assets: Path | None, resolution: int | None, blender_bin: str | None, on_progress: OnProgress
) -> list[Timing]:
    """Each profile is timed rendering the views afresh, and rendering only what the edit can have changed."""
    library = open_library(assets)
    before = Stage(_world_of(library), library)
    inner = entries_of(before.world.map)[18:42:8][:_MOVED]
    moves = [
        {"original_data": each, "modified_data": {"pos": [each["pos"][0] + 2, each["pos"][1] + 1, 0]}} for each in inner
    ]
    with (
        tempfile.TemporaryDirectory(prefix="worldwright-") as scratch,
        Stopwatch(WorkerBlender(blender_bin)) as blender,
    ):
        device, folders = trial_render(blender).device, (Path(scratch, "baseline"), Path(scratch, "ours"))

        def turn(settings: RenderSettings, darkroom: Darkroom) -> None:
            stage = Stage(
                Editor(before.world, library).edit("rotation_and_translation", {"corrections": moves})[0], library
            )
            blender.ask(stage.request(is_alone=True))
            stage.photograph(blender.ask, settings, folders[1], darkroom)

        profiles = {
            name: in_terms_of(PROFILES, render_settings(name, resolution, device=device))
            for name in ("official", "fast")
        }
        after = Stage(
            Editor(before.world, library).edit("rotation_and_translation", {"corrections": moves})[0], library
        )
        on_progress(Progress("The baseline"))
        timings = [render_as_upstream(after, after.views, profiles["official"], folders[0], blender_bin)]
        for name, settings in profiles.items():
            on_progress(Progress(f"The {name} profile"))
            blender.ask(before.request(is_alone=True))
            before.photograph(blender.ask, settings, folders[1], kept := Darkroom())
            timings.append(blender.time(f"{name}, after an edit", partial(turn, settings, kept), timings[0], folders))
            blender.ask(before.request(is_alone=True))
            timings.append(blender.time(f"{name}, afresh", partial(turn, settings, Darkroom()), timings[0], folders))
    return timings


def _world_of(library: Library) -> World:
    """A seeded grid of things, on a ground from the starter kit."""
    chance, side = random.Random(1), math.ceil(math.sqrt(_PLACEMENTS))
    present = [
        each for each in library.assets if "ground" not in each.name and (each.path.is_file() or not library.spares)
    ]
    chosen, items = chance.sample(present, min(_ASSETS, len(present))), []
    for number in range(_PLACEMENTS - 1):
        asset, (row, column) = chosen[number % len(chosen)], divmod(number, side)
        size = [round(each / 2 * _LARGEST * chance.uniform(0.7, 1) / max(asset.size), 3) for each in asset.size]
        items.append(
            {
                "type_id": asset.type_id,
                "pos": [column * _SPACING, row * _SPACING, 0],
                "Extend": size,
                "rotate": [0, 0, chance.randrange(360)],
            }
        )
    ground, middle = open_library(None).named("grass ground"), (side - 1) * _SPACING / 2
    assert ground is not None
    items.append({"type_id": ground.type_id, "pos": [middle, middle, 0], "Extend": [1.5 * middle, 1.5 * middle, 0.4]})
    return Editor(World({}, is_construction=True), library).edit("add", {"modified_data": items})[0]
