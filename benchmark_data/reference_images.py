"""Reading an author's picture for a task that others will get."""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from ..common.errors import InputError

_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp"}
_PNG_NOTES = (b"tEXt", b"zTXt", b"iTXt")
_JPEG_COMMENT, _JPEG_EXIF_OR_XMP, _JPEG_PHOTOSHOP = 0xFE, 0xE1, 0xED
_JPEG_SCAN, _JPEG_PADDING = 0xDA, 0xFF


def read_reference(path: Path) -> tuple[bytes, str]:
    """Its content and a fitting suffix. Text notes are left out, as Blender writes the .blend's path into them."""
    if not path.is_file():
        raise InputError(f"The reference image {path.name} is no longer in {path.parent}. Put it back, or remove it.")
    content = path.read_bytes()
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP")) as image:
            image.load()
            suffix = _SUFFIXES[str(image.format)]
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise InputError(
            f"The reference image {path.name} cannot be read. Save it again as PNG, JPEG or WebP, or remove it."
        ) from None
    keep = {".png": _png_without_notes, ".jpg": _jpeg_without_notes}.get(suffix)
    return b"".join(keep(content)) if keep else content, suffix


def _png_without_notes(content: bytes) -> Iterator[bytes]:
    yield content[: (at := 8)]
    while at < len(content):
        end = at + 12 + int.from_bytes(content[at : at + 4])
        if content[at + 4 : at + 8] not in _PNG_NOTES:
            yield content[at:end]
        at = end


def _jpeg_without_notes(content: bytes) -> Iterator[bytes]:
    """EXIF stays, as it says which way is up."""
    yield content[: (at := 2)]
    while at + 4 <= len(content) and content[at] == 0xFF and content[at + 1] not in (_JPEG_SCAN, _JPEG_PADDING):
        marker, end = content[at + 1], at + 2 + int.from_bytes(content[at + 2 : at + 4])
        is_xmp = marker == _JPEG_EXIF_OR_XMP and not content.startswith(b"Exif", at + 4)
        if marker not in (_JPEG_COMMENT, _JPEG_PHOTOSHOP) and not is_xmp:
            yield content[at:end]
        at = end
    yield content[at:]
