"""Small JPEG copies of pictures, kept for as long as their sources stay the same."""

from pathlib import Path

from PIL import Image

from ...common.files import fingerprint, remove, staged
from ...common.pictures import on_checker, read_picture

# Pillow hands some other formats to outside programs, and these files are strangers'.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "JPEG2000", "TGA")
_QUALITY = 82


class Previews:
    """A folder of them. A preview's name says what it was made from, so no browser shows a stale one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._wanted: set[Path] = set()

    def of(self, source: Path, side: int) -> Path | None:
        """The preview, no longer than `side` pixels. None if the source is gone, or no picture that we can read."""
        if not source.is_file():
            return None
        stat = source.stat()
        target = self._folder / f"{fingerprint(source.name, stat.st_size, stat.st_mtime_ns, side)[:16]}.jpg"
        if not target.is_file():
            if (picture := _shrink(source, side)) is None:
                return None
            with staged(target) as draft:
                picture.save(draft, quality=_QUALITY)
        self._wanted.add(target)
        return target

    def discard_others(self) -> None:
        """Delete the previews that were not asked for. Another process's drafts start with a dot, and stay."""
        for path in set(self._folder.glob("[!.]*.jpg")) - self._wanted:
            remove(path)


def _shrink(source: Path, side: int) -> Image.Image | None:
    try:
        picture = read_picture(source, _FORMATS)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    picture.thumbnail((side, side))
    return on_checker(picture)
