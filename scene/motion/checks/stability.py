"""Whether a simulation holds together, gains energy from nowhere, or never comes to rest."""

from collections.abc import Iterator

import numpy as np

from ..recording import Recording
from ..solids import Array, Solid
from .measured import Measured, judged
from .rolling import rolling_axis

_JUMP, _SWELLING, _FASTEST_PARTICLE = 10, 10, 340
_SCENES_AWAY, _NEAREST_AWAY = 5, 25.0
_GAIN, _WINDOW = 0.2, 5
_REST_METRES, _REST_RADIANS, _SECONDS_TO_SETTLE, _STRAGGLERS = 0.01, 0.1, 4, 0.1


def blow_up(recording: Recording) -> Iterator[Measured]:
    starts = np.nan_to_num(
        [each.centres[0] for each in recording.solids] + [each.points[0, 0] for each in recording.skins]
    ).reshape(-1, 3)
    reach = max((np.nan_to_num(each.size) for each in recording.solids), default=0) + (
        np.ptp(starts, axis=0).max() if len(starts) else 0
    )
    far = max(_SCENES_AWAY * reach / 2, _NEAREST_AWAY)
    for solid in (each for each in recording.solids if each.moves):
        yield _wildness(solid.name, solid.centres, solid.size, far if solid.is_simulated else np.inf, _can_blink(solid))
    for skin in recording.skins:
        sizes, is_solved = (
            np.linalg.norm(np.ptp(skin.points, axis=1), axis=1),
            any(each.obj == skin.obj and each.cache for each in recording.solvers),
        )
        if skin.has_points and is_solved and sizes.max() > _SWELLING * max(sizes[0], 0.01):
            yield judged(
                False,
                skin.obj.name,
                (sizes > _SWELLING * sizes[0]).argmax(),
                sizes.max(),
                "m",
                f"swells from {sizes[0]:.3g} m to {sizes.max():.3g} m",
            )
        elif skin.has_points:
            yield _wildness(
                skin.obj.name, skin.points.mean(axis=1), sizes[0], far if is_solved else np.inf, can_blink=False
            )
    for swarm in (each for each in recording.swarms if each.system is not None and each.moves):
        speeds = {index: np.linalg.norm(new - old, axis=1).max() * recording.fps for index, old, new in swarm.steps}
        if swarm.lost_at is not None:
            yield judged(False, swarm.obj.name, swarm.lost_at, 0, "m", "has particles at no finite place")
        else:
            index = max(speeds, key=lambda index: speeds[index])
            yield judged(
                speeds[index] < _FASTEST_PARTICLE,
                swarm.obj.name,
                index,
                speeds[index],
                "m/s",
                f"has particles as fast as {speeds[index]:.3g} m/s",
            )


def _can_blink(solid: Solid) -> bool:
    """It is scaled to nothing at times, as what is recycled is while it goes back."""
    return bool(solid.scales.max(axis=1).min() < 0.1 * solid.scales.max())


def _wildness(name: str, places: Array, size: float, far: float, can_blink: bool) -> Measured:
    if not (is_finite := np.isfinite(places).all(axis=1)).all():
        return judged(False, name, is_finite.argmin(), 0, "m", "is at no finite place")
    away, steps = np.linalg.norm(places - places[0], axis=1), np.linalg.norm(np.diff(places, axis=0), axis=1)
    if away.max() > far:
        return judged(
            False, name, (away > far).argmax(), away.max(), "m", f"leaves the scene, and ends {away[-1]:.3g} m away"
        )
    padded = np.pad(steps, 2)  # out and back again is two steps, so the neighbours are the next but one
    is_jump = (steps > _JUMP * np.maximum(padded[:-4], padded[4:])) & (steps > 2 * size) & (not can_blink)
    index = int(is_jump.argmax() if is_jump.any() else steps.argmax())
    return judged(
        not is_jump.any(),
        name,
        index + 1,
        steps[index],
        "m",
        f"{'jumps' if is_jump.any() else 'moves at most'} {steps[index]:.3g} m in one frame",
    )


