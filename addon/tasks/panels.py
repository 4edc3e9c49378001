"""The Tasks panel: the dataset, its list of tasks, and the chosen one."""

from typing import TYPE_CHECKING, Any

import bpy

from ..health import Sidebar
from ..layout import opening, paragraph
from ..preferences import PACKAGE, known_datasets
from ..status import draw_status
from . import catalogue, datasets, operators
from .catalogue import shown
from .thumbnails import task_icon

if TYPE_CHECKING:
    from ...benchmark_data.summaries import Summary

_MODALITIES = {
    "text": ("From text", "FILE_TEXT"),
    "image": ("From images", "FILE_IMAGE"),
    "video": ("From a video", "FILE_MOVIE"),
}
_ROWS, _ROW_HEIGHT = 6, 1.4
_BESIDE_TITLE = 3.3
"""The units that the picture, the scroll bar and the margins take of a row."""


def _modality(summary: "Summary") -> tuple[str, str]:
    """Its words and its icon."""
    return _MODALITIES.get(summary.task.modality, (summary.task.modality, "FILE"))


def _draw_filters(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    column = layout.column()
    column.use_property_split, column.use_property_decorate = True, False
    for facet in catalogue.FACETS:
        if shown.values.get(facet):
            column.prop(context.window_manager.worldwright_tasks, facet)


def _draw_list(layout: bpy.types.UILayout, state: Any) -> None:
    row = layout.row(align=True)
    row.prop(state, "search", text="", icon="VIEWZOOM", placeholder="Search")
    row.popover("WORLDWRIGHT_PT_task_filters", text="", icon="FILTER")
    if shown.found:
        column = layout.column()
        column.scale_y = _ROW_HEIGHT
        rows = min(_ROWS, len(shown.summaries))
        column.template_list(
            "WORLDWRIGHT_UL_tasks", "", state, "rows", state, "position", item_dyntip_propname="tooltip", rows=rows
        )
    else:
        paragraph(layout, "No task matches. Change the search or the filters.", icon="INFO")
    if shown.facets or len(shown.found) < len(shown.summaries):
        paragraph(layout, " · ".join([f"{len(shown.found):,} of {len(shown.summaries):,}", *shown.facets.values()]))


def _draw_chosen(layout: bpy.types.UILayout, context: bpy.types.Context, summary: "Summary") -> None:
    task, box = summary.task, layout.box()
    paragraph(box, summary.title, boxed=True)
    row = box
    if icon := task_icon(task, is_starter=shown.dataset is None):
        row = box.split(factor=0.44)
        row.template_icon(icon, scale=4.8)
    facts = row.column(align=True)
    words, icon_name = _modality(summary)
    facts.label(text=task.task_id, icon="BOOKMARKS", translate=False)
    facts.label(text=words, icon=icon_name)
    facts.label(text=f"{len(task.criteria)} {'criterion' if len(task.criteria) == 1 else 'criteria'}", icon="CHECKMARK")
    if language := summary.facets.get("language"):
        facts.label(text=language, icon="WORLD")
    row = box.row()
    row.scale_y = 1.4
    row.operator(
        "worldwright.start_task", text="Start Again" if operators.is_started(context, task) else "Start", icon="PLAY"
    )


class WORLDWRIGHT_UL_tasks(bpy.types.UIList):
    def draw_item(
        self,
        context: bpy.types.Context,
        layout: bpy.types.UILayout,
        data: Any,
        item: Any,
        icon: int,
        active_data: Any,
        active_property: str,
        index: int,
    ) -> None:
        summary, row = shown.found[index], layout.row(align=True)
        cell = row.row()
        cell.ui_units_x = _ROW_HEIGHT
        if picture := task_icon(summary.task, is_starter=shown.dataset is None):
            cell.template_icon(picture)
        else:
            cell.label(icon=_modality(summary)[1])
        row.label(text=opening(summary.title, _BESIDE_TITLE), translate=False)

    def draw_filter(self, context: bpy.types.Context, layout: bpy.types.UILayout) -> None:
        layout.scale_y = 1 / _ROW_HEIGHT
        _draw_filters(layout, context)


class WORLDWRIGHT_MT_datasets(bpy.types.Menu):
    bl_label, bl_description = "Dataset", "The dataset whose tasks are listed, here and for your MCP clients"

    def draw(self, context: bpy.types.Context) -> None:
        for dataset in (None, *known_datasets()):
            icon = "RADIOBUT_ON" if dataset == catalogue.chosen_dataset() else "RADIOBUT_OFF"
            name = datasets.name_of(dataset)
            button = self.layout.operator("worldwright.choose_dataset", text=name, icon=icon, translate=False)
            button.path = str(dataset or "")


class WORLDWRIGHT_MT_dataset_actions(bpy.types.Menu):
    bl_label, bl_description = "Dataset Actions", "Add, download, reload or remove a dataset"

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        layout.operator("worldwright.add_dataset", text="Add Folder or ZIP…", icon="FILE_FOLDER")
        layout.separator()
        for hub, name, _ in datasets.HUBS:
            text = f"Download BlenderWorld from {name}…"
            layout.operator("worldwright.download_dataset", text=text, icon="IMPORT").hub = hub
        layout.separator()
        layout.operator("worldwright.reload_dataset", text="Reload", icon="FILE_REFRESH")
        layout.operator("worldwright.remove_dataset", text="Remove from List", icon="X")


class WORLDWRIGHT_PT_task_filters(bpy.types.Panel):
    bl_label, bl_description = "Filters", "List only the tasks of one modality, category or language"
    bl_space_type, bl_region_type, bl_ui_units_x = "VIEW_3D", "HEADER", 15

    def draw(self, context: bpy.types.Context) -> None:
        _draw_filters(self.layout, context)


class WORLDWRIGHT_PT_tasks(Sidebar, bpy.types.Panel):
    bl_label, bl_order = "Tasks", 2

    def draw_header_preset(self, context: bpy.types.Context) -> None:
        self.layout.operator("preferences.addon_show", text="", icon="PREFERENCES", emboss=False).module = PACKAGE

    def draw(self, context: bpy.types.Context) -> None:
        layout, is_ready = self.layout, catalogue.is_ready()
        row = layout.row(align=True)
        name = datasets.name_of(catalogue.chosen_dataset())
        row.menu("WORLDWRIGHT_MT_datasets", text=name, icon="ASSET_MANAGER", translate=False)
        row.operator("worldwright.add_dataset", text="", icon="FILE_FOLDER")
        row.menu("WORLDWRIGHT_MT_dataset_actions", text="", icon="DOWNARROW_HLT")
        draw_status(layout, datasets.DOWNLOADING)
        draw_status(layout, datasets.ADDING)
        is_loading = draw_status(layout, catalogue.PLACE)
        if is_ready:
            _draw_list(layout, context.window_manager.worldwright_tasks)
        elif not is_loading:
            row = layout.row()
            row.operator("worldwright.reload_dataset", text="Reload", icon="FILE_REFRESH")
            row.operator("worldwright.remove_dataset", text="Remove", icon="X")
        if summary := catalogue.chosen():
            _draw_chosen(layout, context, summary)
        draw_status(layout, operators.PLACE)


CLASSES = (
    WORLDWRIGHT_UL_tasks,
    WORLDWRIGHT_MT_datasets,
    WORLDWRIGHT_MT_dataset_actions,
    WORLDWRIGHT_PT_task_filters,
    WORLDWRIGHT_PT_tasks,
)
