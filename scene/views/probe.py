"""Thumbnail renders, for what rays cannot tell: darkness, fog, glare, and two views that look the same."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import bpy
import numpy as np

from ...bridge.errors import RequestError
from ...bridge.views import View
from ..geometry.shape import Array
from ..rendering import set_samples
from ..stand_in import StandIn

_PIXELS, _SAMPLES, _CELLS = 64, 4, 16
_HEADER_BYTES, _BITS_AT = 18, 16
"""Of a Targa file, which is bare pixels after that."""
_BLANK_CONTRAST = 0.012
_DIM_CONTRAST = 0.05
_ALIKE = 0.25


@dataclass(frozen=True, eq=False)
class Thumbnail:
    cells: Array
    """Display colours and any alpha, averaged until the noise is gone."""

    @property
    def contrast(self) -> float:
        return float(self.cells.std(axis=(0, 1)).max())

    @property
    def is_blank(self) -> bool:
        return self.contrast < _BLANK_CONTRAST

    @property
    def is_dim(self) -> bool:
        return self.contrast < _DIM_CONTRAST

    def resembles(self, other: "Thumbnail") -> bool:
        difference = np.sqrt(((self.cells - other.cells) ** 2).mean(axis=(0, 1))).max()
        return bool(difference <= _ALIKE * max(self.contrast, other.contrast))


class Prober:
    """Always on the CPU and with one set of settings, so that neither device nor profile changes the cameras."""

    def __init__(self, copy: StandIn) -> None:
        self._copy = copy
        copy.set_size(_PIXELS)
        set_samples(copy.scene, _SAMPLES)
        copy.scene.cycles.device, copy.scene.cycles.use_denoising = "CPU", False
        copy.scene.render.use_compositing = copy.scene.render.use_freestyle = False
        copy.scene.render.image_settings.file_format = "TARGA_RAW"

    def probe(self, view: View) -> Thumbnail:
        self._copy.aim(view)
        with tempfile.TemporaryDirectory(dir=bpy.app.tempdir) as folder:
            path = Path(folder) / "probe.tga"
            try:
                self._copy.render(path)
            except RuntimeError as error:
                raise RequestError(f"Cycles could not render the scene: {str(error).strip()}") from None
            # Loading it as an image would have Blender evaluate the scene anew for the next.
            written = path.read_bytes()
        channels, side = written[_BITS_AT] // 8, _PIXELS // _CELLS
        pixels = np.frombuffer(written, np.uint8, _PIXELS * _PIXELS * channels, _HEADER_BYTES)
        return Thumbnail(pixels.reshape(_CELLS, side, _CELLS, side, channels).mean(axis=(1, 3)) / 255)
