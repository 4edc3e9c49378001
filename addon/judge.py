"""Choosing the model that judges what measuring leaves open."""

import bpy

from . import session
from .health import Sidebar
from .layout import paragraph
from .models.drawing import draw_model_access, draw_model_fields
from .preferences import preferences

SLOT = "judge"


class WORLDWRIGHT_PT_judge(Sidebar, bpy.types.Panel):
    bl_label, bl_order, bl_options = "Judge", 4, {"DEFAULT_CLOSED"}

    def draw_header_preset(self, context: bpy.types.Context) -> None:
        choice, row = preferences().judge.choice(), self.layout.row()
        row.active = False
        row.label(text=f"{choice.model if choice else 'none'}  ", translate=False)

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        fields = draw_model_fields(layout, SLOT)
        if preferences().judge.provider == "none":
            paragraph(
                layout, "A model can judge what measuring leaves open. It is sent the brief, views and scene facts."
            )
        else:
            fields.prop(preferences(), "votes")
        draw_model_access(layout, SLOT)
        for line in _news():
            paragraph(layout, line, icon="INFO")


def _news() -> list[str]:
    if not session.is_open():
        return []
    workshop, lines = session.workshop(), []
    if (judges := workshop.clients_judges) != workshop.setup.judges:
        theirs = f"{judges.name} (votes: {judges.votes})" if judges else "no judge"
        lines.append(f"Clients have chosen {theirs} for their own evaluations.")
    if workshop.spent.calls:
        lines.append(f"Used since Blender started: {workshop.spent}.")
    return lines


def register() -> None:
    session.watchers.append(_news)


def unregister() -> None:
    session.watchers.remove(_news)


CLASSES = (WORLDWRIGHT_PT_judge,)
