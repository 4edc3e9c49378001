"""Small JPEG copies of pictures, kept for as long as their sources stay the same."""

from pathlib import Path

from PIL import Image, ImageOps

from ...common.files import fingerprint, remove, staged

# Pillow hands some other formats to outside programs, and these files are strangers'.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "JPEG2000", "TGA")
_QUALITY = 82
_CHECKER_SIDE = 12
_CHECKER_GREYS = (150, 180)  # mid greys, as one JPEG serves both themes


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
        with Image.open(source, formats=_FORMATS) as opened:
            picture = ImageOps.exif_transpose(opened) or opened
            if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
                picture = picture.convert("I").point(lambda value: value / 256)
            picture = picture.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    picture.thumbnail((side, side))
    board = _checkerboard(*picture.size)
    board.paste(picture, mask=picture)
    return board


def _checkerboard(width: int, height: int) -> Image.Image:
    columns, rows = width // _CHECKER_SIDE + 1, height // _CHECKER_SIDE + 1
    greys = bytes(_CHECKER_GREYS[(row + column) % 2] for row in range(rows) for column in range(columns))
    board = Image.frombytes("L", (columns, rows), greys)
    board = board.resize((columns * _CHECKER_SIDE, rows * _CHECKER_SIDE), Image.Resampling.NEAREST)
    return board.crop((0, 0, width, height)).convert("RGB")
