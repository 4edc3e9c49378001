"""The brief with its references and attachments: under the list for the chosen task, and under the attempt."""

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import bpy

from ..attempt.current import shown_attempt, shown_scene
from ..brief import own_task
from ..health import Sidebar
from ..layout import paragraph
from ..status import draw_status
from . import catalogue, references
from .operators import file_place, is_started, task_in_view
from .thumbnails import reference_icon

if TYPE_CHECKING:
    from ...benchmark_data.task import Resource, Task

_FIRST_LINES = 8


def _draw_brief(layout: bpy.types.UILayout, context: bpy.types.Context, *, of_attempt: bool) -> None:
    if (task := task_in_view(context, of_attempt=of_attempt)) is None:
        return
    state = context.window_manager.worldwright_tasks
    is_cut = paragraph(layout, task.brief, most_lines=None if state.show_whole_brief else _FIRST_LINES)
    row = layout.row(align=True)
    if is_cut:
        row.prop(state, "show_whole_brief", icon="TRIA_DOWN")
    elif state.show_whole_brief:
        row.prop(state, "show_whole_brief", text="Show Less", icon="TRIA_UP")
    row.operator("worldwright.copy_task_brief", text="Copy", icon="COPYDOWN").of_attempt = of_attempt

    if images := [each for each in task.resources if each.role == "reference_image"]:
        layout.label(text="Reference Images")
        _draw_images(layout, task, images, of_attempt=of_attempt)
        _draw_viewport_switch(layout, context, task)
    for role, heading, icon in (("reference_video", "Reference Videos", "PLAY"), ("attachment", "Attachments", "FILE")):
        if files := [each for each in task.resources if each.role == role]:
            column = layout.column(align=True)
            column.label(text=heading)
            for file in files:
                _draw_file(column, file, icon, of_attempt=of_attempt)
    draw_status(layout, file_place(of_attempt=of_attempt))


def _draw_images(layout: bpy.types.UILayout, task: "Task", images: list["Resource"], *, of_attempt: bool) -> None:
    columns = min(2, len(images))
    grid = layout.grid_flow(row_major=True, columns=columns, even_columns=True)
    for image in images:
        cell = grid.column(align=True)
        if icon := reference_icon(task, image):
            cell.box().template_icon(icon, scale=9 / columns)
        _draw_file(cell, image, "NONE" if icon else "FILE_IMAGE", of_attempt=of_attempt)


def _draw_viewport_switch(layout: bpy.types.UILayout, context: bpy.types.Context, task: "Task") -> None:
    has_scene = is_started(context, task)
    is_on = has_scene and references.are_shown(shown_scene(context))
    row = layout.row()
    row.enabled = has_scene
    text, icon = ("Hide in Viewport", "HIDE_OFF") if is_on else ("Show in Viewport", "HIDE_ON")
    row.operator("worldwright.toggle_references", text=text, icon=icon, depress=is_on)
    if not has_scene:
        paragraph(layout, "Start the task first, to show them in its scene.")


def _draw_file(layout: bpy.types.UILayout, file: "Resource", icon: str, *, of_attempt: bool) -> None:
    name = PurePosixPath(file.path).name
    button = layout.operator("worldwright.open_task_file", text=name, icon=icon, translate=False)
    button.path, button.of_attempt = file.path, of_attempt


class WORLDWRIGHT_PT_task_brief(Sidebar, bpy.types.Panel):
    bl_label, bl_parent_id = "Brief", "WORLDWRIGHT_PT_tasks"

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return catalogue.chosen() is not None

    def draw(self, context: bpy.types.Context) -> None:
        _draw_brief(self.layout, context, of_attempt=False)


class WORLDWRIGHT_PT_attempt_brief(Sidebar, bpy.types.Panel):
    bl_label, bl_parent_id, bl_options = "Brief", "WORLDWRIGHT_PT_attempt", {"DEFAULT_CLOSED"}

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return own_task(shown_scene(context)) is None and shown_attempt(context) is not None

    def draw(self, context: bpy.types.Context) -> None:
        _draw_brief(self.layout, context, of_attempt=True)


CLASSES = (WORLDWRIGHT_PT_task_brief, WORLDWRIGHT_PT_attempt_brief)
