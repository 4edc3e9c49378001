"""The pictures of a submission and its task, as a judge is shown them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PIL import Image

from ...common.pictures import read_picture
from ...common.sheets import Grid
from ...llm.messages import Part
from ...llm.pictures import LONGEST_SIDE, Picture
from .. import result
from .digest import quoted

# Pictures past a group's share go together on one sheet. 20 in all is where providers begin to restrict their size.
_MOST_REFERENCES, _MOST_VIEWS, _MOST_IMAGES = 5, 8, 4
_GLANCE_SIDE = 1024
_UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


@dataclass(frozen=True)
class Plate:
    """One picture in a request."""

    names: Sequence[str]
    """What a judge calls the pictures on it. An author's file names are none of them, as a name can mislead."""
    caption: str
    picture: Picture


def shown(plates: Sequence[Plate]) -> list[Part]:
    return [part for plate in plates for part in (plate.caption, plate.picture)]


def names_on(plates: Sequence[Plate]) -> list[str]:
    return [name for plate in plates for name in plate.names]


@dataclass(frozen=True)
class Gallery:
    folder: Path
    references: Sequence[result.Picture]
    views: Sequence[result.Picture]
    images: Sequence[result.Picture]
    clips: Sequence[result.Clip]

    @cached_property
    def target(self) -> list[Plate]:
        return self._plates(_numbered("reference", self.references), "from the brief", _MOST_REFERENCES)

    @cached_property
    def submission(self) -> list[Plate]:
        views = self._plates({view.name: view.path for view in self.views}, "a view that we rendered", _MOST_VIEWS)
        images = self._plates(_numbered("image", self.images), "delivered by the author", _MOST_IMAGES)
        return [*views, *images, *self._timelines(LONGEST_SIDE)]

    @cached_property
    def glance(self) -> list[Plate]:
        """All of it on a few sheets, for a judge that can ask for more."""
        return [
            *self._plates(_numbered("reference", self.references), "from the brief", 1, _GLANCE_SIDE),
            *self._plates({view.name: view.path for view in self.views}, "views that we rendered", 1),
            *self._plates(_numbered("image", self.images[:1]), "delivered by the author", 1, _GLANCE_SIDE),
            *self._timelines(_GLANCE_SIDE)[:1],
        ]

    @property
    def file_names(self) -> str:
        images = (f"image {number} is {quoted(each.name)}" for number, each in enumerate(self.images, 1))
        clips = (f"clip {number} is {quoted(each.name)}" for number, each in enumerate(self.clips, 1))
        return "\n".join((*images, *clips))

    def _plates(self, paths: dict[str, str], kind: str, most: int, side: int = LONGEST_SIDE) -> list[Plate]:
        pictures = self._read(paths)
        alone = list(pictures)[: most - (len(pictures) > most)]
        plates = [Plate([name], f"{name} ({kind}):", Picture.of(pictures.pop(name), side)) for name in alone]
        if pictures:
            plates.append(Plate(list(pictures), f"{', '.join(pictures)} ({kind}):", _sheet(pictures, LONGEST_SIDE)))
        return plates

    def _timelines(self, side: int) -> list[Plate]:
        plates = []
        for number, clip in enumerate(self.clips, 1):
            if frames := self._read({str(index): path for index, path in enumerate(clip.frames, 1)}):
                caption = f"clip {number} (the author's video, as {len(frames)} evenly spaced moments in order):"
                plates.append(Plate([f"clip {number}"], caption, _sheet(frames, side)))
        return plates

    def _read(self, paths: dict[str, str]) -> dict[str, Image.Image]:
        """An author's broken picture is left out. The list of delivered files says what is wrong with it."""
        pictures = {}
        for name, path in paths.items():
            try:
                pictures[name] = read_picture(self.folder / path)
            except FileNotFoundError:
                raise
            except _UNREADABLE:
                continue
            pictures[name].thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        return pictures


def _numbered(kind: str, pictures: Sequence[result.Picture]) -> dict[str, str]:
    return {f"{kind} {number}": picture.path for number, picture in enumerate(pictures, 1)}


def _sheet(pictures: dict[str, Image.Image], side: int) -> Picture:
    """No larger than its pictures need, as a model is paid by the pixel."""
    first, longest = next(iter(pictures.values())), max(max(each.size) for each in pictures.values())
    grid = Grid.fitting(len(pictures), first.width / first.height, side)
    needed = max(grid.columns, grid.rows) * (max(longest, 128) + grid.strip)
    grid = Grid.fitting(len(pictures), first.width / first.height, min(side, needed), grid.columns)
    return Picture.of(grid.compose(list(pictures.values()), list(pictures)))
