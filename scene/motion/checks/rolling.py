"""Whether round things that travel over the ground turn as they should."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..recording import Recording
from ..solids import Array, Solid, unit
from .measured import Measured, judged

_SLIP, _ROUNDNESS, _SAMPLES = 0.2, 0.9, 9
_MOST_ROLLERS = 40
_SLOWEST = 0.02
_FASTEST_TURN = 2.5
"""In radians a frame. Beyond this, the poses do not tell how far it has turned."""
_AROUND = np.array([[np.cos(angle), np.sin(angle)] for angle in np.linspace(0, 2 * np.pi, 24, endpoint=False)])


def rolling_axis(solid: Solid) -> tuple[Array, float] | None:
    """Its own axes about which it is round, and its radius."""
    halves, axes, radius = solid.halves[0], list[int](), 0.0
    for axis in range(3):
        across = [n for n in range(3) if n != axis]
        if halves[across].min() > _ROUNDNESS * halves[across].max() and len(solid.mesh.points) > 8:
            reaches = (((solid.mesh.points - solid.box.mean(axis=0)) * solid.scales[0])[:, across] @ _AROUND.T).max(
                axis=0
            )
            if reaches.min() > _ROUNDNESS * reaches.max():
                axes, radius = [*axes, axis], float(reaches.mean())
    return (np.array(axes), radius) if axes else None


def rolling(recording: Recording) -> Iterator[Measured]:
    round_ones = (each for each in recording.movers if each.moves and _could_roll(each))
    for solid in islice(round_ones, _MOST_ROLLERS):
        if (found := rolling_axis(solid)) and (slips := _slips(solid, *found, recording)):
            slip = float(np.median(list(slips.values())))
            index = min(slips, key=lambda index: abs(slips[index] - slip))
            yield judged(
                slip < _SLIP, solid.name, index + 1, slip, "share", f"slips by {slip:.0%} of its speed as it rolls"
            )


def _could_roll(solid: Solid) -> bool:
    return bool(np.ptp(solid.centres[:, :2], axis=0).max() > solid.halves[0].min()) and rolling_axis(solid) is not None


def _slips(solid: Solid, axes: Array, radius: float, recording: Recording) -> dict[int, float]:
    """By the index of the frame, at a sample of those in which it travels on something that stands still."""
    steps = np.diff(solid.centres, axis=0)
    level = np.linalg.norm(steps[:, :2], axis=1)
    lies_down = np.ones(len(steps), bool) if len(axes) > 1 else np.abs(solid.axes[1:, 2, axes[0]]) < 0.5
    is_going = (level > max(_SLOWEST / recording.fps, 0.002 * radius)) & (np.abs(steps[:, 2]) < 2 * level)
    candidates = np.flatnonzero(is_going & lies_down & (level < _FASTEST_TURN * radius))
    slips = {}
    for index in candidates[:: len(candidates) // _SAMPLES + 1] if level[candidates].sum() > radius else ():
        centre, step = solid.centres[index], steps[index]
        if any(
            each.moves and each is not solid and each.is_simulated
            for each in recording.everything.near(index, centre, radius)
        ):
            continue  # in a crush, even a sound ball slips
        if hit := recording.fixed.first_hit(index, centre, centre - (0, 0, 2 * radius + 0.05)):
            normal = unit(hit[2]) * np.sign(hit[2][2])
            if hit[1] * normal[2] < 1.1 * radius + hit[0].margin and abs(step @ normal) < 0.2 * level[index]:
                slips[int(index)] = float(
                    np.linalg.norm(step - np.cross(solid.turns[index], radius * normal)) / np.linalg.norm(step)
                )
    return slips if len(slips) >= 3 else {}
