"""What a tool answers with, and how that is kept small enough for every client."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from ..common.errors import WorldwrightError

MOST_CHARACTERS = 40_000
"""Claude Code moves longer text into a file. As JSON escapes, that many emoji still leave room for the pictures."""
MOST_PICTURE_BYTES = 540_000
"""Of all pictures together. In Base64, with the text, they stay under the 1 MiB at which the SDK's client gives up."""
_LONGEST_SIDE = 2000
_QUALITIES = (90, 75)
_SHRINK = 0.8


class ToolError(WorldwrightError):
    """A call that cannot be done. The message tells the model what to do instead."""


@dataclass(frozen=True)
class Reply:
    text: str
    pictures: Sequence[Image.Image] = ()
    is_error: bool = False

    @property
    def fitted_text(self) -> str:
        """Valid Unicode, and cut in the middle if it is too long."""
        text = self.text.encode("utf-8", "backslashreplace").decode()
        if (excess := len(text) - MOST_CHARACTERS) <= 0:
            return text
        half = MOST_CHARACTERS // 2
        return f"{text[:half]}\n[cut: {excess:,} characters are left out here. Ask for less.]\n{text[-half:]}"

    @property
    def fitted_pictures(self) -> list[tuple[str, bytes]]:
        """The media type and content of each."""
        return [_encoded(picture, MOST_PICTURE_BYTES // len(self.pictures)) for picture in self.pictures]


def _encoded(picture: Image.Image, most_bytes: int) -> tuple[str, bytes]:
    picture = picture.convert("RGB")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    if len(content := _saved(picture, "PNG", compress_level=3)) <= most_bytes:
        return "image/png", content
    while True:
        for quality in _QUALITIES:
            if len(content := _saved(picture, "JPEG", quality=quality, subsampling=0)) <= most_bytes:
                return "image/jpeg", content
        picture.thumbnail((picture.width * _SHRINK, picture.height * _SHRINK))


def _saved(picture: Image.Image, file_format: str, **options: int) -> bytes:
    content = io.BytesIO()
    picture.save(content, file_format, **options)
    return content.getvalue()
