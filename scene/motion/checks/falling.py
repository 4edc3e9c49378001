"""Whether things fall as gravity has them, and rest on something."""

from collections.abc import Iterator

import numpy as np
from mathutils import Vector

from ..kinds import is_a, names_of
from ..recording import Recording
from ..solids import Array, Solid
from .measured import Measured, judged
from .suspects import box_depths

_ALLOWANCE, _FEWEST_FRAMES = 0.15, 5
_CONTACT, _RESTING_FRAMES = 0.01, 6
_DIRECTIONS = np.array([[np.cos(angle), np.sin(angle)] for angle in np.linspace(0, 2 * np.pi, 16, endpoint=False)])


def gravity(recording: Recording) -> Iterator[Measured]:
    scene = recording.scene
    pull = float(-scene.gravity[2])
    flights = [(each, run) for each in recording.movers if each.is_simulated and (run := _flight(each, recording))]
    flights += [(solid, (start, end)) for solid, start, end in keyed_drops(recording)]
    for solid, (start, end) in flights if scene.use_gravity else ():
        heights = (solid.poses[:, :3, 3] if solid.is_simulated else solid.centres)[start : end + 1, 2]
        fitted = -2 * _curvature(heights) * recording.fps**2
        has_drag = solid.is_simulated and (recording.has_forces or solid.obj.rigid_body.linear_damping > 0.1)
        if pull <= 0 or has_drag or (abs(fitted - pull) > _ALLOWANCE * pull and is_a("light", names_of(solid.obj))):
            drop = solid.centres[0, 2] - solid.centres[-1, 2]
            is_sound = pull > 0 and (drop > 0 or recording.has_forces or recording.pushed_until)
            yield judged(
                is_sound, solid.name, end, drop, "m", f"{'sinks' if drop > 0 else 'rises'} by {abs(drop):.3g} m in all"
            )
        else:
            message = f"falls at {round(fitted, 2) + 0:g} m/s², where gravity is {pull:.3g}"
            yield judged(
                abs(fitted - pull) <= _ALLOWANCE * pull, solid.name, (start + end) // 2, fitted, "m/s²", message
            )


def _curvature(heights: Array) -> float:
    """The leading term of the best parabola."""
    squares = (np.arange(len(heights)) - (len(heights) - 1) / 2) ** 2
    return float((squares - squares.mean()) @ heights / ((squares - squares.mean()) ** 2).sum())


