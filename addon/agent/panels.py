from pathlib import Path
from typing import TYPE_CHECKING

import bpy

from ...scene.records import record_of
from .. import session
from ..attempt import current
from ..health import Sidebar
from ..icons import icon_of
from ..layout import as_code, opening, paragraph
from ..models.drawing import draw_model_access, draw_model_fields
from ..preferences import preferences
from ..status import draw_status
from . import conversations
from .properties import draft_of
from .transcript import draw_transcript

if TYPE_CHECKING:
    from ...agent.conversation import Approval, Conversation
    from ...agent.record import Record

SLOT = "agent"
_PARENT = "WORLDWRIGHT_PT_agent"
_LIVE_CHARACTERS, _LONG_PROMPT = 320, 28
_ENDINGS = {
    "finished": ("Done.", "CHECKMARK"),
    "incomplete": ("Done, but something is missing.", "ERROR"),
    "stopped": ("Stopped.", "PAUSE"),
    "paused": ("Paused.", "PAUSE"),
}
_VERDICT_ICONS = {"pass": "CHECKMARK", "fail": "X", "unjudged": "DOT"}


class WORLDWRIGHT_PT_agent(Sidebar, bpy.types.Panel):
    bl_label, bl_order = "Agent", 0

    def draw(self, context: bpy.types.Context) -> None:
        layout, conversation = self.layout, conversations.shown(context)
        place = conversations.place_of(context)
        has_begun, is_busy = bool(conversation and conversation.record.steps), bool(session.activity(place))
        _draw_prompt(layout, context, has_begun=has_begun)
        if is_busy:
            _draw_work(layout, conversation)
        else:
            draw_status(layout, place)
            if conversation and (has_begun or conversation.inbox):
                _draw_ending(layout, conversation)
        if conversations.working() and not is_busy:
            paragraph(layout, "It is at work in another scene.", icon="INFO")
            layout.operator("worldwright.agent_stop", icon="PAUSE")
        for other in (place.replace("agent", "conversation", 1), "agent replay"):
            if other in session.notices:
                draw_status(layout, other)
        for message in list(conversation.inbox) if conversation else ():
            paragraph(layout.box(), f"Not yet heard: {message.text}", icon="USER", boxed=True, most_lines=3)
        if conversation and has_begun:
            turns, row = conversation.record.turns, layout.row()
            row.active = False
            row.label(
                text=f"{turns} turn{'s' * (turns != 1)}, {conversation.record.usage.tokens:,} tokens", translate=False
            )


def _draw_prompt(layout: bpy.types.UILayout, context: bpy.types.Context, *, has_begun: bool) -> None:
    draft, has_task = draft_of(context), record_of(current.shown_scene(context)) is not None
    hint = "Change something…" if has_begun else "Anything to add to the brief?" if has_task else "What shall it build?"
    column = layout.column(align=True)
    column.scale_y = 1.3
    column.prop(draft, "prompt", text="", placeholder=hint)
    row = column.row(align=True)
    row.operator("worldwright.agent_send", text="Send" if has_begun else "Build", icon="PLAY")
    row.operator("worldwright.agent_add_references", text="", icon="IMAGE_DATA")
    if len(draft.prompt) > _LONG_PROMPT:  # a field shows one line
        paragraph(layout.box(), draft.prompt, boxed=True, most_lines=12)
    for index, reference in enumerate(draft.references):
        row = layout.row(align=True)
        row.label(text=Path(reference.path).name, icon_value=icon_of(Path(reference.path)), translate=False)
        row.operator("worldwright.agent_remove_reference", text="", icon="X", emboss=False).index = index


def _draw_work(layout: bpy.types.UILayout, conversation: "Conversation | None") -> None:
    box, agent = layout.box(), conversation.agent if conversation else None
    box.operator("worldwright.agent_stop", icon="PAUSE")  # first, where what streams in does not move it
    if conversation and (approval := conversation.approval):
        _draw_approval(box, approval)
    elif agent and agent.line.trouble:
        paragraph(box, agent.line.trouble, icon="ERROR", boxed=True)
    elif agent and (coming := (agent.line.text or agent.line.reasoning).strip()):
        column = box.column()
        column.active = bool(agent.line.text)
        paragraph(column, "…" * (len(coming) > _LIVE_CHARACTERS) + coming[-_LIVE_CHARACTERS:], boxed=True)
    else:
        box.label(text=opening(agent.doing if agent else "Starting", 2.2), icon="SORTTIME", translate=False)


