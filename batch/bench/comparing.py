"""What the benchmarks of rendering share: timing what Cycles takes, and comparing pictures."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageStat

from ...bridge.blender import Blender
from ...bridge.job import Job
from ...bridge.requests import Answer, Request
from ...bridge.views import Rendering
from ...common.progress import OnProgress, ignore_progress

_IDENTICAL = 99.0


@dataclass(frozen=True)
class Timing:
    name: str
    seconds: float
    outside_cycles: float | None = None
    times_as_fast: float = 1
    least_psnr: float | None = None
    """In dB, of the view that is least like the baseline's."""
    device: str = ""


class Stopwatch(Blender):
    """A Blender whose rendering is timed."""

    def __init__(self, blender: Blender) -> None:
        self._blender, self._in_cycles, self._device = blender, 0.0, ""

    def submit(
        self, request: Request[Answer], on_progress: OnProgress = ignore_progress, timeout: float | None = None
    ) -> Job[Answer]:
        return self._blender.submit(request, on_progress, timeout)

    def wait(self, job: Job[Answer]) -> Answer:
        if isinstance(answer := self._blender.wait(job), Rendering):
            self._in_cycles, self._device = self._in_cycles + answer.seconds, answer.device
        return answer

    def close(self) -> None:
        self._blender.close()

    def time(self, name: str, work: Callable[[], Any], baseline: Timing, folders: tuple[Path, Path]) -> Timing:
        """`folders` hold the baseline's pictures, and those that the work makes."""
        self._in_cycles, began = 0, time.perf_counter()
        work()
        seconds = time.perf_counter() - began
        least = min(psnr(each, folders[1] / each.name) for each in folders[0].glob("*.png"))
        return Timing(name, seconds, seconds - self._in_cycles, baseline.seconds / seconds, least, self._device)


def psnr(first: Path, second: Path) -> float:
    with Image.open(first) as one, Image.open(second) as other:
        errors = ImageStat.Stat(ImageChops.difference(one.convert("RGB"), other.convert("RGB"))).rms
    mean_square = sum(each**2 for each in errors) / len(errors)
    return 10 * math.log10(255**2 / mean_square) if mean_square else _IDENTICAL