def _flight(body: Solid, recording: Recording) -> tuple[int, int] | None:
    """Its longest run of frames with a steady, upright acceleration, if it touches nothing then."""
    free = recording.free_from.get(body.name, 0)
    if body.name in recording.jointed or len(body.poses) - free < _FEWEST_FRAMES + 1:
        return None
    velocity = np.diff(body.poses[free:, :3, 3], axis=0) * recording.fps
    push = np.diff(velocity, axis=0) * recording.fps
    is_level = np.linalg.norm(push[:, :2], axis=1) < 0.5 + 0.1 * np.linalg.norm(velocity[1:, :2], axis=1)
    is_going = (np.abs(velocity[1:, 2]) > 0.05) | (np.abs(push[:, 2]) > 0.3)
    is_steady = np.abs(np.diff(push[:, 2])) < 0.5
    start, end = _longest_run((is_level & is_going)[1:] & (is_level & is_going)[:-1] & is_steady)
    if end == start or end - start + 3 < _FEWEST_FRAMES:
        return None
    is_as_expected = abs(push[start, 2] - recording.scene.gravity[2]) < 1  # then it is in the air, with no need to look
    return (
        (free + start, free + end + 2)
        if is_as_expected or _is_clear(body, free + (start + end) // 2 + 1, recording)
        else None
    )


def keyed_drops(recording: Recording) -> Iterator[tuple[Solid, int, int]]:
    """What keys bring down through the air onto something. A lift, a lid or an orbit is none."""
    for solid in recording.movers:
        if solid.is_simulated or solid.obj.parent or solid.obj.constraints or solid.obj.rigid_body:
            continue
        start, end = _longest_run(np.diff(solid.centres[:, 2]) < -1e-5)
        *across, down = solid.centres[start] - solid.centres[end]
        is_drop = end - start + 1 >= _FEWEST_FRAMES and down > max(1.5 * solid.size, np.hypot(*across))
        was_lifted = solid.centres[start, 2] - solid.centres[0, 2] > down / 2
        if (
            is_drop
            and not was_lifted
            and _is_clear(solid, (start + end) // 2, recording)
            and not _is_clear(solid, end, recording)
        ):
            yield solid, start, end


def _is_clear(solid: Solid, index: int, recording: Recording) -> bool:
    return next(recording.everything.touching(solid, index, _CONTACT), None) is None


def _longest_run(flags: Array) -> tuple[int, int]:
    """The index of its first, and the one after its last."""
    edges = np.flatnonzero(np.diff(np.concatenate([[False], flags, [False]]))).reshape(-1, 2)
    start, end = edges[np.diff(edges).argmax()] if len(edges) else (0, 0)
    return int(start), int(end)


def support(recording: Recording) -> Iterator[Measured]:
    """At the last frame, of what lies still after being simulated or having come down."""
    last = len(recording.frames) - 1
    for solid in recording.movers:
        is_still = np.ptp(solid.poses[-_RESTING_FRAMES:], axis=0).max() < 2e-3
        has_come_down = not solid.obj.parent and solid.centres[0, 2] - solid.centres[-1, 2] > solid.size
        is_held = solid.name in recording.jointed or recording.free_from.get(solid.name, 0) > last
        if not is_still or is_held or not (solid.is_simulated or has_come_down) or not len(solid.mesh.points):
            continue
        if under := solid.is_simulated and _body_under(solid, last, recording):
            yield judged(True, solid.name, last, 0, "m", f"rests on {under.name}")
            continue
        touched = recording.everything.touching(solid, last, _CONTACT)
        if (first := next(touched, None)) is None:
            foot = min(solid.placed(last).points, key=lambda point: point[2])
            below = recording.everything.first_hit(last, foot, foot - (0, 0, 1000), solid)
            gap = below[1] if below else max(foot[2], 0)
            yield judged(
                False,
                solid.name,
                last,
                gap,
                "m",
                f"hangs still in the air, {f'{gap:.3g} m above {below[0].name}' if below else 'over nothing'}",
            )
        elif (
            (solid.is_simulated and (first.is_simulated or _is_well_within(solid, first, last)))
            or (overhang := _overhang(solid, first, last)) <= 0
            or next(touched, None)
        ):
            yield judged(True, solid.name, last, 0, "m", f"rests on {first.name}")
        else:
            yield judged(
                False,
                solid.name,
                last,
                overhang,
                "m",
                f"should topple off {first.name}: its middle is {overhang:.3g} m past its footing",
            )


def _is_well_within(solid: Solid, ground: Solid, index: int) -> bool:
    """Then the solver has seen to its balance."""
    at = ground.at(index)
    return bool(
        (np.abs(solid.centres[index] - ground.centres[at]) + solid.reaches[index] < ground.reaches[at])[:2].all()
    )


def _body_under(solid: Solid, index: int, recording: Recording) -> Solid | None:
    """In a pile, boxes tell well enough, and much sooner than meshes."""
    centre, reach = solid.centres[index], solid.reaches[index]
    for other in recording.everything.near(index, centre, reach + _CONTACT):
        if other.is_simulated and other.centres[index, 2] < centre[2] - reach[2] / 4:
            axes, halves = (
                np.array([[getattr(each, name)[index]] for each in (solid, other)]) for name in ("axes", "halves")
            )
            if box_depths((other.centres[index] - centre)[None], axes, halves)[0] > -_CONTACT:
                return other
    return None


def _overhang(solid: Solid, ground: Solid, index: int) -> float:
    """How far its middle lies outside what it stands on, beyond what a rounded or top-heavy thing is allowed."""
    mine, theirs, gap = solid.placed(index), ground.placed(index), _CONTACT + solid.margin + ground.margin
    centre, reach = solid.centres[solid.at(index)], solid.reaches[solid.at(index)]
    feet = mine.points[np.argsort(mine.points[:, 2])[:200]]
    contacts = [point for point in feet if theirs.tree.find_nearest(Vector(point), gap)[0] is not None]
    if _outside(centre, contacts, solid) > 0:  # a plank on a post touches it with no corner of its own
        spots = (centre + reach * (x, y, -1.01) for x in np.linspace(-1, 1, 15) for y in np.linspace(-1, 1, 15))
        undersides = [
            hit for spot in spots if (hit := mine.tree.ray_cast(Vector(spot), Vector((0, 0, 1)))[0]) is not None
        ]
        contacts += [np.array(point) for point in undersides if theirs.tree.find_nearest(point, gap)[0] is not None]
        near = theirs.points[(np.abs(theirs.points - centre) <= reach + gap).all(axis=1)][:500]
        contacts += [point for point in near if mine.tree.find_nearest(Vector(point), gap)[0] is not None]
    return _outside(centre, contacts, solid) if contacts else 0


def _outside(centre: Array, contacts: list[Array], solid: Solid) -> float:
    reaches = (np.array(contacts).reshape(-1, 3) - centre)[:, :2] @ _DIRECTIONS.T
    return float(-reaches.max(axis=0, initial=-np.inf).min() - 0.15 * solid.size)
