"""The scene as the choosers of views need it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...bridge.views import ViewKind
from ..geometry.bodies import Bodies, corners, diagonals, enclose, sizes
from ..geometry.shape import Array
from ..geometry.staging import Staging
from .glass import find_glass
from .pose import UP, Pose
from .sight import NOTHING, Sight

_SIGHT_POINTS = 120
_MOST_OUTLINE_TRIANGLES = 100_000


@dataclass(frozen=True)
class Shot:
    """A candidate for a view."""

    kind: ViewKind
    pose: Pose
    shows: list[str] = field(default_factory=list)
    on_kept: Callable[[], None] | None = None
    """Tells its chooser, so that later shots show something else."""


@dataclass(eq=False)
class Target:
    """Some of the scene's bodies, to be framed and seen."""

    bodies: Bodies
    chosen: Array

    @cached_property
    def box(self) -> Array:
        return enclose(self.bodies.boxes[self.chosen])

    @property
    def size(self) -> float:
        return max(float(diagonals(self.box)), 1e-6)

    @property
    def is_plain(self) -> bool:
        """A bare box or the like, which means something only in its setting."""
        return self.chosen.sum() < 3 and self.bodies[self.chosen].triangle_count < 100

    @cached_property
    def points(self) -> Array:
        return self.bodies[self.chosen].surface_points(_SIGHT_POINTS)

    @cached_property
    def outline(self) -> Array:
        """Points that are in frame only if all of it is."""
        own = self.bodies[self.chosen]
        if own.triangle_count > _MOST_OUTLINE_TRIANGLES and len(own) > 20:
            return corners(own.boxes).reshape(-1, 3)
        vertices = own.world_mesh()[0]
        return vertices[:: 1 + len(vertices) // _MOST_OUTLINE_TRIANGLES]


@dataclass(eq=False)
class Location:
    staging: Staging
    front: float
    """The azimuth that counts as the front."""
    metres_per_unit: float

    @property
    def bodies(self) -> Bodies:
        return self.staging.bodies

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.bodies, find_glass(self.bodies))

    @cached_property
    def subject(self) -> Target:
        return Target(self.bodies, self.staging.subject)

    @cached_property
    def setting(self) -> Target:
        return self.target(self.staging.setting)

    @cached_property
    def main(self) -> Target:
        return self.target(self.staging.main)

    @cached_property
    def product(self) -> Target:
        return self.target(self.staging.product)

    def restaged(self, staging: Staging) -> "Location":
        """The same bodies, read another way. Their rays are costly to prepare, and are kept."""
        other = Location(staging, self.front, self.metres_per_unit)
        other.sight = self.sight
        return other

    def target(self, chosen: Array) -> Target:
        return self.subject if np.array_equal(chosen, self.staging.subject) else Target(self.bodies, chosen)

    def is_open_air(self, position: Array, target: Target) -> bool:
        """Not under the ground, and not inside a solid, unless that is a room or a dome around the target."""
        boxes = self.bodies.boxes
        if (around := self.sight.encloser(position)) != NOTHING:
            return bool(
                (boxes[around, 0] <= target.box.mean(axis=0)).all() and (boxes[around, 1] >= target.box[1]).all()
            )
        over, under = self.sight.cast(position, np.array([UP, -UP])).bodies
        if over == NOTHING or (under != NOTHING and under != over):
            return True
        return bool(sizes(boxes[over])[:2].min() < target.size or boxes[over, 0, 2] > target.box[1, 2])
