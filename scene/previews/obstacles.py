"""Finding what stands between an eye and the subject."""

from functools import cached_property

import numpy as np

from ..geometry.bodies import point_gaps, sizes
from ..geometry.shape import Array
from ..views.sight import Sight
from .subject import Subject

_MOST_LAYERS = 8
_BLOCKED = 0.1
"""With this share of the subject hidden, a view is blocked."""
_IN_THE_WAY = 0.015
_STEP = 0.003
_FITTING_DEPTH = 0.035
"""How far a door or a picture may stand out from its wall, as a share of the room's diagonal."""


class Obstacles:
    """Each answer says which of the scene's bodies are meant."""

    def __init__(self, subject: Subject) -> None:
        self.target, self._is_a_room = subject.furniture or subject.framed, subject.furniture is not None
        self._others = np.flatnonzero(~self.target.chosen)
        self._centre = self.target.box.mean(axis=0)

    def before(self, eye: Array) -> Array:
        crossed = self._crossings(eye)
        if crossed.any(axis=1).mean() < _BLOCKED:
            return np.zeros(crossed.shape[1], bool)
        return crossed.mean(axis=0) >= _IN_THE_WAY

    def fittings(self, walls: Array, eye: Array) -> Array:
        """Doors, panelling and pictures, whose black backs would be left standing where those walls were."""
        bodies, depth = self.target.bodies, _FITTING_DEPTH * self.target.size
        found = np.zeros(len(bodies), bool)
        if not self._is_a_room:
            return found
        for axis, low, high in (layer for wall in bodies.boxes[walls] for layer in self._layers(wall, eye, depth)):
            is_floor = axis == 2 and high < self._centre[2]  # a rug is not to go with it
            if not is_floor and (eye[axis] - low) * (self._centre[axis] - low) < 0:
                found |= (bodies.boxes[:, 0, axis] > low - depth) & (bodies.boxes[:, 1, axis] < high + depth)
        # A cupboard keeps its back, unless it was joined to the wall.
        stands_out = np.isin(bodies.owner_of, np.setdiff1d(bodies.owner_of[~found], bodies.owner_of[walls]))
        return found & ~stands_out

    def _layers(self, wall: Array, eye: Array, depth: float) -> list[tuple[int, float, float]]:
        """The axis across a wall, and where on it the wall begins and ends. A room in one piece has several."""
        if point_gaps(self._centre, wall) > 0:
            return [(axis, *wall[:, axis]) for axis in np.flatnonzero(sizes(wall) < 3 * depth).tolist()]
        nearest = np.clip(eye, *wall)
        return [(axis, nearest[axis], nearest[axis]) for axis in np.flatnonzero(nearest != eye).tolist()]

    @cached_property
    def _sight(self) -> Sight:
        return Sight(self.target.bodies[self._others], np.zeros(len(self._others), bool))

    def _crossings(self, eye: Array) -> Array:
        """For lines from the target to the eye, which bodies each passes through."""
        points, step = self.target.points, _STEP * self.target.size
        if self._is_a_room:  # drawn inwards, or a window frame would have its own wall cut from every side
            points = self._centre + 0.7 * (points - self._centre)
        lengths = np.linalg.norm(eye - points, axis=1)
        rays = (eye - points) / lengths[:, None]
        crossed = np.zeros((len(points), len(self.target.bodies)), bool)
        travelled, live = np.full(len(points), step), np.arange(len(points))
        for _ in range(_MOST_LAYERS if len(self._others) else 0):
            hits = self._sight.cast(points[live] + rays[live] * travelled[live, None], rays[live])
            travelled[live] += hits.distances + step
            met = travelled[live] < lengths[live]
            # What is planted in the ground is not blocked by it.
            is_ground = (np.abs(hits.normals[:, 2]) > 0.5) & (hits.points[:, 2] < min(self._centre[2], eye[2]))
            crossed[live[met & ~is_ground], self._others[hits.bodies[met & ~is_ground]]] = True
            if not len(live := live[met]):
                break
        return crossed
