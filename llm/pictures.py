"""Pictures as models are sent them."""

import hashlib
import io
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from PIL import Image

from ..common.pictures import on_checker

MEDIA_TYPE = "image/jpeg"
LONGEST_SIDE = 1568
"""Past this, some models shrink a picture themselves. It is also below the limit of 2000 for a request of many."""
_QUALITY = 88


@dataclass(frozen=True)
class Picture:
    """A JPEG. It is encoded once, as a picture that changed between two turns would count as an edited history."""

    content: bytes = field(repr=False)

    @classmethod
    def of(cls, image: Image.Image, longest_side: int = LONGEST_SIDE) -> Self:
        """What is transparent shows a checker."""
        image, content = image.convert("RGBA"), io.BytesIO()
        image.thumbnail((min(longest_side, LONGEST_SIDE),) * 2, Image.Resampling.LANCZOS)
        on_checker(image).save(content, "JPEG", quality=_QUALITY)
        return cls(content.getvalue())

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @cached_property
    def size(self) -> tuple[int, int]:
        with Image.open(io.BytesIO(self.content)) as image:
            return image.size
