"""What a preview is of: the objects that were asked for, or else what the scene is about."""

from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cached_property

import bpy
import numpy as np

from ...bridge.errors import RequestError
from ..facts.settings import describe_units
from ..geometry.bodies import Bodies, point_gaps
from ..geometry.capture import capture_rendered
from ..geometry.frustum import Frustum
from ..geometry.shape import Array
from ..geometry.staging import stage
from ..stand_in import author_camera
from ..views.inside import find_spots, furnishings_of, spot_at
from ..views.location import Location, Target

_MOST_TRIANGLES_SEARCHED_FOR_ROOMS = 150_000


@dataclass(eq=False)
class Subject:
    """At one frame."""

    framed: Target
    location: Location | None = None
    """Only where the subject was found by its shape."""
    eye: Frustum | None = None

    @cached_property
    def essential(self) -> Target:
        """What nothing may hide: of a room, that is its furniture and not its walls."""
        location, eye = self.location, self.eye
        if location is None or location.subject is not location.setting:
            return self.framed
        is_near = eye is not None and point_gaps(eye.position, self.framed.box) < self.framed.size / 2
        if not is_near and location.bodies.triangle_count > _MOST_TRIANGLES_SEARCHED_FOR_ROOMS:
            return self.framed
        room = spot_at(location, eye.position) if eye else None
        if room is None:
            # A camera outside a roofed building means its outside.
            room = next((spot for spot in find_spots(location, furnishings=2) if not (eye and spot.roofed)), None)
        return (room and furnishings_of(location, room)) or self.framed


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
    location = Location(stage(pieces, eye), 0.0, describe_units(scene).metres_per_unit)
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
    objects = {obj.name_full: obj for obj in bpy.context.scene.objects}
    matched: set[str] = set()
    for pattern in patterns:
        wildcard = pattern.casefold().replace("[", "[[]")
        found = [pattern] if pattern in objects else [n for n in objects if fnmatchcase(n.casefold(), wildcard)]
        if not found:
            raise RequestError(f"No object matches {pattern!r}. {_nearest(pattern, list(objects))}")
        matched.update(found)
    return {name for name, obj in objects.items() if _descends_from(obj, matched)}


def _descends_from(obj: bpy.types.Object | None, names: set[str]) -> bool:
    while obj and obj.name_full not in names:
        obj = obj.parent
    return obj is not None


def _nearest(pattern: str, names: list[str]) -> str:
    containing = [name for name in names if pattern.strip("*").casefold() in name.casefold()]
    nearest = containing[:3] or get_close_matches(pattern, names, n=3, cutoff=0)
    return f"Nearest: {', '.join(map(repr, nearest))}." if nearest else "The scene is empty."


def _owned_by(bodies: Bodies, names: set[str]) -> Array:
    return np.array([name in names for name in bodies.names], bool)[bodies.owner_of]
