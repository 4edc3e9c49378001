from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty, StringProperty

from ...common.errors import InputError, WorldwrightError
from .. import session
from ..preferences import current_setup, preferences
from . import current

if TYPE_CHECKING:
    from ...mcp_server.attempt import Attempt
    from ...mcp_server.call import Call

PLACE = "attempt"


class _OnAttempt:
    """One thing at a time is done to an attempt, on a thread, and ends in a sentence or in nothing."""

    @classmethod
    def poll(cls: type[bpy.types.Operator], context: bpy.types.Context) -> bool:
        if current.shown_record(context) is None:
            cls.poll_message_set("Start a task, or write a brief of your own for this scene")
        elif call := session.activity(PLACE):
            cls.poll_message_set(f"{call.tool} is under way. Wait for it, or cancel it")
        elif context.mode != "OBJECT":
            cls.poll_message_set("Go to Object Mode first")
        else:
            return True
        return False

    def start(
        self, context: bpy.types.Context, label: str, work: Callable[["Call", "Attempt"], str], *, is_live: bool = False
    ) -> set[str]:
        resume = current.resuming(current.shown_scene(context))

        def on_attempt(call: "Call") -> tuple["Attempt", str]:
            attempt = call.attempt = resume(call)
            return attempt, work(call, attempt)

        def finish(outcome: tuple["Attempt", str]) -> None:
            current.remember(outcome[0])
            if outcome[1]:
                session.notices[PLACE] = session.Notice(outcome[1])

        session.run(PLACE, label, on_attempt, finish, is_live=is_live)
        return session.outcome(self, PLACE)


class WORLDWRIGHT_OT_evaluate(_OnAttempt, bpy.types.Operator):
    """Measure this scene, render views of it, and score it against the brief. The scene is left as it is"""

    bl_idname, bl_label = "worldwright.evaluate", "Evaluate"

    def execute(self, context: bpy.types.Context) -> set[str]:
        setup, in_window = current_setup(), not preferences().render_in_background
        if in_window and context.screen and context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel(restore_frame=False)  # as F12 does

        def work(call: "Call", attempt: "Attempt") -> str:
            from ...mcp_server.scoring import evaluate_attempt

            if setup.checks and not setup.checks.exists():
                raise InputError(f"There is no {setup.checks}. Correct or clear the Checks Folder in the preferences.")
            with call.turn_to_render():
                evaluate_attempt(call, attempt, setup.render, in_window=in_window)
            return ""

        return self.start(context, "Evaluating", work, is_live=in_window)


class WORLDWRIGHT_OT_render(_OnAttempt, bpy.types.Operator):
    """Render the picture or the video that you deliver, with this scene's camera and output settings.
    It goes in the attempt's outputs folder, and you can go on working meanwhile"""

    bl_idname, bl_label = "worldwright.render", "Render"

    def execute(self, context: bpy.types.Context) -> set[str]:
        if current.shown_scene(context).camera is None:
            session.notices[PLACE] = session.Notice("This scene has no camera. Add one, then render.", is_error=True)
            return {"CANCELLED"}

        def work(call: "Call", _: "Attempt") -> str:
            from ...mcp_server.tools.render import render

            return render.run(call, {}).text.replace(f"{call.folder.path}", "…")

        return self.start(context, "Rendering", work)


class WORLDWRIGHT_OT_export(_OnAttempt, bpy.types.Operator):
    """Save a submission: a ZIP of this scene alone, with its textures and the files in its outputs folder"""

    bl_idname, bl_label = "worldwright.export", "Export Submission"
    filepath: StringProperty(name="File Path", subtype="FILE_PATH", options={"SKIP_SAVE"})
    filter_glob: StringProperty(default="*.zip", options={"HIDDEN"})
    check_existing: BoolProperty(default=True, options={"HIDDEN"})
    hide_props_region: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if self.filepath or (record := current.shown_record(context)) is None:
            return self.execute(context)
        self.filepath = f"{record.task_id}.zip"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: bpy.types.Context) -> bool:
        """So that the file browser warns of overwriting the very file that will be written."""
        before = self.filepath
        self.filepath = bpy.path.ensure_ext(before, ".zip") if bpy.path.basename(before) else before
        return bool(self.filepath != before)

    def execute(self, context: bpy.types.Context) -> set[str]:
        stated = self.filepath if bpy.path.basename(self.filepath) else ""
        chosen = Path(bpy.path.ensure_ext(bpy.path.abspath(stated), ".zip")).absolute() if stated else None

        def work(call: "Call", attempt: "Attempt") -> str:
            from ...mcp_server.crafts import craft_of
            from ...mcp_server.scoring import archive_of

            archive = chosen or archive_of(attempt)
            with call.turn_to_render(), call.spare_blender() as blender:
                receipt = craft_of(attempt.task).submit(call, attempt, blender, archive)
            return "\n".join([f"Saved {archive}", *receipt.warnings])

        return self.start(context, "Exporting", work)


class WORLDWRIGHT_OT_open_outputs(bpy.types.Operator):
    """Open the attempt's outputs folder. Whatever you put there is evaluated and exported with the scene"""

    bl_idname, bl_label = "worldwright.open_outputs", "Open Outputs Folder"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return current.shown_record(context) is not None and not session.activity(PLACE)

    def execute(self, context: bpy.types.Context) -> set[str]:
        resume = current.resuming(current.shown_scene(context))
        session.run(PLACE, "Opening", resume, lambda attempt: open_path(attempt.folder.outputs))
        return {"FINISHED"}


def open_path(path: Path) -> None:
    """In the system's own program for it."""
    try:
        bpy.ops.wm.path_open(filepath=str(path))
    except RuntimeError:
        raise WorldwrightError(f"Blender could not open {path}. Open it from your file manager.") from None


CLASSES = (WORLDWRIGHT_OT_evaluate, WORLDWRIGHT_OT_render, WORLDWRIGHT_OT_export, WORLDWRIGHT_OT_open_outputs)
