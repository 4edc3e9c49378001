"""Showing an activity's progress, and then what came of it."""

import bpy
from bpy.props import StringProperty

from ..common.progress import in_words
from . import session
from .layout import paragraph


def draw_status(layout: bpy.types.UILayout, place: str) -> bool:
    """Returns whether something is running at that place."""
    if call := session.activity(place):
        box = layout.box()
        paragraph(box, "Stopping…" if call.cancelled else call.progress.label if call.progress else "", boxed=True)
        if call.expected_seconds:
            paragraph(box, f"It should take about {in_words(call.expected_seconds)}.", boxed=True)
        row = box.split(factor=0.68)
        row.progress(factor=call.share or 0, text="…" if call.share is None else f"{call.share:.0%}")
        row.operator(WORLDWRIGHT_OT_cancel.bl_idname).place = place
    elif notice := session.notices.get(place):
        box = layout.box()
        paragraph(box, notice.text, icon="ERROR" if notice.is_error else "INFO", boxed=True)
        row = box.row()
        row.alignment = "RIGHT"
        row.operator(WORLDWRIGHT_OT_dismiss.bl_idname).place = place
    return call is not None


class WORLDWRIGHT_OT_cancel(bpy.types.Operator):
    """Stop this work. Your scene stays as it is"""

    bl_idname, bl_label, bl_options = "worldwright.cancel", "Cancel", {"INTERNAL"}
    place: StringProperty(default="attempt", options={"HIDDEN"})

    def execute(self, context: bpy.types.Context) -> set[str]:
        session.cancel(self.place)
        return {"FINISHED"}


class WORLDWRIGHT_OT_dismiss(bpy.types.Operator):
    """Hide this message"""

    bl_idname, bl_label, bl_options = "worldwright.dismiss", "OK", {"INTERNAL"}
    place: StringProperty(options={"HIDDEN"})

    def execute(self, context: bpy.types.Context) -> set[str]:
        session.notices.pop(self.place, None)
        return {"FINISHED"}


def _draw_status_bar(header: bpy.types.Header, context: bpy.types.Context) -> None:
    for call in session.activities()[:1]:
        row = header.layout.row()
        row.ui_units_x = 10
        row.progress(factor=call.share or 0, text=f"Worldwright: {call.tool}", translate=False)


def register() -> None:
    bpy.types.STATUSBAR_HT_header.append(_draw_status_bar)


def unregister() -> None:
    bpy.types.STATUSBAR_HT_header.remove(_draw_status_bar)


CLASSES = (WORLDWRIGHT_OT_cancel, WORLDWRIGHT_OT_dismiss)
