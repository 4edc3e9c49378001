"""Telling how well a picture is exposed."""

from dataclasses import dataclass
from functools import reduce
from typing import Self

from PIL import Image, ImageChops

_WHITE, _DIM, _BLACK = 250, 80, 5
_MUCH_WHITE, _MUCH_BLACK, _ALL_DIM = 0.15, 0.8, 0.995


@dataclass(frozen=True)
class Exposure:
    """Shares of the pixels that are not transparent."""

    clipped: float
    crushed: float
    dim: float

    @classmethod
    def of(cls, picture: Image.Image) -> Self:
        *colours, alpha = picture.split()
        opaque = alpha.point([0] * 128 + [255] * 128)
        darkest = reduce(ImageChops.darker, colours).histogram(opaque)
        brightest = reduce(ImageChops.lighter, colours).histogram(opaque)
        total = max(1, sum(darkest))
        return cls(*(sum(levels) / total for levels in (darkest[_WHITE:], brightest[: _BLACK + 1], brightest[:_DIM])))

    @property
    def is_burnt(self) -> bool:
        return self.clipped >= _MUCH_WHITE

    @property
    def is_dark(self) -> bool:
        return self.crushed >= _MUCH_BLACK or self.dim >= _ALL_DIM

    def __str__(self) -> str:
        return f"{self.clipped:.0%} clipped, {self.crushed:.0%} crushed"
