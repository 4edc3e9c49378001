"""From a world to what a Blender is asked: its placements, and its five views."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ...benchmark_data.library.library import Library
from ...benchmark_data.rotations import degrees_of
from ...benchmark_data.vwe.cameras import Camera, cameras_around, stated_cameras
from ...benchmark_data.vwe.world import Actor, World
from ...bridge.codec import encode
from ...bridge.views import Rendering, RenderSettings, View
from ...bridge.worlds import Model, Placement, ShowWorld
from ...common.files import fingerprint
from ..asset_models import model_of
from .darkroom import Ask, Darkroom

PROFILES = {
    "official": RenderSettings(1280, 8, quick_denoise=True, aspect=16 / 9),
    "fast": RenderSettings(1280, 3, quick_denoise=True, aspect=16 / 9),
    "draft": RenderSettings(640, 4, quick_denoise=True, aspect=16 / 9),
}
_CLIP = (0.1, 1000.0)


@dataclass(frozen=True)
class Stage:
    world: World
    library: Library

    @cached_property
    def actors(self) -> list[Actor]:
        return self.world.actors(self.library)

    @cached_property
    def models(self) -> dict[str, Model]:
        """By the name of their entries."""
        return {
            name: self._model(name, each) for name, each in {a.entry["name"]: a.template for a in self.actors}.items()
        }

    @cached_property
    def placements(self) -> list[Placement]:
        return list(map(self._placement, self.actors))

    @property
    def has_every_model(self) -> bool:
        return all(Path(each.path).is_file() for each in self.models.values())

    @property
    def views(self) -> list[View]:
        stated = self.world.cameras
        return list(map(_view, stated_cameras(stated) if stated else cameras_around(self.actors)))

    def request(self, **options: Any) -> ShowWorld:
        return ShowWorld(list(self.models.values()), self.placements, **options)

    def look(self, settings: RenderSettings) -> str:
        """The same for two worlds whose views are."""
        state = sorted(repr([each.model, each.location, each.rotation, each.scale]) for each in self.placements)
        return fingerprint(state, encode(self.views), encode(settings))[:32]

    def photograph(
        self, ask: Ask, settings: RenderSettings, folder: Path, darkroom: Darkroom | None = None
    ) -> tuple[list[Path], Rendering]:
        """Of the world that the Blender is showing."""
        views = self.views
        rendering = (darkroom or Darkroom()).develop(ask, views, settings, folder)
        return [folder / f"{view.name}.png" for view in views], rendering

    def lift_of(self, actor: Actor, scale_z: float) -> float:
        """Upstream raises a model that its corrections do not call normalised."""
        asset = self.library.get(actor.template["typeId"])
        if asset and (correction := asset.correction) and not correction.is_normalized:
            return abs(correction.pivot_z) * scale_z * correction.scale[2]
        return 0

    def _placement(self, actor: Actor) -> Placement:
        (x, y, z), (roll, pitch, yaw), scale = actor.instance["pos"], degrees_of(actor.rotation), actor.scale
        name = f"{actor.entry['name'][:16]}_{actor.template.get('gname', 'asset')}"
        rotation = [math.radians(each) + 0 for each in (-roll, pitch, -yaw)]
        model = self.models[actor.entry["name"]].key
        return Placement(actor.key, name, model, [x, -y, z + self.lift_of(actor, scale[2])], rotation, scale)

    def _model(self, name: str, template: dict[str, Any]) -> Model:
        size = [side / (50 if self.world.is_construction else 100) for side in template["box"]]
        if (asset := self.library.get(template["typeId"])) is None:
            return Model(fingerprint(name, size)[:16], name, "", size, [0, 0, size[2] / 2])
        return model_of(asset, name, size)


def _view(camera: Camera) -> View:
    """It tracks its target with Y up. Straight down, the picture's right is +x."""
    x, y, z = (to - at for at, to in zip(camera.location, camera.target, strict=True))
    rotation = (math.atan2(math.hypot(x, y), -z), 0.0, math.atan2(-x, y) if x or y else 0.0)
    at_x, at_y, at_z = camera.location
    return View(camera.name, "wide", (at_x, at_y, at_z), rotation, camera.lens, _CLIP)
