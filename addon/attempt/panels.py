import bpy

from ...scene.leftovers import original_of
from ...scene.records import WORLD
from .. import session
from ..brief import own_task
from ..health import Sidebar
from ..layout import paragraph
from ..preferences import preferences
from ..status import draw_status
from . import current
from .operators import PLACE


class WORLDWRIGHT_PT_attempt(Sidebar, bpy.types.Panel):
    bl_label, bl_order = "Attempt", 0

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return bool(current.shown_record(context) or session.activity(PLACE) or PLACE in session.notices)

    def draw(self, context: bpy.types.Context) -> None:
        layout, record, scene = self.layout, current.shown_record(context), current.shown_scene(context)
        if record is None:  # the artist has gone to another scene or file, and still has to hear how the work ends
            draw_status(layout, PLACE)
            return
        if own_task(scene):
            paragraph(layout, "This scene, against your own brief", icon="SCENE_DATA")
        else:
            from ...benchmark_data.summaries import summarise

            attempt = current.shown_attempt(context)
            paragraph(layout, summarise(attempt.task).title if attempt else record.task_id, icon="SCENE_DATA")
        if WORLD in scene:
            _draw_map_place(layout, context.view_layer.objects.active)
        if (resuming := current.place_of(record.attempt_id)) in session.notices:
            draw_status(layout, resuming)
        if not session.activity(PLACE):
            self._draw_buttons()
        draw_status(layout, PLACE)
        if original_of(context.scene) != context.scene:
            paragraph(
                layout, "You are seeing a copy of the scene while it renders. Please do not edit it.", icon="INFO"
            )

    def _draw_buttons(self) -> None:
        row = self.layout.split(factor=0.62, align=True)
        row.scale_y = 1.4
        row.operator("worldwright.evaluate", icon="CHECKMARK")
        row.prop(preferences(), "profile", text="")
        row = self.layout.row(align=True)
        row.operator("worldwright.render", icon="RENDER_STILL")
        row.operator("worldwright.export", text="Export", icon="EXPORT")
        row.operator("worldwright.open_outputs", text="", icon="FILE_FOLDER")


def _draw_map_place(layout: bpy.types.UILayout, active: bpy.types.Object | None) -> None:
    """A brief gives places in the map's frame, which is not Blender's."""
    column = layout.column(align=True)
    column.active = False
    column.label(text="The map's y is Blender's -Y.", icon="ORIENTATION_GLOBAL")
    if active:
        x, y, z = (round(each, 2) for each in active.matrix_world.translation)
        column.label(text=f"Active: {x:g}, {-y + 0:g}, {z:g}", icon="BLANK1", translate=False)


CLASSES = (WORLDWRIGHT_PT_attempt,)
