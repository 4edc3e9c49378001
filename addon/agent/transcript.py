"""Drawing the latest of a conversation."""

from typing import TYPE_CHECKING

import bpy

from ..icons import icon_of
from ..layout import opening, paragraph

if TYPE_CHECKING:
    from ...agent.conversation import Conversation
    from ...agent.record import Action, Step

_STEPS_SHOWN, _LINES_SHOWN = 8, 8


def draw_transcript(layout: bpy.types.UILayout, conversation: "Conversation") -> None:
    """The newest first, so that it stays in sight beneath the buttons."""
    from ...agent.history import pictures_in

    steps = conversation.record.of_kind("message", "turn", "log")
    shown = steps[-_STEPS_SHOWN:]
    for latest in pictures_in([step for step in shown if step.kind != "message"])[-1:]:
        layout.template_icon(icon_of(conversation.attempt.folder.agent / "pictures" / f"{latest}.jpg"), scale=9)
    for step in reversed(shown):
        _draw_step(layout, step)
    if len(steps) > len(shown):
        row = layout.row()
        row.active = False
        row.label(text=f"The replay has {len(steps) - len(shown)} earlier steps.")


def _draw_step(layout: bpy.types.UILayout, step: "Step") -> None:
    if step.kind == "message":
        paragraph(layout.box(), step.typed or step.text, icon="USER", boxed=True, most_lines=_LINES_SHOWN)
    elif step.kind == "log":
        paragraph(layout, step.text, icon="INFO", most_lines=_LINES_SHOWN)
    elif step.actions:
        if step.text.strip():
            paragraph(layout, step.text.strip(), most_lines=_LINES_SHOWN)
        column = layout.column(align=True)
        for action in step.actions:
            _draw_action(column.row(), action)
    else:
        paragraph(layout, step.text.strip(), most_lines=4 * _LINES_SHOWN)


def _draw_action(row: bpy.types.UILayout, action: "Action") -> None:
    icon = "SORTTIME" if action.result is None else "ERROR" if action.is_error else "CHECKMARK"
    name = "script" if action.name == "execute_blender_code" else action.name
    gist = (action.result or "")[:200].partition("\n")[0]
    row.alignment = "LEFT"
    text = opening(f"{name}: {gist}" if gist else name, 2.2)
    row.operator("worldwright.agent_read", text=text, icon=icon, emboss=False, translate=False).call_id = action.id
