"""The sides from which a model may ask to see a scene, and the part of a picture."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from ..common.schema import suggest
from .reply import ToolError

Region = tuple[float, float, float, float]

_SMALLEST_REGION = 0.01
NAMED: dict[str, tuple[float, float] | None] = {
    "camera": None,
    "three_quarter": (40, 25),
    "front": (0, 0),
    "right": (90, 0),
    "back": (180, 0),
    "left": (-90, 0),
    "top": (0, 90),
    "bottom": (0, -90),
}


@dataclass(frozen=True)
class Viewpoint:
    label: str
    angles: tuple[float, float] | None
    """None for the scene's camera."""

    @classmethod
    def parse(cls, text: str) -> Self:
        name = "_".join(text.lower().replace("-", " ").split())
        if name in NAMED:
            return cls(name, NAMED[name])
        with suppress(ValueError):
            azimuth, elevation = map(float, text.split(","))
            if abs(azimuth) <= 360 and abs(elevation) <= 90:
                return cls(f"azimuth {azimuth:g}, elevation {elevation:g}", (azimuth, elevation))
        raise ToolError(
            f"There is no view {text[:40]!r}. {suggest(name, NAMED)} "
            'Or give "azimuth,elevation" in degrees, within ±360 and ±90.'
        )


def checked_region(region: list[float] | None) -> Region:
    match region or [0, 0, 1, 1]:
        case [left, top, right, bottom] if (
            min(left, top) >= 0
            and max(right, bottom) <= 1
            and round(min(right - left, bottom - top), 6) >= _SMALLEST_REGION
        ):
            return left, top, right, bottom
    raise ToolError(
        f"region must be [x0,y0,x1,y1] within 0..1, with x1 and y1 at least {_SMALLEST_REGION} beyond x0 and y0. "
        "The top left quarter is [0,0,0.5,0.5]."
    )
