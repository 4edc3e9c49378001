"""Wide views from outside, framed on the subject."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from ..geometry.backdrop import form_of
from ..geometry.bodies import diagonals, sizes
from .location import Location, Shot, Target
from .pose import Pose

# Azimuth from the front, and elevation. No two share an elevation, or a round subject would look the same in both.
ANGLES: dict[str, tuple[float, float]] = {
    "front_context": (0, 10),
    "left_oblique": (-60, 22),
    "right_oblique": (65, 16),
    "high_isometric": (-135, 42),
    "rear_context": (160, 28),
    "top_overview": (0, 80),
}

_MARGIN = 1.12
_CLEAR = 0.93
_SPARSE = 0.04
_TURNS, _RISES, _LENSES = (0, 15, -15, 30, -30, 50, -50), (0, 12, 25), (50, 32, 20)
# Departures from the ideal, mildest first: turn, rise, and step closer with a wider lens.
_DEPARTURES = sorted(product(_TURNS, _RISES, _LENSES), key=lambda d: abs(d[0]) / 15 + d[1] / 10 + (50 - d[2]) / 14)


def wide_shots(location: Location, name: str) -> Iterator[Shot]:
    """Candidates for one of ANGLES, best first."""
    azimuth, elevation = ANGLES[name]
    target = _target(location, name)
    size = sizes(target.box)
    flatness = max(0.0, 1 - 3 * size[2] / max(size[:2].max(), 1e-9))
    elevation = max(elevation, elevation * 0.7 + 22 * flatness)  # a plan is not seen from its edge

    def pose(turn: float, rise: float, lens: float) -> Pose:
        return Pose.framing(target.outline, location.front + azimuth + turn, min(elevation + rise, 86), lens, _MARGIN)

    tried = set()
    for turn, rise, lens in _DEPARTURES:
        if (turn, rise) not in tried and _is_clear(location, target, candidate := pose(turn, rise, lens)):
            tried.add((turn, rise))
            yield Shot("wide", candidate)
    # Walled in on that side: cut away whatever stands before the subject.
    ideal = pose(*_DEPARTURES[0])
    yield Shot("wide", replace(ideal, near=0.98 * ideal.depths(target.outline).min()))


def _is_clear(location: Location, target: Target, pose: Pose) -> bool:
    sight, foreground = location.sight, ~location.staging.backdrop
    if sight.share_visible(pose, target.points, foreground) < _CLEAR:
        return False
    return target is location.subject or sight.share_visible(pose, target.points, target.chosen) > 0.6


def _target(location: Location, name: str) -> Target:
    """The high views take in the surroundings. In a sparse scene, the low ones close in on the main group."""
    if name in ("high_isometric", "top_overview"):
        return _with_surroundings(location)
    main = location.target(location.staging.main)
    if name != "front_context" and main.size < 0.6 * location.subject.size:
        overview = Pose.framing(location.subject.outline, location.front, 30, _LENSES[0], _MARGIN)
        hits = location.sight.glimpse(overview, per_side=32)
        if (hits.found & location.staging.subject[hits.bodies]).mean() < _SPARSE:
            return main
    return location.subject


def _with_surroundings(location: Location) -> Target:
    """The subject with the terrain that it stands in and the solids outside the author's frame, if not too vast."""
    staging, bodies = location.staging, location.bodies
    chosen = staging.subject.copy()
    others = np.flatnonzero(~staging.subject)
    largest = others[np.argsort(-diagonals(bodies.boxes[others]), kind="stable")[:100]]
    chosen[np.setdiff1d(others, largest)] = True
    for body in largest:
        form = form_of(bodies, body)
        chosen[body] = form.is_terrain if staging.backdrop[body] else not form.is_sheet  # a sheet: a softbox or a card
    whole = location.target(chosen)
    return whole if whole.size < 5 * location.subject.size else location.subject
