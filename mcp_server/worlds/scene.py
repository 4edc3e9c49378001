"""The world in the working scene: reading it, editing it and taking its five views."""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...benchmark_data.library.opening import open_library
from ...benchmark_data.vwe.editing import Editor
from ...benchmark_data.vwe.maps import entries_of
from ...benchmark_data.vwe.world import FORMAT_VERSION, World
from ...bridge.codec import decode_stored, encode
from ...bridge.worlds import ReadWorld, Standing
from ...common.files import staged
from ...judge.profiles import in_terms_of
from ...judge.vwe.darkroom import Darkroom
from ...judge.vwe.staging import PROFILES, Stage
from ..call import Call
from ..reply import ToolError
from .following import follow
from .wording import shortfalls

_TRIES, _NAMES_TOLD = 5, 5


@dataclass(frozen=True)
class Reading:
    stage: Stage
    """With the artist's edits."""
    standing: Standing

    @property
    def warnings(self) -> list[str]:
        strangers = self.standing.strangers if self.standing.stored else []
        told = ", ".join(strangers[:_NAMES_TOLD]) + ", …" * (len(strangers) > _NAMES_TOLD)
        left_out = [f"These are no assets, so the map leaves them out: {told}."] * bool(strangers)
        return [*list(self.stage.world.unplaced(self.stage.library))[:_NAMES_TOLD], *left_out]


def read_world(call: Call) -> Reading:
    """A scene that has none has an empty one, to be constructed."""
    setup, standing = call.workshop.setup, call.ask(ReadWorld())
    library, world = open_library(setup.assets), World({}, is_construction=True, is_exact=setup.is_exact)
    if standing.stored:
        world = follow(Stage(_stored_world(standing.stored), library), standing.placements)
    return Reading(Stage(world, library), standing)


def show_world(call: Call, stage: Stage, before: Reading | None = None) -> list[str] | None:
    """Returns warnings; or None, having done nothing, if the artist has edited since `before`."""
    world = stage.world
    if not world.is_exact:  # so that the scene still knows its assets with another library
        names = {each.get("name") for each in entries_of(world.map) if isinstance(each.get("name"), str)}
        palette = world.full_palette(stage.library).items()
        world = replace(
            world, palette={name: each for name, each in palette if name in names or not world.is_construction}
        )
    known = {model.key for model in (before.stage if before else stage).models.values()}
    required = [model.key for model in stage.models.values() if model.key not in known]
    stamp = before.standing.stamp if before else None
    return call.ask(stage.request(stored=json.dumps(encode(world)), stamp=stamp, required=required))


def edit_world(call: Call, tool: str, arguments: Mapping[str, Any]) -> str:
    for _ in range(_TRIES):
        with call.alone():
            before = read_world(call)
            world, news = Editor(before.stage.world, before.stage.library).edit(tool, arguments)
            if (warnings := show_world(call, Stage(world, before.stage.library), before)) is not None:
                short = shortfalls(before.stage.world, world, before.stage.library)
                return news if world.is_exact else "\n".join([news, *warnings, *short])
    raise ToolError("Nothing was changed, as the artist keeps moving things. Try again in a moment.")


def take_views(call: Call, stage: Stage, folder: Path, darkroom: Darkroom | None = None) -> list[Path]:
    """Where nothing but the map can change the scene, a state that another rollout has seen is not rendered again."""
    setup, settings = call.workshop.setup, in_terms_of(PROFILES, call.workshop.setup.render)
    if setup.shared_views is None:
        with call.turn_to_render():
            return stage.photograph(call.ask, settings, folder)[0]
    shared = setup.shared_views / stage.look(settings)
    paths = [folder / f"{view.name}.png" for view in stage.views]
    with suppress(OSError):
        return [Path(shutil.copyfile(shared / path.name, path)) for path in paths]
    stage.photograph(call.ask, settings, folder, darkroom)
    with suppress(OSError), staged(shared) as draft:
        shutil.copytree(folder, draft)
    return paths


def _stored_world(text: str) -> World:
    try:
        if (stored := json.loads(text))["format_version"] <= FORMAT_VERSION:
            return decode_stored(World, stored)
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise ToolError("This scene's map is damaged, or from a newer Worldwright. Upgrade, or restore a checkpoint.")
