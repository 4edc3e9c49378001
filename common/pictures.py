"""Reading a picture to show it, and writing one in a hurry."""

import struct
import zlib
from pathlib import Path

from PIL import Image, ImageOps

from .files import staged

_CHECKER_SIDE = 12
_CHECKER_GREYS = (150, 180)  # mid greys, which suit a light and a dark theme


def read_picture(path: Path | str, formats: tuple[str, ...] | None = None) -> Image.Image:
    """Upright, as RGBA, and with its file closed."""
    with Image.open(path, formats=formats) as opened:
        picture = ImageOps.exif_transpose(opened) or opened
        if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
            picture = picture.convert("I").point(lambda value: value / 256)
        return picture.convert("RGBA")


def write_png_quickly(picture: Image.Image, path: Path) -> None:
    """Of an RGB picture. Pillow tries five filters on each row, which doubles the time."""
    rows = b"\0" + picture.tobytes("raw", "RGB", 3 * picture.width + 1)[:-1]  # the padding is each next row's filter
    header = struct.pack(">2I5B", *picture.size, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 1), b"IEND")
    framed = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks)
    with staged(path) as draft:
        draft.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def on_checker(picture: Image.Image) -> Image.Image:
    """An RGBA picture, with a checker wherever it is transparent."""
    columns, rows = picture.width // _CHECKER_SIDE + 1, picture.height // _CHECKER_SIDE + 1
    greys = bytes(_CHECKER_GREYS[(row + column) % 2] for row in range(rows) for column in range(columns))
    board = Image.frombytes("L", (columns, rows), greys)
    board = board.resize((columns * _CHECKER_SIDE, rows * _CHECKER_SIDE), Image.Resampling.NEAREST)
    board = board.crop((0, 0, *picture.size)).convert("RGB")
    board.paste(picture, mask=picture)
    return board
