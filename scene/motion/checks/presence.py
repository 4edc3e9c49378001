"""Whether anything happens at all, whether a solver makes it happen, and whether it can be seen."""

import re
from collections.abc import Iterator

import numpy as np

from ..kinds import is_see_through
from ..recording import Recording
from ..solids import Array, Surroundings
from ..solvers import Solver
from ..stamps import has_changed_since_baking
from .falling import keyed_drops
from .measured import Measured, judged

_LEAST_CHANGE = 0.001
_MOST_LOOKED_AT = 24


def changes(recording: Recording) -> Iterator[Measured]:
    """The camera's own motion does not count."""
    movers = sorted(recording.movers, key=lambda each: not each.moves)[:_MOST_LOOKED_AT]
    tracks = {
        each.name: each.centres[:, None] + each.axes.transpose(0, 2, 1) * each.halves[..., None] for each in movers
    }
    tracks |= {each.obj.name: each.points for each in recording.skins}
    found: list[tuple[float, str | None, int]] = []
    for key, track in tracks.items():
        away = np.fmax.reduce(((track - track[0]) ** 2).sum(axis=2), axis=1, initial=0)
        found.append((min(float(away.max()), 1e18) ** 0.5, key, int(away.argmax())))
    for swarm in (each for each in recording.swarms if each.moves):
        index, old, new = max(swarm.steps, key=lambda step: len(step[1]))
        found.append((float(np.linalg.norm(new - old, axis=1).max() * recording.fps), swarm.obj.name, index))
    distance, name, index = max(found, default=(0.0, None, 0))
    if distance >= _LEAST_CHANGE:
        yield judged(True, name, index, distance, "m", f"moves by {distance:.3g} m")
    elif looks := recording.keyed_looks:
        yield judged(True, looks[0], 0, len(looks), "things", "changes over time")
    else:
        yield judged(
            False, None, len(recording.frames) - 1, distance, "m", "Nothing moves or changes, the camera aside"
        )


def mechanism(recording: Recording) -> Iterator[Measured]:
    frames = recording.frames
    for solver in recording.solvers:
        last = _last_frame(solver, frames)
        if not solver.is_enabled:
            yield judged(
                False, solver.obj.name, 0, 0, "frames", "is a rigid body, but the rigid body world is turned off"
            )
        else:
            covered = min(max(last - frames[0] + 1, 0), len(frames))
            message = f"is simulated ({solver.kind}) for {covered} of {len(frames)} frames"
            yield judged(covered == len(frames), solver.obj.name, max(covered - 1, 0), covered, "frames", message)
    for solid, start, end in keyed_drops(recording):
        yield judged(False, solid.name, start, end - start, "frames", "falls by keyframes, in imitation of a solver")
    if recording.asked.solver and not recording.solvers:
        name = next((each.name for each in recording.movers), None)
        yield judged(
            False,
            name,
            0,
            0,
            "solvers",
            f"{'is moved by keys alone' if name else 'There is no solver'}, where the brief calls for a simulation",
        )


def cache(recording: Recording) -> Iterator[Measured]:
    has_changed = has_changed_since_baking(recording.scene, recording.solvers)
    for solver in recording.solvers:
        if solver.cache and not solver.cache.is_baked:
            message = f"has no bake of its {solver.kind}, so it is right only when played from the start"
            yield Measured("warning", solver.obj.name, 0, 0, "frames", message)
        elif solver.cache:
            name, jump = _moved_since_baking(recording) if solver.kind == "rigid bodies" else (None, 0.0)
            if name:
                yield judged(
                    False, name, 1, jump, "m", f"has a stale bake: it starts {jump:.3g} m from where it was baked"
                )
            else:
                is_stale = has_changed or solver.cache.is_outdated
                yield judged(
                    not is_stale,
                    solver.obj.name,
                    0,
                    _baked_frames(solver),
                    "frames",
                    "has a stale bake" if is_stale else "is baked",
                )


def _last_frame(solver: Solver, frames: range) -> int:
    if solver.domain:
        return int(solver.domain.cache_frame_end)
    if solver.cache is None or solver.kind == "particles":  # theirs follows their lifetimes
        return frames[-1]
    cache, count = solver.cache, _baked_frames(solver)
    return int(
        min(cache.frame_end, cache.frame_start + count * cache.frame_step)
        if cache.is_baked and count
        else cache.frame_end
    )


def _baked_frames(solver: Solver) -> int:
    count = re.search(r"\d+", solver.cache.info if solver.cache else "")
    return int(count[0]) if count else 0


def _moved_since_baking(recording: Recording) -> tuple[str | None, float]:
    """The solver starts a body where it stands, and from the next frame on reads its bake."""
    if recording.frames[0] == recording.scene.rigidbody_world.point_cache.frame_start and len(recording.frames) > 2:
        for solid in (
            each
            for each in recording.movers
            if each.is_simulated and not each.obj.animation_data and not each.obj.parent
        ):
            own, (first, second, third) = np.array(solid.obj.matrix_basis.translation), solid.poses[:3, :3, 3]
            jump = max(np.linalg.norm(first - own), np.linalg.norm(second - first))
            if jump > 0.02 + 3 * np.linalg.norm(third - second):
                return solid.name, float(jump)
    return None, 0.0


def visible(recording: Recording) -> Iterator[Measured]:
    blockers = Surroundings([each for each in recording.fixed.solids if not is_see_through(each.obj)])
    seen: dict[int, bool] = {}
    name = None
    for index, frustum in recording.frustums.items():
        name, points = _moving_points(recording, index, name)
        if frustum and len(points):
            inside = points[frustum.holds(points)]
            eye, sample = frustum.position, inside[:: len(inside) // _MOST_LOOKED_AT + 1]
            seen[index] = any(blockers.first_hit(index, eye, eye + 0.99 * (point - eye)) is None for point in sample)
    if seen:
        share, index = np.mean(list(seen.values())), min(seen, key=lambda index: seen[index])
        yield judged(
            share >= 0.5,
            name,
            index,
            share,
            "share",
            f"or something else that moves is in view in {share:.0%} of the clip",
        )


def _moving_points(recording: Recording, index: int, name: str | None) -> tuple[str | None, Array]:
    moving = [each for each in recording.movers if each.moves]
    points = {
        each.name: each.centres[index]
        + np.vstack([np.zeros(3), each.axes[index].T * each.halves[index, :, None] * 0.9])
        for each in moving[:: len(moving) // _MOST_LOOKED_AT + 1]
    }
    points |= {each.obj.name: each.glimpses[index] for each in recording.skins}
    points |= {each.obj.name: each.places[index] for each in recording.swarms if each.moves and index in each.places}
    every = np.vstack([np.zeros((0, 3)), *points.values()])
    return name or next(iter(points), None), every[np.isfinite(every).all(axis=1)]
