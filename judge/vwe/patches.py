"""The parts of a view that are worth rendering. Most of an asset world's is flat sky, and an edit changes little."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from ...bridge.views import View

Point = Sequence[float]
Rectangle = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

MARGIN = 12
"""The denoiser needs to see around a pixel."""
_SENSOR, _LEAST_SIDE = 36.0, 4
_SHADOWS = ((-1.01, 1.01), (0.41, -0.41))
"""How far each sun's shadow falls along x and y, for each metre of height."""
_SHADE = 0.6
"""How far a thing darkens its surroundings by hiding the sky, in its own heights."""
_WORTH_A_RENDER = 90 * 90
"""Each render costs as much as this many pixels."""


def covering(points: Iterable[Point], view: View, size: tuple[int, int]) -> Rectangle:
    """With a margin. If a point lies behind the camera, the whole view."""
    (pitch, _, yaw), (width, height) = view.rotation, size
    sin_p, cos_p, sin_y, cos_y, focal = (
        math.sin(pitch),
        math.cos(pitch),
        math.sin(yaw),
        math.cos(yaw),
        view.lens / _SENSOR * width,
    )
    (at_x, at_y, at_z), across, down = view.location, [], []
    for x, y, z in points:
        right, ahead = (x - at_x) * cos_y + (y - at_y) * sin_y, (y - at_y) * cos_y - (x - at_x) * sin_y
        if not (depth := ahead * sin_p - (z - at_z) * cos_p) > view.clip[0]:
            return 0, 0, width, height
        across.append(width / 2 + focal * right / depth)
        down.append(height / 2 - focal * (ahead * cos_p + (z - at_z) * sin_p) / depth)
    found = min(across) - MARGIN, min(down) - MARGIN, max(across) + MARGIN + 1, max(down) + MARGIN + 1
    return within((int(found[0]), int(found[1]), int(found[2]), int(found[3])), (0, 0, width, height))


def reach_of(corners: Sequence[Point], floor: float) -> Iterator[Point]:
    """Points around all that a thing can shade."""
    near = _SHADE * (max(z for _, _, z in corners) - floor)
    for x, y, z in corners:
        yield x, y, z
        yield from ((x + dx * (z - floor), y + dy * (z - floor), floor) for dx, dy in _SHADOWS)
        yield from ((x + dx * near, y + dy * near, floor) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))


def merged(rectangles: Iterable[Rectangle]) -> list[Rectangle]:
    """Two become one wherever that is no more to render."""
    left = [each for each in rectangles if area(each)]
    while pair := next(
        (p for p in combinations(left, 2) if area(around(*p)) < sum(map(area, p)) + _WORTH_A_RENDER), None
    ):
        left = [*(each for each in left if each not in pair), around(*pair)]
    return left


def renderable(rectangle: Rectangle) -> Rectangle:
    """Cycles refuses a sliver. In place of what is out of view, it is a corner of the sky."""
    left, top, right, bottom = rectangle if area(rectangle) else (0, 0, 0, 0)
    left, top = max(0, min(left, right - MARGIN)), max(0, min(top, bottom - MARGIN))
    return left, top, max(right, left + _LEAST_SIDE), max(bottom, top + _LEAST_SIDE)


def area(rectangle: Rectangle) -> int:
    return max(rectangle[2] - rectangle[0], 0) * max(rectangle[3] - rectangle[1], 0)


def around(first: Rectangle, second: Rectangle) -> Rectangle:
    return min(first[0], second[0]), min(first[1], second[1]), max(first[2], second[2]), max(first[3], second[3])


def within(first: Rectangle, second: Rectangle) -> Rectangle:
    return max(first[0], second[0]), max(first[1], second[1]), min(first[2], second[2]), min(first[3], second[3])
