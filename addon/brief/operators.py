"""Beginning a brief, wording it, saving it as a task and removing it."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ...common.errors import InputError
from ...scene.leftovers import original_of
from ...scene.records import RECORD, record_of
from .. import session
from ..preferences import folder, known_datasets, output_folder, preferences
from .properties import PROPERTY, brief_of
from .reading import read_brief

PLACE = "brief"
_LONGEST_TYPED = 300


class OnBrief:
    """For operators that change the scene's own brief."""

    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def poll(cls: Any, context: bpy.types.Context) -> bool:
        if brief_of(context.scene) is None:
            cls.poll_message_set("This scene has no brief of its own")
        elif reason := cls.hindrance(context):
            cls.poll_message_set(reason)
        else:
            return True
        return False

    @classmethod
    def hindrance(cls, context: bpy.types.Context) -> str | None:
        return None


def _hindrance_to_undo(context: bpy.types.Context) -> str | None:
    if context.scene.library:
        return "This scene is linked from another file. Make it local first"
    if original_of(context.scene) != context.scene:
        return "Wait until the views have been rendered"
    return None if context.mode == "OBJECT" else "Go to Object Mode first, where this can be undone"


class WORLDWRIGHT_OT_write_brief(bpy.types.Operator):
    """Give this scene a brief and criteria of your own, so that it can be evaluated. Nothing in it changes"""

    bl_idname, bl_label, bl_options = "worldwright.write_brief", "Write a Brief", {"UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        reason = "This scene is an attempt already" if RECORD in context.scene else _hindrance_to_undo(context)
        cls.poll_message_set(reason or "")
        return reason is None

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...mcp_server.own_brief import FORMAT_VERSION, new_record

        record, brief = new_record(output_folder()), getattr(context.scene, PROPERTY)
        context.scene[RECORD] = vars(record)
        brief.format_version, brief.attempt_id = max(brief.format_version, FORMAT_VERSION), record.attempt_id
        brief.title = brief.title or Path(bpy.data.filepath).stem
        session.redraw()
        return {"FINISHED"}


class WORLDWRIGHT_OT_remove_brief(OnBrief, bpy.types.Operator):
    """Make this an ordinary scene again, with no brief or criteria. Saved tasks and evaluations stay on disk"""

    bl_idname, bl_label = "worldwright.remove_brief", "Remove Brief"

    @classmethod
    def hindrance(cls, context: bpy.types.Context) -> str | None:
        return _hindrance_to_undo(context)

    def execute(self, context: bpy.types.Context) -> set[str]:
        context.scene.property_unset(PROPERTY)
        del context.scene[RECORD]
        session.notices.pop(PLACE, None)
        self.report({"INFO"}, "The brief was removed. Undo brings it back")
        session.redraw()
        return {"FINISHED"}


class WORLDWRIGHT_OT_paste_brief(OnBrief, bpy.types.Operator):
    """Take the brief from the clipboard. A long one goes into a new text"""

    bl_idname, bl_label = "worldwright.paste_brief", "Paste Brief"

    def execute(self, context: bpy.types.Context) -> set[str]:
        brief, pasted = brief_of(context.scene), context.window_manager.clipboard.strip()
        if not pasted:
            self.report({"WARNING"}, "The clipboard holds no text. Copy the brief first")
            return {"CANCELLED"}
        if "\n" in pasted or len(pasted) > _LONGEST_TYPED:
            brief.text = _new_text(pasted)
        else:
            brief.text, brief.words = None, pasted
        return {"FINISHED"}


class WORLDWRIGHT_OT_edit_brief(OnBrief, bpy.types.Operator):
    """Write the brief in the Text Editor, which has room for a long one"""

    bl_idname, bl_label = "worldwright.edit_brief", "Edit Brief as Text"

    def execute(self, context: bpy.types.Context) -> set[str]:
        brief = brief_of(context.scene)
        brief.text = brief.text or _new_text(brief.words)
        if not bpy.app.background:
            editor = _text_editor(context.window_manager)
            editor.text, editor.show_word_wrap, editor.show_syntax_highlight = brief.text, True, False
        return {"FINISHED"}


class WORLDWRIGHT_OT_save_task(OnBrief, bpy.types.Operator):
    """Save the brief, its images and its criteria as a new task folder that others can load, and list it under Tasks"""

    bl_idname, bl_label, bl_options = "worldwright.save_task", "Save as Task", set[str]()
    directory: StringProperty(name="Folder", description="The task's folder is made in this one", subtype="DIR_PATH")
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    hide_props_region: BoolProperty(default=True, options={"HIDDEN"})

    @classmethod
    def hindrance(cls, context: bpy.types.Context) -> str | None:
        return "The task is being saved" if session.activity(PLACE) else None

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if self.properties.is_property_set("directory", ghost=False):
            return self.execute(context)
        if self._draft(context) is None:
            return {"CANCELLED"}
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...benchmark_data.authoring import add_task

        if (place := folder(self.directory)) is None:
            session.notices[PLACE] = session.Notice("Choose a folder to save the task in.", is_error=True)
        elif draft := self._draft(context):
            session.run(PLACE, "Saving the task", lambda _: add_task(draft, place), _list_under_tasks)
            return {"FINISHED"}
        return {"CANCELLED"}

    def _draft(self, context: bpy.types.Context) -> Any:
        """None if the brief is not ready, which the panel then says."""
        record, brief = record_of(context.scene), brief_of(context.scene)
        if record is None or brief is None:  # undone while the file browser was open
            return None
        try:
            return read_brief(brief).draft(record.task_id)
        except InputError as error:
            session.notices[PLACE] = session.Notice(str(error), is_error=True)
            session.redraw()
            return None


def _new_text(content: str) -> bpy.types.Text:
    text = bpy.data.texts.new("Brief")
    text.from_string(content)
    text.cursor_set(0)
    return text


def _text_editor(manager: bpy.types.WindowManager) -> bpy.types.SpaceTextEditor:
    """One that is open, or else one in a new window."""
    areas = [area for window in manager.windows for area in window.screen.areas if area.type == "TEXT_EDITOR"]
    if not areas:
        bpy.ops.wm.window_new()
        areas = [manager.windows[-1].screen.areas[0]]
        areas[0].type = "TEXT_EDITOR"
    return areas[0].spaces.active


def _list_under_tasks(task: Path) -> None:
    if task not in known_datasets():
        preferences().datasets.add().path = str(task)
        bpy.context.preferences.is_dirty = True
    session.notices[PLACE] = session.Notice(f"Saved as {task}, and listed under Tasks.")


CLASSES = (
    WORLDWRIGHT_OT_write_brief,
    WORLDWRIGHT_OT_remove_brief,
    WORLDWRIGHT_OT_paste_brief,
    WORLDWRIGHT_OT_edit_brief,
    WORLDWRIGHT_OT_save_task,
)
