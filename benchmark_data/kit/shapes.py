"""A low-poly model as flat-shaded faces, and the solids that it is put together from. Z is up, the front is -Y."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..rotations import matrix_of, quaternion_of

Point = Sequence[float]
_ORIGIN = (0.0, 0.0, 0.0)


class Shape:
    """Each solid stands on `at`, and is turned about that point by `turn` degrees."""

    def __init__(self, seed: str) -> None:
        self.faces: dict[str, list[list[Point]]] = defaultdict(list)
        """Convex polygons, by their colour's sRGB code."""
        self.chance = random.Random(seed)

    def lathe(
        self,
        colour: str,
        profile: Sequence[tuple[float, float]],
        at: Point = _ORIGIN,
        sides: int = 8,
        turn: Point = _ORIGIN,
        stretch: Point = (1, 1, 1),
        rough: float = 0,
    ) -> None:
        """`profile` is pairs of a radius and a height, from the bottom up. Both ends are closed."""

        def corner(radius: float, height: float, side: int) -> Point:
            angle, radius = math.tau * (side + 0.5) / sides, radius * (1 + self.chance.uniform(-rough, rough))
            height += self.chance.uniform(-rough, rough) * radius / 2 * (height != profile[0][1])
            return radius * math.cos(angle) * stretch[0], radius * math.sin(angle) * stretch[1], height * stretch[2]

        rings = [[corner(*level, side) for side in range(sides)] for level in profile]
        faces = [rings[0][::-1], rings[-1]]
        for low, high in pairwise(rings):
            faces += [[low[n - 1], low[n], high[n], high[n - 1]] for n in range(sides)]
        self._add(colour, faces, at, turn)

    def post(
        self,
        colour: str,
        radius: float,
        height: float,
        at: Point = _ORIGIN,
        top: float | None = None,
        sides: int = 8,
        turn: Point = _ORIGIN,
    ) -> None:
        self.lathe(colour, [(radius, 0), (radius if top is None else top, height)], at, sides, turn)

    def box(self, colour: str, size: Point, at: Point = _ORIGIN, turn: Point = _ORIGIN) -> None:
        self.lathe(colour, [(math.sqrt(0.5), 0), (math.sqrt(0.5), 1)], at, 4, turn, size)

    def blob(
        self, colour: str, radius: float, at: Point = _ORIGIN, stretch: Point = (1, 1, 1), rough: float = 0.14
    ) -> None:
        profile = [(radius * r, radius * z) for r, z in ((0.5, 0), (0.92, 0.42), (1, 0.95), (0.74, 1.5), (0.28, 1.8))]
        self.lathe(
            colour,
            profile,
            at,
            7,
            (0, 0, self.chance.uniform(0, 360)) if stretch[0] == stretch[1] else _ORIGIN,
            stretch,
            rough,
        )

    def gable(self, colour: str, size: Point, at: Point = _ORIGIN, turn: Point = _ORIGIN) -> None:
        """A prism with its ridge along X."""
        x, y, z = size[0] / 2, size[1] / 2, size[2]
        left, right = ([(side, -y, 0), (side, y, 0), (side, 0, z)] for side in (-x, x))
        self._add(
            colour, [left[::-1], right, *([left[n - 1], left[n], right[n], right[n - 1]] for n in range(3))], at, turn
        )

    def roof(self, colour: str, size: Point, at: Point, thickness: float = 0.14) -> None:
        """Two slabs that lie on a gable of that size, and overhang it."""
        slope, length = math.degrees(math.atan2(size[2], size[1] / 2)), math.hypot(size[2], size[1] / 2)
        for side in (-1, 1):
            middle = at[0], at[1] + side * size[1] * 0.28, at[2] + size[2] * 0.44
            self.box(colour, (size[0] * 1.14 + 0.002 * side, length * 1.17, thickness), middle, (-side * slope, 0, 0))

    def around(self, count: int, radius: float, z: float = 0) -> list[Point]:
        angles = [math.tau * n / count for n in range(count)]
        return [(radius * math.cos(angle), radius * math.sin(angle), z) for angle in angles]

    def bounds(self) -> tuple[list[float], list[float]]:
        axes = list(zip(*(point for faces in self.faces.values() for face in faces for point in face), strict=True))
        return list(map(min, axes)), list(map(max, axes))

    def _add(self, colour: str, faces: Sequence[Sequence[Point]], at: Point, turn: Point) -> None:
        rows = list(zip(matrix_of(quaternion_of(turn)), at, strict=True))
        self.faces[colour] += [
            [[a * x + b * y + c * z + shift for (a, b, c), shift in rows] for x, y, z in face] for face in faces
        ]