def _draw_approval(box: bpy.types.UILayout, approval: "Approval") -> None:
    """The buttons come first, and then every line: what is approved has to be seen."""
    box.label(text="Run this script?", icon="QUESTION")
    row = box.row(align=True)
    row.operator("worldwright.agent_decide", text="Run", icon="PLAY").approve = True
    row.operator("worldwright.agent_decide", text="Decline", icon="X").approve = False
    paragraph(box, as_code(approval.script), boxed=True)


def _draw_ending(layout: bpy.types.UILayout, conversation: "Conversation") -> None:
    record, box = conversation.record, layout.box()
    words, icon = _ENDINGS.get(record.status, ("", "ERROR"))
    paragraph(box, f"{words} {record.cause}".strip(), icon=icon, boxed=True)
    for line in record.missing:
        paragraph(box, line, icon="DOT", boxed=True)
    row = box.row(align=True)
    if record.status != "finished" or conversation.inbox:
        row.operator("worldwright.agent_continue", icon="PLAY")
    row.operator("worldwright.agent_replay", icon="URL")
    row.operator("worldwright.agent_start_anew", text="", icon="FILE_NEW")


class _Part(Sidebar):
    bl_parent_id = _PARENT

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return (conversation := conversations.shown(context)) is not None and cls.is_in(conversation.record)

    @classmethod
    def is_in(cls, record: "Record") -> bool:
        return bool(record.steps)


class WORLDWRIGHT_PT_agent_steps(_Part, bpy.types.Panel):
    bl_label, bl_order = "Latest Steps", 1

    def draw(self, context: bpy.types.Context) -> None:
        if conversation := conversations.shown(context):
            draw_transcript(self.layout, conversation)


class WORLDWRIGHT_PT_agent_plan(_Part, bpy.types.Panel):
    bl_label, bl_order = "Plan", 2

    @classmethod
    def is_in(cls, record: "Record") -> bool:
        return bool(record.checklist)

    def draw(self, context: bpy.types.Context) -> None:
        for item in conversation.record.checklist if (conversation := conversations.shown(context)) else ():
            paragraph(self.layout, item.text, icon=_VERDICT_ICONS[item.verdict])


class WORLDWRIGHT_PT_agent_checkpoints(_Part, bpy.types.Panel):
    bl_label, bl_order, bl_options = "Checkpoints", 3, {"DEFAULT_CLOSED"}

    @classmethod
    def is_in(cls, record: "Record") -> bool:
        return bool(record.revisions.of_checkpoints)

    def draw(self, context: bpy.types.Context) -> None:
        if (conversation := conversations.shown(context)) is None:
            return
        ratings = {each.checkpoint: each.rating for each in conversation.record.round.versions}
        column = self.layout.column(align=True)
        for name in conversation.checkpoints:
            row = column.row(align=True)
            row.label(text=f"{name} ({ratings[name]} of 10)" if ratings.get(name) else name, translate=False)
            row.operator("worldwright.agent_restore", text="", icon="LOOP_BACK").name = name


class WORLDWRIGHT_PT_agent_model(Sidebar, bpy.types.Panel):
    bl_label, bl_parent_id, bl_order, bl_options = "Model", _PARENT, 4, {"DEFAULT_CLOSED"}

    def draw_header_preset(self, context: bpy.types.Context) -> None:
        choice, row = preferences().agent.choice(), self.layout.row()
        row.active = False
        row.label(text=f"{choice.model if choice else 'choose one'}  ", translate=False)

    def draw(self, context: bpy.types.Context) -> None:
        chosen, fields = preferences(), draw_model_fields(self.layout, SLOT)
        if chosen.agent.provider != "none":
            for name in ("strategy", "max_turns"):
                fields.prop(chosen, name)
            self.layout.prop(chosen, "approve_scripts")
        draw_model_access(self.layout, SLOT)


CLASSES = (
    WORLDWRIGHT_PT_agent,
    WORLDWRIGHT_PT_agent_steps,
    WORLDWRIGHT_PT_agent_plan,
    WORLDWRIGHT_PT_agent_checkpoints,
    WORLDWRIGHT_PT_agent_model,
)
