"""What a clip's pixels say by themselves."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

_BLOCK, _NOTICEABLE = 4, 4
"""Pixels are averaged in blocks against noise, and a block has changed if it is this many levels off."""
_SAMPLED_FPS = 8
_GLANCE, _ALIKE = (12, 8), 12


def are_alike(*paths: Path) -> bool:
    """At a glance, so that noise and compression do not count."""
    glances = []
    for path in paths:
        with Image.open(path) as image:
            glances.append(image.convert("RGB").resize(_GLANCE, Image.Resampling.BOX))
    return max(ImageStat.Stat(ImageChops.difference(*glances)).rms) < _ALIKE


def measure_clip(frames: Sequence[Path], fps: float) -> dict[str, float]:
    """`temporal_flickering` is VBench's. `motion` is the share of the picture that changes in an eighth of a second,
    and `change` the largest share that ever differs from the first frame."""
    import numpy as np

    errors, blocks, before = list[float](), [], None
    for path in frames:
        with Image.open(path) as image:
            picture = image.convert("RGB")
        pixels = np.asarray(picture, np.int16)
        errors += [] if before is None else [np.abs(pixels - before).mean()]
        blocks.append(np.asarray(picture.reduce(_BLOCK), np.int16))
        before = pixels

    def changed(first: int, second: int) -> float:
        return float((np.abs(blocks[first] - blocks[second]).max(axis=2) > _NOTICEABLE).mean())

    step = min(max(1, round(fps / _SAMPLED_FPS)), max(len(blocks) - 1, 1))
    return {
        "temporal_flickering": round(1 - float(np.mean(errors or [0])) / 255, 5),
        "motion": round(float(np.mean([changed(n, n + step) for n in range(len(blocks) - step)] or [0])), 5),
        "change": round(max(changed(0, n) for n in range(len(blocks))), 5),
    }
