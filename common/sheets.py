"""Laying pictures out on one labelled sheet."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont, ImageOps

from .pictures import on_checker

_GAP = 4
_PAPER, _INK = (38, 38, 42), (240, 240, 240)


@dataclass(frozen=True)
class Grid:
    """Equal cells, each with a strip above it for a label, which therefore hides nothing."""

    columns: int
    rows: int
    cell: tuple[int, int]
    strip: int

    @classmethod
    def fitting(cls, count: int, aspect: float, size: int, columns: int | None = None) -> "Grid":
        """The largest cells of that aspect on a sheet whose long side is at most `size`."""
        strip = max(14, size // 48)

        def grid(columns: int) -> "Grid":
            rows = math.ceil(count / columns)
            width = min((size - _GAP * (columns - 1)) // columns, (size // rows - strip) * aspect)
            return cls(columns, rows, (max(4, int(width)), max(4, int(width / aspect))), strip)

        return grid(columns) if columns else max(map(grid, range(count, 0, -1)), key=lambda each: each.cell)

    def within_cell(self, aspect: float) -> tuple[int, int]:
        width, height = self.cell
        return max(4, min(width, round(height * aspect))), max(4, min(height, round(width / aspect)))

    def compose(self, pictures: Sequence[Image.Image], labels: Sequence[str]) -> Image.Image:
        """Labels must be ASCII, as Pillow's own font has little else."""
        width, height = self.cell
        sheet = Image.new("RGB", (self.columns * (width + _GAP) - _GAP, self.rows * (height + self.strip)), _PAPER)
        font = ImageFont.load_default(0.75 * self.strip)
        for index, (picture, label) in enumerate(zip(pictures, labels, strict=True)):
            row, column = divmod(index, self.columns)
            left, top = column * (width + _GAP), row * (height + self.strip)
            strip = Image.new("RGB", (width, self.strip), _PAPER)
            ImageDraw.Draw(strip).text((3, self.strip // 2), label, _INK, font, anchor="lm")
            sheet.paste(strip, (left, top))
            fitted = on_checker(ImageOps.contain(picture, self.cell, Image.Resampling.LANCZOS))
            sheet.paste(fitted, (left + (width - fitted.width) // 2, top + self.strip + (height - fitted.height) // 2))
        return sheet
