"""Wide views from outside, framed on the subject."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..geometry.backdrop import form_of
from ..geometry.bodies import corners, diagonals, sizes
from ..geometry.shape import Array
from .layouts import Role
from .location import Location, Shot, Target
from .pose import Pose

# Azimuth from the front, and elevation. No two share an elevation, or a round subject would look the same in both.
ANGLES: dict[Role, tuple[float, float]] = {
    Role.FRONT: (0, 10),
    Role.LEFT: (-60, 22),
    Role.RIGHT: (65, 16),
    Role.HIGH: (-135, 42),
    Role.REAR: (160, 28),
    Role.TOP: (0, 80),
}

_MARGIN = 1.12
_CLEAR = 0.93
_SPARSE = 0.04
_MOST_CONTEXT = 5.0
"""How many times the size of the subject a view of its surroundings may take in."""
_TURNS, _RISES, _LENSES = (0, 15, -15, 30, -30, 50, -50), (0, 12, 25), (50, 32, 20)
# Departures from the ideal, mildest first: turn, rise, and step closer with a wider lens.
_DEPARTURES = sorted(
    itertools.product(_TURNS, _RISES, _LENSES), key=lambda d: abs(d[0]) / 15 + d[1] / 10 + (50 - d[2]) / 14
)


def wide_shots(location: Location, role: Role, contents: Target | None = None) -> Iterator[Shot]:
    """Candidates for one of ANGLES, best first. `contents` are things that the subject's own walls must not hide."""
    azimuth, elevation = ANGLES[role]
    target = _target(location, role)
    wants_setting = role in (Role.HIGH, Role.TOP) or (role is Role.FRONT and location.staging.setting_may_be_meant)
    outline = _with_some_setting(location, target) if wants_setting else target.outline
    if contents and role is Role.HIGH:
        azimuth += 180  # from behind, an open room is only its walls
    size = sizes(target.box)
    flatness = max(0.0, 1 - 3 * size[2] / max(size[:2].max(), 1e-9))
    elevation = max(elevation, elevation * 0.7 + 22 * flatness)  # a plan is not seen from its edge

    def pose(turn: float, rise: float, lens: float) -> Pose:
        return Pose.framing(outline, location.front + azimuth + turn, min(elevation + rise, 86), lens, _MARGIN)

    tried = set()
    for turn, rise, lens in _DEPARTURES:
        if (turn, rise) not in tried and _is_clear(location, target, candidate := pose(turn, rise, lens), contents):
            tried.add((turn, rise))
            yield Shot("wide", candidate)
    # Walled in on that side: cut away whatever stands before the subject.
    ideal = pose(*_DEPARTURES[0])
    yield Shot("wide", replace(ideal, near=0.98 * ideal.depths(target.outline).min()))


def _is_clear(location: Location, target: Target, pose: Pose, contents: Target | None) -> bool:
    sight, foreground = location.sight, ~location.staging.backdrop
    if not location.is_open_air(pose.position, target) or sight.share_visible(pose, target.points, foreground) < _CLEAR:
        return False
    if contents and sight.share_visible(pose, contents.points, contents.chosen) < 0.6:
        return False
    return sight.share_visible(pose, target.points, target.chosen) > 0.7


def _target(location: Location, role: Role) -> Target:
    """The high views take in the surroundings. In a sparse scene, the low ones close in on the main group."""
    if role in (Role.HIGH, Role.TOP):
        return location.setting if location.staging.setting_may_be_meant else _with_surroundings(location)
    product = location.product
    if role is Role.RIGHT and product.size < 0.4 * location.subject.size and not product.is_plain:
        return product  # beside its table or its landscape, it is a speck
    if role is not Role.FRONT and location.main.size < 0.6 * location.subject.size:
        overview = Pose.framing(location.subject.outline, location.front, 30, _LENSES[0], _MARGIN)
        hits = location.sight.glimpse(overview, per_side=32)
        if (hits.found & location.staging.subject[hits.bodies]).mean() < _SPARSE:
            return location.main
    return location.subject


def _with_some_setting(location: Location, target: Target) -> Array:
    """Where the setting is too vast to show, as much of it as leaves the subject easy to see."""
    if location.setting.size <= target.size:
        return target.outline
    reach = 0.6 * target.size * np.array([[-1, -1, 0], [1, 1, 0]])
    return corners(np.clip(target.box + reach, *location.setting.box))


def _with_surroundings(location: Location) -> Target:
    """The subject with the terrain that it stands in and the solids outside the author's frame, if not too vast."""
    staging, bodies = location.staging, location.bodies
    chosen = staging.subject.copy()
    # Specks are left out: they would widen the view and not be seen in it.
    others = np.flatnonzero(~staging.subject & (diagonals(bodies.boxes) > 0.05 * location.subject.size))
    largest = others[np.argsort(-diagonals(bodies.boxes[others]), kind="stable")[:100]]
    chosen[np.setdiff1d(others, largest)] = True
    for body in largest:
        form = form_of(bodies, body)
        chosen[body] = form.is_terrain if staging.backdrop[body] else not form.is_sheet  # a sheet: a softbox or a card
    whole = location.target(chosen)
    return whole if whole.size < _MOST_CONTEXT * location.subject.size else location.subject
