"""The common checks as a few plain fields each, for people who would rather not write JSON.

A preset says itself as a sentence, whatever its values. Its `checks` raise an InputError for values that make no sense.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from ...common.errors import InputError
from .expectation import format_value
from .picking import Picked

Written = dict[str, Any]
_ADJECTIVES = {"height": "high", "width": "wide", "depth": "deep"}
_BOUNDS = {"at_least": "min", "at_most": "max"}
_ENGINES = {"cycles": "Cycles", "eevee": "EEVEE", "workbench": "Workbench"}
_LONGEST_NAME = 200


class Preset(ABC):
    @abstractmethod
    def sentence(self) -> str: ...

    @abstractmethod
    def condition(self) -> Written: ...

    def checks(self) -> list[Written]:
        return [self.condition() | {"settles": True}]


@dataclass(frozen=True)
class Size(Preset):
    picked: Picked | None
    """None for the subject."""
    side: str
    metres: float
    tolerance: float
    """In percent, as everywhere here."""

    def sentence(self) -> str:
        what = "The subject" if self.picked is None else f"“{self.picked.name}”" if self.picked.name else "An object"
        return f"{what} is {format_value(self.metres, 'm')} {_ADJECTIVES[self.side]}{_give_or_take(self.tolerance)}."

    def condition(self) -> Written:
        of = {"name": self.picked.pattern()} if self.picked else "subject"
        return {"of": of, "expect": {self.side: _about(self.metres, "m", self.tolerance, self.side)}}


@dataclass(frozen=True)
class Count(Preset):
    named: str
    object_type: str
    comparison: str
    count: int

    def sentence(self) -> str:
        kind = {"any": "", "font": "text "}.get(self.object_type, f"{self.object_type} ")
        named = f" named like “{self.named.strip()}”" if self.named.strip() else ""
        return f"The scene has {_so_many(self.comparison, self.count, f'{kind}object')}{named}."

    def condition(self) -> Written:
        of: Written = {"role": "objects"} if self.object_type == "any" else {"type": self.object_type}
        if name := self.named.strip():
            if len(name) > _LONGEST_NAME:
                raise InputError("no object has so long a name. Shorten it.")
            if self.count == 0:
                raise InputError("a name cannot show that something is absent. Count by type, or judge it by eye.")
            of["name"] = name
        return {"of": of, "expect": {"count": _bound(self.comparison, self.count)}}


@dataclass(frozen=True)
class Triangles(Preset):
    triangles: int

    def sentence(self) -> str:
        return f"The scene has {_so_many('at_most', self.triangles, 'triangle')}."

    def condition(self) -> Written:
        # The objects' total is the one that renders; the scene's is the viewport's.
        return {"of": "objects", "expect": {"triangles": {"max": _positive(self.triangles, "budget")}}}


@dataclass(frozen=True)
class Lights(Preset):
    comparison: str
    count: int

    def sentence(self) -> str:
        return f"The scene has {_so_many(self.comparison, self.count, 'light')}."

    def condition(self) -> Written:
        return {"of": "lights", "expect": {"count": _bound(self.comparison, self.count)}}


@dataclass(frozen=True)
class Lens(Preset):
    lens: float
    tolerance: float

    def sentence(self) -> str:
        return f"The camera's lens is {format_value(self.lens, 'mm')}{_give_or_take(self.tolerance)}."

    def condition(self) -> Written:
        lens = _about(self.lens, "mm", self.tolerance, "focal length")
        return {"of": "camera", "expect": {"projection": "perspective", "lens": lens}}


@dataclass(frozen=True)
class Connected(Preset):
    gap_metres: float

    def sentence(self) -> str:
        gap = f"over {format_value(self.gap_metres, 'm')}" if self.gap_metres else "at all"
        return f"The subject holds together, with no gap {gap}."

    def condition(self) -> Written:
        return {"of": "subject", "expect": {"gap": {"max": f"{self.gap_metres:.6g} m"}}}


@dataclass(frozen=True)
class Engine(Preset):
    engine: str

    def sentence(self) -> str:
        return f"The scene renders with {_ENGINES[self.engine]}."

    def condition(self) -> Written:
        return {"of": "scene", "expect": {"engine": self.engine}}


@dataclass(frozen=True)
class Timing(Preset):
    seconds: float
    fps: float

    def sentence(self) -> str:
        return f"The animation lasts {format_value(self.seconds, 's')} at {format_value(self.fps, 'fps')}."

    def condition(self) -> Written:
        if self.seconds * _positive(self.fps, "frame rate") < 0.5:
            raise InputError("the duration is less than a frame. Make it longer.")
        # To the nearest frame, and with room for 23.976 to be typed as 23.98.
        duration, fps = f"{self.seconds:.6g} ± {0.5 / self.fps:.6g}", f"{self.fps:.6g} ± 0.005"
        return {"of": "scene", "expect": {"duration": duration, "fps": fps}}


@dataclass(frozen=True)
class Resolution(Preset):
    role: ClassVar[str] = "scene"
    lead: ClassVar[str] = "The render resolution is"
    width: int
    height: int

    def sentence(self) -> str:
        return f"{self.lead} {self.width} × {self.height} pixels."

    def condition(self) -> Written:
        size = {"width": _positive(self.width, "width"), "height": _positive(self.height, "height")}
        return {"of": self.role, "expect": size}


class ImageSize(Resolution):
    role, lead = "image", "A delivered image has"


class VideoSize(Resolution):
    role, lead = "video", "A delivered video has"


@dataclass(frozen=True)
class Fixed(Preset):
    """One with nothing to fill in."""

    words: str
    written: Written

    def sentence(self) -> str:
        return self.words

    def condition(self) -> Written:
        return self.written


FIXED = {
    "in_frame": Fixed(
        "The subject is wholly within the camera's frame.", {"of": "camera", "expect": {"subject_in_frame": "100%"}}
    ),
    "turntable": Fixed(
        "The subject turns once about Z, at a steady speed and in a seamless loop.",
        {"of": "subject", "expect": {"turn_z": "360 ± 2", "turn_speed_variation": {"max": "2%"}, "loops": True}},
    ),
    "loops": Fixed(
        "Something moves, and all that moves ends where it began.",
        {"of": {"where": {"moves": True}}, "each": True, "expect": {"count": {"min": 1}, "loops": True}},
    ),
    "files": Fixed("No file that the scene needs is missing.", {"of": "scene", "expect": {"missing_files": 0}}),
}
WITH_FIELDS: dict[str, type[Preset]] = {
    "size": Size,
    "count": Count,
    "triangles": Triangles,
    "connected": Connected,
    "lights": Lights,
    "lens": Lens,
    "timing": Timing,
    "resolution": Resolution,
    "engine": Engine,
    "image": ImageSize,
    "video": VideoSize,
}


def _positive(value: float, name: str) -> float:
    if value <= 0:
        raise InputError(f"the {name} is zero. Enter a larger one.")
    return value


def _about(value: float, unit: str, tolerance: float, name: str) -> str:
    return f"{_positive(value, name):.6g} {unit} ± {tolerance:.6g}%"


def _give_or_take(tolerance: float) -> str:
    return f", ± {format_value(tolerance)}%" if tolerance else ""


def _bound(comparison: str, count: int) -> int | Written:
    if comparison == "at_least" and count == 0:
        raise InputError("every scene has at least 0. Enter a larger number.")
    return {_BOUNDS[comparison]: count} if comparison in _BOUNDS else count


def _so_many(comparison: str, count: int, noun: str) -> str:
    return f"{comparison.replace('_', ' ')} {count:,} {noun}{'s' * (count != 1)}"
