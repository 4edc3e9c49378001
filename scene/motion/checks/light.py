"""Whether the day goes by in order."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from ..recording import Recording
from ..solids import Array
from .measured import Measured, judged

_LEAST_ARC = 10
_TURNING = 0.15
_WORDS = {1: "rises", -1: "falls"}


def light(recording: Recording) -> Iterator[Measured]:
    asked, daylight = _ways([int(np.sign(b - a)) for a, b in pairwise(recording.asked.daylight)]), recording.daylight
    suns = {name: np.array(track) for name, track in daylight.suns.items()}
    arcs = [name for name, track in suns.items() if np.ptp(track[:, 0]) > _LEAST_ARC]
    if not arcs:
        if asked:
            yield judged(
                False,
                next(iter(suns), None),
                0,
                0,
                "°",
                "does not rise or set" if suns else "There is no sun to rise or set",
            )
        return
    name = max(arcs, key=lambda name: suns[name][:, 1].max())
    elevations, brightness = suns[name][:, 0], np.sqrt(np.maximum(daylight.brightness, 0))
    height, glow = _course(elevations), _course(brightness)
    is_sound = (height == asked == glow) if asked else _correlation(elevations, brightness) > 0.3
    message = f"{_told(height)} through {np.ptp(elevations):.0f}°, and the light {_told(glow)}"
    message += f", where the brief has a sun that {_told(asked)}" * bool(asked and not is_sound)
    yield judged(is_sound, name, elevations.argmax(), elevations.max(), "°", message)


def _course(values: Array) -> list[int]:
    """Its rises and falls, less the small ones."""
    least, extreme, ways = _TURNING * np.ptp(values), values[0], [0]
    for value in values if np.ptp(values) > 0.05 * np.abs(values).max() else ():
        if (value - extreme) * ways[-1] > 0:
            extreme = value
        elif abs(value - extreme) > least:
            ways, extreme = [*ways, int(np.sign(value - extreme))], value
    return ways[1:]


def _correlation(first: Array, second: Array) -> float:
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(second) > 0 else 0.0


def _ways(signs: list[int]) -> list[int]:
    return [way for way, _ in groupby(filter(None, signs))]


def _told(ways: list[int]) -> str:
    return ", then ".join(_WORDS[way] for way in ways) or "stays the same"
