"""Where a square camera stands, and how to frame points with it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from mathutils import Matrix

from ..geometry.shape import Array

UP = np.array([0.0, 0, 1])

_SENSOR_MM = 36.0


@dataclass(frozen=True, eq=False)
class Pose:
    position: Array
    axes: Array
    """Rows: right, up, forward."""
    lens: float
    near: float = 0.0
    """Whatever is closer than this is cut away."""

    @classmethod
    def framing(cls, points: Array, azimuth: float, elevation: float, lens: float, margin: float) -> Self:
        """The nearest pose from that side that has all the points in frame, centred."""
        axes = axes_from(azimuth, elevation)
        slope = _SENSOR_MM / 2 / lens / margin
        local = axes @ points.T  # a row for each axis, along which numpy reduces ten times as fast
        across, depth = local[:2], local[2]
        upper, lower = (np.array([across, -across]) - slope * depth).max(axis=2)
        back = -(upper + lower).max() / (2 * slope)
        # Seen end on, something long and thin would put the camera on its tip.
        back = min(back, depth.min() - max(0.1 * np.ptp(local, axis=1).max(), 1e-5))
        centre = (upper - lower) / 2
        for _ in range(3):  # perspective shifts the middle of the picture along the axis that has room to spare
            screen = (across - centre[:, None]) / (depth - back)
            centre += (screen.max(axis=1) + screen.min(axis=1)) / 2 * (depth.mean() - back)
        return cls(np.append(centre, back) @ axes, axes, lens)

    @cached_property
    def euler(self) -> tuple[float, float, float]:
        x, y, z = Matrix((self.axes * [[1], [1], [-1]]).T.tolist()).to_euler()
        return x, y, z

    def rays(self, per_side: int) -> Array:
        steps = ((np.arange(per_side) + 0.5) / per_side - 0.5) * _SENSOR_MM / self.lens
        across, up = np.meshgrid(steps, steps)
        rays = np.column_stack([across.ravel(), up.ravel(), np.ones(across.size)]) @ self.axes
        return rays / np.linalg.norm(rays, axis=1, keepdims=True)

    def depths(self, points: Array) -> Array:
        return (points - self.position) @ self.axes[2]


def axes_from(azimuth: float, elevation: float) -> Array:
    """The axes of a level camera that looks from that side: azimuth 0 is the front (-Y), 90 the right (+X)."""
    turn, rise = math.radians(azimuth), math.radians(elevation)
    forward = -np.array([math.sin(turn) * math.cos(rise), -math.cos(turn) * math.cos(rise), math.sin(rise)])
    right = np.array([math.cos(turn), math.sin(turn), 0])
    return np.array([right, np.cross(right, forward), forward])


def azimuth_of(forward: Array) -> float:
    return math.degrees(math.atan2(-forward[0], forward[1]))