def energy(recording: Recording) -> Iterator[Measured]:
    """Of all the rigid bodies together, from when nothing else drives them."""
    bodies, start = [each for each in recording.movers if each.is_simulated], recording.pushed_until
    joints = (obj.rigid_body_constraint for obj in recording.scene.objects if obj.rigid_body_constraint)
    is_driven = recording.has_forces or any(each.type in ("MOTOR", "GENERIC_SPRING") for each in joints)
    if not bodies or is_driven or len(recording.frames) - start < 2 * _WINDOW:
        return
    scene = recording.scene
    gravity, rate = (
        np.array(scene.gravity) * scene.use_gravity,
        recording.fps / max(scene.rigidbody_world.time_scale, 1e-3),
    )
    kinetic, potential = np.array([_energies(each, gravity, rate) for each in bodies]).transpose(1, 0, 2)[..., start:]
    total = (kinetic + potential).sum(axis=0)
    # A bounce within a frame hides that frame's speed, so the mark to stay under is the most of several frames.
    recent = np.lib.stride_tricks.sliding_window_view(total, _WINDOW).max(axis=1)
    from_rest = start == 0 and recording.frames[0] <= scene.rigidbody_world.point_cache.frame_start
    marks = np.minimum.accumulate(np.concatenate([[potential[:, 0].sum() if from_rest else np.inf] * _WINDOW, recent]))[
        : len(total)
    ]
    marks[:_WINDOW] = np.minimum(marks[:_WINDOW], total[:_WINDOW]) if not from_rest else marks[:_WINDOW]
    least = sum(each.obj.rigid_body.mass * 9.81 * (0.05 + each.size / 4) for each in bodies)
    gains = (total - marks) / max(
        potential[:, 0].sum() + kinetic[:, 0].sum() * (not from_rest) - np.percentile(potential.sum(axis=0), 5), least
    )
    index = int((gains > _GAIN).argmax() if gains.max() > _GAIN else gains.argmax())
    culprit = bodies[
        int(((kinetic + potential)[:, index] - (kinetic + potential)[:, max(index - _WINDOW, 0)]).argmax())
    ]
    gain = max(float(gains.max()), 0)
    yield judged(
        gain <= _GAIN,
        culprit.name,
        start + index + 1,
        gain,
        "share",
        f"and the other bodies gain {gain:.0%} of their energy from nowhere",
    )


def _energies(body: Solid, gravity: Array, rate: float) -> tuple[Array, Array]:
    """Between each frame and the next. It spins as a solid of two thirds its box would."""
    places, mass = body.poses[:, :3, 3], body.obj.rigid_body.mass
    spin = (body.turns[:, None] @ body.axes[:-1])[:, 0] * rate
    inertia = ((body.halves[0] ** 2).sum() - body.halves[0] ** 2) / 4.5
    kinetic = ((np.diff(places, axis=0) * rate) ** 2).sum(axis=1) + spin**2 @ inertia
    return mass * kinetic / 2, -mass * (places[1:] + places[:-1]) / 2 @ gravity


def settling(recording: Recording) -> Iterator[Measured]:
    """Of bodies that have fallen and had time to come to rest. A pile may creep, and have a few stragglers."""
    second = round(recording.fps)
    if len(recording.frames) <= second or (
        recording.pushed_until >= len(recording.frames) - second and not recording.asked.settling
    ):
        return
    found = []
    for body in (each for each in recording.movers if _should_rest(each, recording)):
        last = body.centres[-second - 1 :]
        moved, turned = (
            np.linalg.norm(last - last[-1], axis=1).max(),
            np.linalg.norm(np.cumsum(body.turns[-second:], axis=0), axis=1).max(),
        )
        message = f"moves {moved * 100:.3g} cm and turns {turned:.2g} rad in the last second"
        found.append(
            judged(
                moved < (_REST_METRES if recording.asked.settling else max(_REST_METRES, body.size / 10))
                and turned < _REST_RADIANS,
                body.name,
                len(recording.frames) - 1,
                moved,
                "m",
                message,
            )
        )
    restless = sum(each.verdict == "fail" for each in found)
    yield from (each for each in found if each.verdict == "pass" or restless > _STRAGGLERS * len(found))


def _should_rest(body: Solid, recording: Recording) -> bool:
    heights = body.centres[:, 2]
    drop = heights[0] - heights.min()
    if not body.is_simulated or body.name in recording.jointed or drop < body.size / 2:
        return False
    landed = (heights < heights.min() + 0.1 * drop).argmax()
    if recording.asked.settling:
        return True
    has_had_time = len(heights) - landed > _SECONDS_TO_SETTLE * recording.fps and not recording.has_forces
    bounces = np.ptp(heights[-round(recording.fps) :]) > _REST_METRES
    return bool(
        has_had_time and (bounces or np.ptp(body.centres[-2:], axis=0).max() < 1e-4 or rolling_axis(body) is None)
    )
