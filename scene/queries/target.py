"""What is to be measured: some named objects, or the subject."""

from dataclasses import dataclass, field

import numpy as np

from ...bridge.errors import RequestError
from ...bridge.facts import Part
from ..facts.kinship import all_readings
from ..geometry.bodies import Bodies
from ..geometry.capture import Capture
from ..geometry.frustum import Frustum
from ..geometry.shape import Array
from ..geometry.staging import stage
from .naming import Roster


@dataclass
class Target:
    names: set[str]
    heads: set[str]
    """Those of the names that were asked for, and not only brought along as children."""
    bodies: Bodies
    surroundings: Bodies
    """All else that a camera can see."""
    readings: dict[str, Bodies] = field(default_factory=dict)
    """Of a subject, the likeliest first."""


def named_target(patterns: list[str], roster: Roster, capture: Capture) -> Target:
    heads = {name for pattern in patterns for name in roster.find(pattern)}
    names = roster.families(heads)
    others = capture.bodies[capture.seen & ~_belongs(capture.bodies, names)]
    return Target(names, heads, owned_by(capture.bodies, names).with_faces(), others.with_faces())


def subject_target(roster: Roster, capture: Capture, frustum: Frustum | None) -> Target:
    if not len(surfaces := capture.surfaces()):
        raise RequestError("Nothing in the scene renders, so it has no subject. Build something, or name `objects`.")
    pieces = surfaces.in_pieces()
    staging = stage(pieces, frustum)
    readings = {name: pieces[chosen] for name, chosen in all_readings(staging, bare_parts(roster)).items()}
    subject = pieces[staging.subject]
    return Target(set(subject.owners()), set(), subject, pieces[~staging.subject], readings)


def bare_parts(roster: Roster) -> dict[str, Part]:
    """With their names and parents alone."""
    nought = 0.0, 0.0, 0.0
    return {
        name: Part(name, obj.type, obj.parent and obj.parent.name_full, [], True, nought, nought, nought)
        for name, obj in roster.objects.items()
    }


def owned_by(bodies: Bodies, names: set[str]) -> Bodies:
    return bodies[_belongs(bodies, names)]


def _belongs(bodies: Bodies, names: set[str]) -> Array:
    return np.array([name in names for name in bodies.names], bool)[bodies.owner_of]
