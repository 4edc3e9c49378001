"""A world's views, put together from rendered patches, flat sky and the views from before an edit."""

import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps, ImageStat

from ...bridge.requests import RenderViews
from ...bridge.views import Rendering, RenderSettings, View
from ...bridge.worlds import Outline, Outlined
from ...common.pictures import write_png_quickly
from .patches import MARGIN, Rectangle, area, around, covering, merged, reach_of, renderable, within

Ask = Callable[[Any], Any]
_MOST_CHANGES, _MOST_OF_THE_WORLD = 24, 0.7
_POLL_SECONDS = 0.02
_RIM = MARGIN // 2
"""Of a patch, where the denoiser saw too little."""


@dataclass
class Darkroom:
    """Keep one for a scene in which nothing changes but placements, and each edit costs only what it can alter."""

    _key: object = None
    _things: list[Outlined] = field(default_factory=list)
    _pictures: dict[str, Image.Image] = field(default_factory=dict)
    _covered: dict[str, Rectangle] = field(default_factory=dict)

    def copy(self) -> "Darkroom":
        return replace(self, _pictures={name: each.copy() for name, each in self._pictures.items()})

    def develop(self, ask: Ask, views: Sequence[View], settings: RenderSettings, folder: Path) -> Rendering:
        """Write `<folder>/<name>.png` for each view."""
        size = settings.resolution, round(settings.resolution / settings.aspect)
        if not (things := ask(Outline())):
            self._key = None
            rendering: Rendering = ask(RenderViews(list(views), settings, str(folder.absolute())))
            return rendering
        if self._key != (views, settings):
            self._pictures, self._things = {}, []
        changed = _in_only_one(self._things, things) if self._pictures else None
        corners = [point for each in things for point in each.corners]
        wholes = {view.name: renderable(covering(corners, view, size)) for view in views}
        plans = {view.name: self._patches(view, wholes[view.name], changed, size) for view in views}
        parts = {
            view.name: [
                replace(view, name=f"{view.name}{n}", region=list(each))
                for n, each in enumerate(plans[view.name] or [wholes[view.name]] * (plans[view.name] is None))
            ]
            for view in views
        }
        self._key, has_ended = None, threading.Event()
        with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch, ThreadPoolExecutor(1) as thread:

            def finish(name: str) -> None:
                """While the next view renders."""
                for part in parts[name]:
                    while not (Path(scratch, f"{part.name}.png").exists() or has_ended.wait(_POLL_SECONDS)):
                        pass
                self._paste(name, plans[name], wholes[name], size, Path(scratch))
                write_png_quickly(self._pictures[name], folder / f"{name}.png")

            finished, wanted = thread.map(finish, parts), list(chain(*parts.values()))
            try:
                rendering = ask(RenderViews(wanted, settings, scratch)) if wanted else Rendering("none", [])
            finally:
                has_ended.set()
            list(finished)
        self._key, self._things, self._covered = (views, settings), things, wholes
        return rendering

    def _patches(
        self, view: View, whole: Rectangle, changed: Sequence[Outlined] | None, size: tuple[int, int]
    ) -> list[Rectangle] | None:
        """None if it is all to be rendered."""
        if changed is None or len(changed) > _MOST_CHANGES:
            return None
        bounds = around(whole, self._covered[view.name])
        reaches = (reach_of(each.corners, min(0.0, *(z for _, _, z in each.corners))) for each in changed)
        patches = list(map(renderable, merged(within(covering(each, view, size), bounds) for each in reaches)))
        return patches if sum(map(area, patches)) < _MOST_OF_THE_WORLD * area(whole) else None

    def _paste(
        self, name: str, patches: Sequence[Rectangle] | None, whole: Rectangle, size: tuple[int, int], scratch: Path
    ) -> None:
        for number, place in enumerate([whole] if patches is None else patches):
            with Image.open(scratch / f"{name}{number}.png") as file:
                patch = file.convert("RGB")
            if patches is None:
                self._pictures[name] = Image.new("RGB", size, _sky_in(patch, place, size))
            sides = zip(place, (0, 0, *size), (_RIM, _RIM, -_RIM, -_RIM), strict=True)
            left, top, right, bottom = (at if at == edge else at + inward for at, edge, inward in sides)
            if right > left and bottom > top:
                kept = patch.crop((left - place[0], top - place[1], right - place[0], bottom - place[1]))
                self._pictures[name].paste(kept, (left, top))


def _in_only_one(before: Sequence[Outlined], after: Sequence[Outlined]) -> list[Outlined]:
    old, new = ({(each.look, *chain(*each.corners)): each for each in things} for things in (before, after))
    return [each for key, each in (old | new).items() if (key in old) != (key in new)]


def _sky_in(patch: Image.Image, place: Rectangle, size: tuple[int, int]) -> tuple[int, ...]:
    """From its margin, on a side where the frame has not cut that off."""
    inner = ImageOps.crop(patch, min(_RIM, min(patch.size) // 4))
    width, height = inner.size
    strips = ((0, 0, 2, height), (0, 0, width, 2), (width - 2, 0, width, height), (0, height - 2, width, height))
    free = next((strip for strip, at, edge in zip(strips, place, (0, 0, *size), strict=True) if at != edge), strips[0])
    return tuple(map(round, ImageStat.Stat(inner.crop(free)).mean))
