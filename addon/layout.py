"""What the panels share."""

import re
from functools import lru_cache

import blf
import bpy

from ..common.wrapping import shorten, wrap

_UNIT = 20
"""Blender's unit of layout in pixels, before scaling."""
_MARGINS, _BOX, _ICON = 2.6, 0.6, 1.5
"""In those units. The margins take in the sidebar's tabs."""


class Placed:
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Worldwright"


def paragraph(
    layout: bpy.types.UILayout,
    text: str,
    *,
    icon: str = "NONE",
    boxed: bool = False,
    most_lines: int | None = None,
    width: int | None = None,
) -> bool:
    """Text wrapped to the sidebar, or to a popup's `width`. Returns whether it was cut short."""
    pixels = int(width * bpy.context.preferences.system.ui_scale) if width else None
    lines = _lines(text, pixels or text_width(_BOX * boxed + _ICON * (icon != "NONE")), _font_size())
    column = layout.column(align=True)
    column.scale_y = 0.8
    is_cut = most_lines is not None and len(lines) > most_lines
    for number, line in enumerate(lines[:most_lines]):
        line = f"{line[:-2]}…" if is_cut and number + 1 == most_lines else line
        if line:
            column.label(text=line, icon="BLANK1" if number and icon != "NONE" else icon, translate=False)
        else:
            column.separator()
    return is_cut


def as_code(script: str) -> str:
    """With dots for its indents, which wrapping would drop."""
    return re.sub(r"(?m)^ +", lambda indent: "·" * ((len(indent[0]) + 1) // 2), script.expandtabs(4))


def opening(text: str, taken: float) -> str:
    """What fits in a row of which so many units are taken. Blender itself would cut out the middle."""
    blf.size(0, _font_size())
    return shorten(text, text_width(taken), lambda line: blf.dimensions(0, line)[0])


def text_width(taken: float = 0) -> int:
    """The pixels that a label has, less `taken` units."""
    region, scale = bpy.context.region, bpy.context.preferences.system.ui_scale
    left, right = (region.view2d.region_to_view(x, 0)[0] for x in (0, region.width))  # the sidebar may be zoomed
    return max(40, int((right - left if right > left else region.width) - (_MARGINS + taken) * _UNIT * scale))


def _font_size() -> float:
    preferences = bpy.context.preferences
    return preferences.ui_styles[0].widget.points * preferences.system.ui_scale


@lru_cache(maxsize=256)
def _lines(text: str, width: int, size: float) -> list[str]:
    blf.size(0, size)
    return wrap(text, width, lambda line: blf.dimensions(0, line)[0])
