"""Whether things bend soundly, and whether what flows goes the right way."""

from collections.abc import Iterator

import numpy as np

from ..kinds import is_a, names_of
from ..recording import Recording
from ..solids import Array, Solid
from ..watchers import Skin, Swarm
from .measured import Measured, judged

_STRETCH, _SLIDING = 2.5, 0.02
_PULSE, _UNSTEADY, _FEWEST_BEATS = 0.04, 0.25, 3
_VOLUME, _LEAST_RISE = 0.35, 0.01


def deformation(recording: Recording) -> Iterator[Measured]:
    for skin in (each for each in recording.skins if each.has_points and np.isfinite(each.points).all()):
        names = names_of(skin.obj)
        if not (
            is_a("rising", names) or is_a("liquid", names) or (is_a("falling", names[:1]) and not is_a("light", names))
        ):
            yield from _stretch(skin)
            if _is_planted(skin.points[0], skin.obj.name, recording):
                yield _roots(skin.obj.name, skin.points)
            elif not any(each.type in ("CLOTH", "ARMATURE") for each in skin.obj.modifiers) and not is_a(
                "light", names
            ):
                yield from _pulse(skin.obj.name, np.linalg.norm(skin.points.std(axis=1)[:, :2], axis=1), recording.fps)
    for solid in (each for each in recording.movers if each.moves and not each.is_simulated):
        if is_a("plant", [solid.name]) and _is_planted((points := _box_track(solid))[0], solid.name, recording):
            yield _roots(solid.name, points)
        elif not is_a("rising", names_of(solid.obj)):
            yield from _pulse(solid.name, solid.scales[:, :2].mean(axis=1), recording.fps)


