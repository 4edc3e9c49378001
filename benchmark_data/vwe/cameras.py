"""Where upstream's five cameras stand, in Blender's frame."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .maps import is_number, is_vector
from .world import Actor

VIEWS = ("front", "back", "left", "right", "top")
"""What the files are. Upstream tells its models left, right, front, back and top."""
LENS = 31.0
_ELEVATION = math.radians(28)
_Point = Sequence[float]


@dataclass(frozen=True)
class Camera:
    name: str
    location: _Point
    target: _Point
    lens: float = LENS


def stated_cameras(stated: Mapping[str, Any]) -> list[Camera]:
    """From `camera_params.json`. A ValueError says what is wrong with it."""
    lists = [
        [[float(n) for n in line.split(",")] for line in str(stated.get(key)).split("\n") if line.strip()]
        for key in ("cam_pos", "cam_target")
    ]
    places, targets = (each * len(VIEWS) if len(each) == 1 else each for each in lists)
    lens = stated.get("lens", LENS)
    if not (len(places) == len(targets) == len(VIEWS) and all(map(is_vector, places + targets)) and is_number(lens)):
        raise ValueError("wrong count")
    return [Camera(*each, lens) for each in zip(VIEWS, places, targets, strict=True)]


def cameras_around(actors: Sequence[Actor]) -> list[Camera]:
    """By the rule of upstream's offline agent."""
    points = [(x, -y, z) for x, y, z in (actor.instance["pos"] for actor in actors)] or [(-5, -5, 0), (5, 5, 0)]
    lows, highs = ([extreme(axis) for axis in zip(*points, strict=True)] for extreme in (min, max))
    x, y, z = ((low + high) / 2 for low, high in zip(lows, highs, strict=True))
    *spans, rise = (max(high - low, 0.1) for low, high in zip(lows, highs, strict=True))
    height = max(rise, 8)
    far = max(2.5 * max(*spans, height), 20)
    out, up = far * math.cos(_ELEVATION), z + max(0.6 * rise, far * math.sin(_ELEVATION)) + 0.3 * height
    places = [(x, y - out, up), (x, y + out, up), (x - out, y, up), (x + out, y, up), (x, y, z + 1.1 * far + height)]
    targets = [*[(x, y, z + 0.35 * height)] * 4, (x, y, z)]
    rounded = ([[round(each, 2) for each in point] for point in some] for some in (places, targets))
    return [Camera(name, place, target) for name, place, target in zip(VIEWS, *rounded, strict=True)]
