"""What a preview is of: the objects that were asked for, or else what the scene is about."""

from dataclasses import dataclass
from functools import cached_property

import bpy
import numpy as np

from ..facts.settings import describe_units
from ..geometry.bodies import Bodies, point_gaps
from ..geometry.capture import capture_rendered
from ..geometry.frustum import Frustum
from ..geometry.shape import Array
from ..geometry.staging import stage
from ..queries.naming import Roster
from ..stand_in import author_camera
from ..views.inside import find_spots, furnishings_of, spot_at
from ..views.landmark import around_landmark
from ..views.location import Location, Target

_MOST_TRIANGLES_SEARCHED_FOR_ROOMS = 150_000
_SMALLEST_ROOM_M = 2.0


@dataclass(eq=False)
class Subject:
    """At one frame."""

    framed: Target
    location: Location | None = None
    """Only where the subject was found by its shape."""
    eye: Frustum | None = None

    @cached_property
    def furniture(self) -> Target | None:
        """If the subject is a room, what its own walls must not hide."""
        location, eye = self.location, self.eye
        if location is None or location.subject is not location.setting:
            return None
        is_near = eye is not None and point_gaps(eye.position, self.framed.box) < self.framed.size / 2
        is_heavy = location.bodies.triangle_count > _MOST_TRIANGLES_SEARCHED_FOR_ROOMS
        if (is_heavy and not is_near) or self.framed.size * location.metres_per_unit < _SMALLEST_ROOM_M:
            return None
        room = spot_at(location, eye.position) if eye else None
        if room is None:
            # A camera outside a roofed building means its outside.
            room = next((spot for spot in find_spots(location, furnishings=2) if not (eye and spot.roofed)), None)
        return furnishings_of(location, room) if room else None


def find_subject(names: set[str]) -> Subject | None:
    """The named objects, or without names the subject of the scene. None if nothing of that renders."""
    scene, capture = bpy.context.scene, capture_rendered()
    if names:
        bodies = capture.bodies[capture.seen | _owned_by(capture.bodies, names)].with_faces().in_pieces()
        chosen = _owned_by(bodies, names)
        return Subject(Target(bodies, chosen)) if chosen.any() else None
    pieces = capture.surfaces().in_pieces()
    if not len(pieces):
        return None
    eye = Frustum.of(author_camera(scene), scene)
    staging = stage(pieces, eye)
    location = Location(around_landmark(staging, eye) if eye else staging, 0.0, describe_units(scene).metres_per_unit)
    return Subject(location.subject, location, eye)


def with_what_moves(subjects: list[Subject]) -> list[Target]:
    """Each frame's subject, and whatever else is not in the same place at all the frames."""
    places: dict[str, set[bytes]] = {}
    for subject in subjects:
        bodies = subject.framed.bodies
        for name, box in zip(*bodies.per_owner(bodies.boxes), strict=True):
            places.setdefault(name, set()).add(box.tobytes())
    moving = {name for name, boxes in places.items() if len(boxes) > 1}
    targets = []
    for subject in subjects:
        target = subject.framed
        if subject.location and moving:
            movers = _owned_by(target.bodies, moving) & ~subject.location.staging.backdrop
            target = Target(target.bodies, target.chosen | movers)
        targets.append(target)
    return targets


def match_objects(patterns: list[str]) -> set[str]:
    """The names of the scene's objects that match, and of all their children."""
    roster = Roster(bpy.context.scene)
    return roster.families(name for pattern in patterns for name in roster.find(pattern))


def _owned_by(bodies: Bodies, names: set[str]) -> Array:
    return np.array([name in names for name in bodies.names], bool)[bodies.owner_of]
