"""What lies within a camera's frame."""

from dataclasses import dataclass
from itertools import product
from typing import Self

import bpy
import numpy as np

from .bodies import corners, sizes
from .shape import Array

_LATTICE = np.array(list(product((0.05, 0.35, 0.65, 0.95), repeat=3)))


@dataclass(frozen=True)
class Frustum:
    position: Array
    to_clip: Array

    @classmethod
    def of(cls, camera: bpy.types.Object | None, scene: bpy.types.Scene) -> Self | None:
        """None without a camera, and for a panoramic one, which has no frame to speak of."""
        if camera is None or camera.data.type not in ("PERSP", "ORTHO"):
            return None
        render = scene.render
        projection = camera.calc_matrix_camera(
            bpy.context.evaluated_depsgraph_get(),
            x=render.resolution_x,
            y=render.resolution_y,
            scale_x=render.pixel_aspect_x,
            scale_y=render.pixel_aspect_y,
        )
        pose = camera.matrix_world.normalized()
        return cls(np.array(pose.translation), np.array(projection @ pose.inverted_safe()))

    def holds(self, points: Array) -> Array:
        return (self._margins(points) >= 0).all(axis=-1)

    def holds_boxes(self, boxes: Array) -> Array:
        return self.holds(corners(boxes)).all(axis=-1)

    def meets_boxes(self, boxes: Array) -> Array:
        """False where a box is wholly beyond one of the six sides."""
        return (self._margins(corners(boxes)) >= 0).any(axis=-2).all(axis=-1)

    def share_of_boxes(self, boxes: Array) -> Array:
        """Roughly how much of each box is in frame."""
        return self.holds(boxes[..., :1, :] + _LATTICE * sizes(boxes)[..., None, :]).mean(axis=-1)

    def on_screen(self, points: Array) -> Array:
        """Where points fall, from -1 to 1 across the frame. Those outside it are moved to its edge."""
        clip = self._clip(points)
        return np.clip(clip[..., :2] / np.maximum(clip[..., 3:], 1e-12), -1, 1)

    def on_near_plane(self, points: Array) -> Array:
        """Where the line of sight to each point begins."""
        near = np.column_stack([self.on_screen(points), np.full(len(points), -1), np.ones(len(points))])
        world = near @ np.linalg.pinv(self.to_clip).T
        return world[:, :3] / world[:, 3:]

    def _clip(self, points: Array) -> Array:
        return points @ self.to_clip[:, :3].T + self.to_clip[:, 3]

    def _margins(self, points: Array) -> Array:
        clip = self._clip(points)
        return np.concatenate([clip[..., 3:] - clip[..., :3], clip[..., 3:] + clip[..., :3]], axis=-1)