def _box_track(solid: Solid) -> Array:
    points = solid.mesh.points[np.argsort(solid.placed(0).points[:, 2])]
    picked = np.vstack([points[:16], points[:: len(points) // 50 + 1], points[-1:]])
    return picked @ solid.poses[:, :3, :3].transpose(0, 2, 1) + solid.poses[:, None, :3, 3]


def _stretch(skin: Skin) -> Iterator[Measured]:
    lengths = np.linalg.norm(skin.points[:, skin.edges[:, 0]] - skin.points[:, skin.edges[:, 1]], axis=2)
    if lengths.size and (is_real := lengths[0] > 0.1 * np.median(lengths[0]) + 1e-9).any():
        ratios = np.percentile(lengths[:, is_real] / lengths[0, is_real], 98, axis=1)
        index = (ratios > _STRETCH).argmax() if ratios.max() > _STRETCH else ratios.argmax()
        yield judged(
            ratios.max() <= _STRETCH,
            skin.obj.name,
            index,
            ratios.max(),
            "times",
            f"stretches to {ratios.max():.3g} times its length",
        )


def _is_planted(points: Array, name: str, recording: Recording) -> bool:
    """A plant by its name, or else anything tall that stands in the ground and is neither rigged nor a solver's."""
    obj = recording.scene.objects[name]
    height, foot = np.ptp(points[:, 2]), points[points[:, 2].argmin()]
    is_free = (
        any(each.type in ("CLOTH", "SOFT_BODY", "ARMATURE") for each in obj.modifiers)
        or height < np.ptp(points[:, :2], axis=0).max()
    )
    if not is_a("plant", [name]) and (is_free or obj.animation_data):
        return False
    reach = np.array([0, 0, 0.1 * height])
    return abs(foot[2]) < 0.02 * height or recording.fixed.first_hit(0, foot + reach, foot - reach / 4) is not None


def _roots(name: str, points: Array) -> Measured:
    height = np.ptp(points[0, :, 2])
    feet = points[:, points[0, :, 2] <= points[0, :, 2].min() + 0.02 * height].mean(axis=1)
    slid = np.linalg.norm(feet - feet[0], axis=1)
    return judged(
        slid.max() <= max(_SLIDING * height, 0.01),
        name,
        slid.argmax(),
        slid.max(),
        "m",
        f"moves its roots by {slid.max() * 100:.3g} cm",
    )


def _pulse(name: str, widths: Array, fps: float) -> Iterator[Measured]:
    """The beats are where it widens through the upper part of its range, having been in the lower part."""
    low, high = widths.min(), widths.max()
    if high - low > _PULSE * high:
        states = np.select([widths > low + 0.6 * (high - low), widths < low + 0.4 * (high - low)], [1, -1])
        known = np.flatnonzero(states)
        beats = known[1:][np.diff(states[known]) > 0]
        if len(beats) >= _FEWEST_BEATS:
            periods = np.diff(beats)
            spread, odd = max(periods.std() - 0.5, 0) / periods.mean(), np.abs(periods - np.median(periods)).argmax()
            yield judged(
                spread <= _UNSTEADY,
                name,
                beats[odd + 1],
                spread,
                "share",
                f"pulses every {periods.mean() / fps:.3g} s, give or take {spread:.0%}",
            )


def flow(recording: Recording) -> Iterator[Measured]:
    for swarm in (each for each in recording.swarms if each.moves):
        if way := _way_of(swarm.names, _is_liquid_solver(swarm)):
            yield _swarm_flow(swarm, way, recording.fps)
    tracks = {each.obj: each.points.mean(axis=1)[:, 2] for each in recording.skins if each.has_points}
    tracks |= {each.obj: each.centres[:, 2] for each in recording.movers if not each.is_simulated}
    for obj, heights in tracks.items():
        way, rises = _way_of(names_of(obj), False), np.diff(heights)
        is_one_way = abs(np.sign(rises).mean()) > 0.8 and np.ptp(heights) > 0.05
        if way and is_one_way and not is_a("liquid", names_of(obj)):  # a level may rise
            yield _going(obj.name, len(heights) - 1, float(np.median(rises)) * recording.fps, way)
    for skin in recording.skins:
        heights = {index: points[:, 2].mean() for index, points in skin.glimpses.items() if len(points)}
        if skin.is_remade and len(heights) > 1 and (way := _way_of(names_of(skin.obj), False)):
            first, *_, last = heights
            rise, tops = heights[last] - heights[first], [skin.glimpses[each][:, 2].max() for each in (first, last)]
            is_filling = rise > 0 and way < 0 and (_has_inflow(recording) or tops[1] < tops[0] + _LEAST_RISE)
            if abs(rise) > _LEAST_RISE and not is_filling:
                yield _going(skin.obj.name, last, rise * recording.fps / (last - first), way)
        if len(skin.volumes) > 2 and not _has_a_source(recording):
            volume = next(iter(skin.volumes.values()))
            index = max(skin.volumes, key=lambda index: abs(skin.volumes[index] - volume))
            change = skin.volumes[index] / max(volume, 1e-12) - 1
            yield judged(
                abs(change) <= _VOLUME,
                skin.obj.name,
                index,
                change,
                "share",
                f"changes its volume by {change:+.0%}, with nothing flowing in or out",
            )


def _way_of(names: list[str], is_liquid: bool) -> int:
    """1 for up and -1 for down, by the first name that says. Within one, `Water vapour` rises."""
    ways = (1 if is_a("rising", [name]) else -1 if is_a("falling", [name]) else 0 for name in names)
    return next(filter(None, ways), -1 * is_liquid)


def _is_liquid_solver(swarm: Swarm) -> bool:
    return swarm.system is not None and swarm.obj.particle_systems[swarm.system].settings.physics_type == "FLUID"


def _swarm_flow(swarm: Swarm, way: int, fps: float) -> Measured:
    rises = np.concatenate([(new - old)[:, 2] for _, old, new in swarm.steps]) * fps
    going = rises[np.abs(rises) > 1e-3]
    speed = float(np.median(going)) if len(going) else 0.0
    if way < 0 < speed and swarm.system is not None:  # a fountain goes up first, but is pulled down
        pulls = np.diff([each[:, 2] for each in swarm.places.values()], n=2, axis=0) * fps**2
        speed = -speed if np.isfinite(pulls).any() and np.nanmedian(pulls) < -3 else speed
    return _going(swarm.obj.name, max(swarm.steps, key=lambda step: len(step[1]))[0], speed, way)


def _going(name: str, index: int, speed: float, way: int) -> Measured:
    message = (
        f"goes {'up' if speed > 0 else 'down'} at {abs(speed):.3g} m/s"
        + f", but should {'rise' if way > 0 else 'fall'}" * (speed * way <= 0)
    )
    return judged(speed * way > 0, name, index, speed, "m/s", message)


def _has_a_source(recording: Recording) -> bool:
    is_made = any(each.kind == "simulation nodes" for each in recording.solvers)
    return is_made or any(each.moves for each in recording.swarms) or _has_inflow(recording)


def _has_inflow(recording: Recording) -> bool:
    """Or an outflow. Then a level may rise."""
    flows = (each.flow_settings for obj in recording.scene.objects for each in obj.modifiers if each.type == "FLUID")
    return any(each and each.flow_behavior != "GEOMETRY" for each in flows)
