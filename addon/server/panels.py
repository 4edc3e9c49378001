import bpy

from .. import session
from ..attempt import current
from ..health import Sidebar
from ..layout import paragraph
from ..preferences import preferences
from ..status import draw_status
from . import serving

_STATE_ICONS = {"running": "SORTTIME", "done": "CHECKMARK", "failed": "ERROR"}


class WORLDWRIGHT_PT_server(Sidebar, bpy.types.Panel):
    bl_label, bl_order, bl_options = "Server", 5, {"DEFAULT_CLOSED"}

    def draw_header_preset(self, context: bpy.types.Context) -> None:
        row = self.layout.row()
        row.active = False
        row.label(text="running  " if serving.running() else "off  ")

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        serving.note_drawing()
        if (served := serving.running()) is None:
            paragraph(layout, "Let Claude Code or Codex build here. A client can run any code, so it needs your token.")
            layout.operator("worldwright.start_server", icon="PLAY")
            draw_status(layout, serving.PLACE)
            column = layout.column()
            column.use_property_split = True
            column.prop(preferences(), "port", text="Port (0: Auto)")
            column.prop(preferences(), "start_server")
            return
        layout.label(text=served.server.url, icon="LINKED")
        layout.operator("worldwright.stop_server", icon="PAUSE")
        layout.label(text="Copy the set-up line for:")
        row = layout.row(align=True)
        row.operator("worldwright.copy_setup", text="Claude Code", icon="COPYDOWN").client = "CLAUDE"
        row.operator("worldwright.copy_setup", text="Codex", icon="COPYDOWN").client = "CODEX"
        draw_status(layout, serving.PLACE)
        clients = serving.clients()
        paragraph(
            layout, f"Connected: {', '.join(clients)}" if clients else "No client has called lately.", icon="USER"
        )
        _draw_target(layout, context)
        _draw_log(layout)


def _draw_target(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    attempt, shown = session.workshop().attempt, current.shown_record(context)
    if attempt is None:
        paragraph(layout, "Clients work on whichever scene is shown.", icon="SCENE_DATA")
    elif scene := serving.scene_of_clients():
        paragraph(layout, f"Clients work on the scene {scene.name}.", icon="SCENE_DATA")
    else:
        paragraph(layout, "The scene that clients worked on is gone.", icon="ERROR")
    if (attempt and attempt.attempt_id) != (shown and shown.attempt_id):
        layout.operator("worldwright.use_scene")
    draw_status(layout, serving.SCENE_PLACE)


def _draw_log(layout: bpy.types.UILayout) -> None:
    if not (calls := serving.calls()):
        return
    layout.label(text="Latest calls (Ctrl+Z undoes one):")
    box = layout.box().column(align=True)
    for call in calls:
        row = box.split(factor=0.78)
        row.label(text=call.tool, icon=_STATE_ICONS[call.state], translate=False)
        aside = row.row()
        aside.alignment, aside.active = "RIGHT", False
        aside.label(text="" if call.state == "running" else f"{call.seconds:.{int(call.seconds < 10)}f} s")
        if call.state == "failed":
            cause = box.column()
            cause.active = False
            paragraph(cause, call.gist, icon="BLANK1", boxed=True)


CLASSES = (WORLDWRIGHT_PT_server,)
