"""Rotations in the map's frame: degrees about X, then Y, then Z; and quaternions as [x, y, z, w]."""

import math
from collections.abc import Sequence

_LOCKED = 1e-6


def quaternion_of(degrees: Sequence[float]) -> list[float]:
    (cx, cy, cz), (sx, sy, sz) = ([ratio(math.radians(each) / 2) for each in degrees] for ratio in (math.cos, math.sin))
    x, y = sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz
    return [x, y, cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz]


def unit(quaternion: Sequence[float]) -> list[float]:
    length = math.hypot(*quaternion)
    return [each / length for each in quaternion] if length else [0, 0, 0, 1]


def matrix_of(quaternion: Sequence[float]) -> list[list[float]]:
    x, y, z, w = unit(quaternion)
    return [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]


def degrees_of(quaternion: Sequence[float]) -> list[float]:
    m = matrix_of(quaternion)
    level = math.hypot(m[0][0], m[1][0])
    if level < _LOCKED:  # it points straight up or down, where X and Z are one axis
        angles = 0.0, math.atan2(-m[2][0], level), math.atan2(-m[0][1], m[1][1])
    else:
        angles = math.atan2(m[2][1], m[2][2]), math.atan2(-m[2][0], level), math.atan2(m[1][0], m[0][0])
    return list(map(math.degrees, angles))


def degrees_between(first: Sequence[float], second: Sequence[float]) -> float:
    agreement = abs(sum(a * b for a, b in zip(unit(first), unit(second), strict=True)))
    return 2 * math.degrees(math.acos(min(agreement, 1)))
