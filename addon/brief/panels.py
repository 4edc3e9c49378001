"""My Own Brief, with its reference images and criteria as sub-panels."""

from typing import TYPE_CHECKING, Any

import bpy

from ...common.errors import InputError
from ...scene.records import RECORD
from ..health import Sidebar
from ..icons import icon_of
from ..layout import paragraph
from ..status import draw_status
from .operators import PLACE
from .properties import active, brief_of, path_of
from .reading import field_names, read_criterion, read_text

if TYPE_CHECKING:
    from ...mcp_server.own_brief import OwnCriterion

_MOST_LINES = 12
_SHOWN_AS = {"picked": "of", "metres": "size", "gap_metres": "gap"}


class WORLDWRIGHT_PT_own_brief(Sidebar, bpy.types.Panel):
    bl_label, bl_order, bl_options = "My Own Brief", 3, {"DEFAULT_CLOSED"}

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return RECORD not in context.scene or brief_of(context.scene) is not None

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        if (brief := brief_of(context.scene)) is None:
            paragraph(layout, "Have the scene that is open scored against a brief and criteria of your own.")
            layout.operator("worldwright.write_brief", icon="GREASEPENCIL")
            return
        layout.prop(brief, "title", text="", placeholder="Title")
        row = layout.row(align=True)
        if brief.text:
            row.prop(brief, "text", text="")
        else:
            row.prop(brief, "words", text="", placeholder="What is to be built?")
        row.operator("worldwright.paste_brief", text="", icon="PASTEDOWN")
        row.operator("worldwright.edit_brief", text="", icon="GREASEPENCIL")
        if text := read_text(brief).strip():
            box = layout.box()
            if paragraph(box, text, boxed=True, most_lines=_MOST_LINES):
                box.operator("worldwright.edit_brief", text="Read It All…", emboss=False)


class _Part(Sidebar):
    bl_parent_id = "WORLDWRIGHT_PT_own_brief"

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return brief_of(context.scene) is not None


class _Searchable:
    """A list that can be searched, and that keeps the artist's order."""

    def draw_filter(self, context: bpy.types.Context, layout: bpy.types.UILayout) -> None:
        layout.prop(self, "filter_name", text="", icon="VIEWZOOM")

    def filter_items(self: Any, context: bpy.types.Context, brief: Any, name: str) -> tuple[list[int], list[int]]:
        wanted, items = self.filter_name.casefold(), getattr(brief, name)
        return [self.bitflag_filter_item * (not wanted or wanted in self.words(item).casefold()) for item in items], []


class WORLDWRIGHT_UL_own_references(_Searchable, bpy.types.UIList):
    def draw_item(
        self, context: Any, layout: Any, brief: Any, reference: Any, icon: int, owner: Any, name: str
    ) -> None:
        path = path_of(reference)
        layout.label(text=path.name, icon_value=icon_of(path), translate=False)

    def words(self, reference: Any) -> str:
        return path_of(reference).name


class WORLDWRIGHT_PT_own_references(_Part, bpy.types.Panel):
    bl_label = "Reference Images"

    def draw(self, context: bpy.types.Context) -> None:
        layout, brief = self.layout, brief_of(context.scene)
        if not brief.references:
            layout.operator("worldwright.add_own_references", text="Add Images…", icon="ADD")
            return
        row = layout.row()
        row.template_list("WORLDWRIGHT_UL_own_references", "", brief, "references", brief, "active_reference", rows=2)
        buttons = row.column(align=True)
        buttons.operator("worldwright.add_own_references", text="", icon="ADD")
        buttons.operator("worldwright.remove_own_reference", text="", icon="REMOVE")
        if reference := active(brief.references, brief.active_reference):
            layout.template_icon(icon_of(path_of(reference)), scale=7)
            layout.prop(reference, "path", text="")


class WORLDWRIGHT_UL_own_criteria(_Searchable, bpy.types.UIList):
    def draw_item(
        self, context: Any, layout: Any, brief: Any, criterion: Any, icon: int, owner: Any, name: str
    ) -> None:
        own = read_criterion(criterion)
        kind = criterion.bl_rna.properties["kind"].enum_items.get(criterion.kind)  # None if a newer version wrote it
        words = own.wording.strip() or (kind.name if kind else "")
        layout.label(
            text=f"{own.id}  {words}", icon=kind.icon if kind and not _fault(own) else "ERROR", translate=False
        )

    def words(self, criterion: Any) -> str:
        return read_criterion(criterion).text


class WORLDWRIGHT_PT_own_criteria(_Part, bpy.types.Panel):
    bl_label = "Criteria"

    def draw(self, context: bpy.types.Context) -> None:
        layout, brief = self.layout, brief_of(context.scene)
        if not brief.criteria:
            paragraph(layout, "Say what the scene must meet. Checks are measured for you; the rest you judge by eye.")
            layout.operator_menu_enum("worldwright.add_criterion", "kind", icon="ADD")
            return
        row = layout.row()
        row.template_list("WORLDWRIGHT_UL_own_criteria", "", brief, "criteria", brief, "active_criterion", rows=4)
        buttons = row.column(align=True)
        buttons.operator_menu_enum("worldwright.add_criterion", "kind", text="", icon="ADD")
        buttons.operator("worldwright.remove_criterion", text="", icon="REMOVE")
        buttons.separator()
        buttons.operator("worldwright.move_criterion", text="", icon="TRIA_UP").direction = "UP"
        buttons.operator("worldwright.move_criterion", text="", icon="TRIA_DOWN").direction = "DOWN"
        if criterion := active(brief.criteria, brief.active_criterion):
            _draw_criterion(layout, criterion)


class WORLDWRIGHT_PT_own_task(_Part, bpy.types.Panel):
    bl_label, bl_options = "Save or Remove", {"HIDE_HEADER"}

    def draw(self, context: bpy.types.Context) -> None:
        row = self.layout.row()
        row.operator("worldwright.save_task", text="Save as Task…", icon="FILE_FOLDER")
        row.operator("worldwright.remove_brief", text="", icon="TRASH")
        draw_status(self.layout, PLACE)


def _draw_criterion(layout: bpy.types.UILayout, criterion: Any) -> None:
    own = read_criterion(criterion)
    layout.prop(criterion, "wording", text="", placeholder="Wording (optional)" if own.preset else "What must be true?")
    column = layout.column()
    column.use_property_split, column.use_property_decorate = True, False
    column.prop(criterion, "importance")
    column.prop(criterion, "kind")
    for name in field_names(criterion.kind):
        column.prop(criterion, _SHOWN_AS.get(name, name))
        if name == "picked" and criterion.of == "OBJECT":
            column.prop(criterion, "target")
    box = layout.box()
    if own.text:
        paragraph(box, own.text, boxed=True)
    if fault := _fault(own):
        paragraph(box, fault, icon="ERROR", boxed=True)
    elif own.preset and own.wording.strip():
        paragraph(box, f"It passes on this alone: {own.preset.sentence()}", icon="INFO", boxed=True)


def _fault(own: "OwnCriterion") -> str | None:
    try:
        own.draft()
    except InputError as error:
        return str(error)
    return None


CLASSES = (
    WORLDWRIGHT_UL_own_references,
    WORLDWRIGHT_UL_own_criteria,
    WORLDWRIGHT_PT_own_brief,
    WORLDWRIGHT_PT_own_references,
    WORLDWRIGHT_PT_own_criteria,
    WORLDWRIGHT_PT_own_task,
)
