"""Starting a task, and getting at its brief and its files."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ...scene.windows import show_again
from .. import session
from ..attempt.current import remember, shown_attempt, shown_record
from ..attempt.operators import PLACE as ATTEMPT_PLACE
from ..attempt.operators import open_path
from ..preferences import output_folder
from . import catalogue

if TYPE_CHECKING:
    from ...benchmark_data.task import Task
    from ...mcp_server.attempt import Attempt
    from ...mcp_server.call import Call

PLACE = "tasks"


def file_place(*, of_attempt: bool) -> str:
    return "attempt_file" if of_attempt else "task_file"


def task_in_view(context: bpy.types.Context, *, of_attempt: bool) -> "Task | None":
    """That of the scene's attempt, or the one that is chosen in the list."""
    holder = shown_attempt(context) if of_attempt else catalogue.chosen()
    return holder.task if holder else None


def is_started(context: bpy.types.Context, task: "Task") -> bool:
    """Whether the scene is an attempt at it."""
    return (record := shown_record(context)) is not None and record.task_id == task.task_id


def _of_attempt() -> Any:
    return BoolProperty(description="Use the task of this scene, not the one chosen in the list", options={"SKIP_SAVE"})


def _showing_in(pressed_in: bpy.types.Window | None) -> Callable[[], None]:
    """A timer works in the first window. The returned function moves a scene that was opened there to this one."""
    first = bpy.data.window_managers[0].windows[0]
    before = first.scene.session_uid, first.view_layer.name

    def move() -> None:
        main, *others = bpy.data.window_managers[0].windows
        if pressed_in and pressed_in in others and pressed_in.scene != main.scene:  # a child window has followed
            pressed_in.scene = main.scene
            show_again(*before)

    return move


class WORLDWRIGHT_OT_start_task(bpy.types.Operator):
    """Begin an attempt at this task in a new, empty scene. Your other scenes stay as they are"""

    bl_idname, bl_label = "worldwright.start_task", "Start Task"
    task_id: StringProperty(
        name="Task", description="A task of the current dataset. Empty for the chosen one", options={"SKIP_SAVE"}
    )

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("A task is being started")
        return session.activity(PLACE) is None

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...benchmark_data.datasets import select_tasks
        from ...mcp_server.attempt import start_attempt

        if not (task_id := self.task_id):
            if (chosen := catalogue.chosen()) is None:
                self.report({"ERROR"}, "Choose a task first, under Tasks in the sidebar's Worldwright tab")
                return {"CANCELLED"}
            task_id = chosen.task.task_id

        def start(call: "Call") -> "Attempt":
            [task] = select_tasks(catalogue.read_tasks(call, call.workshop.setup.dataset), [task_id])
            return start_attempt(call, task)[0]

        def finish(attempt: "Attempt") -> None:
            remember(attempt)
            session.notices.pop(ATTEMPT_PLACE, None)
            show_here()

        show_here = _showing_in(context.window)
        session.run(PLACE, "Starting the task", start, finish)
        return session.outcome(self, PLACE)


class WORLDWRIGHT_OT_copy_task_brief(bpy.types.Operator):
    """Copy the whole brief to the clipboard"""

    bl_idname, bl_label, bl_options = "worldwright.copy_task_brief", "Copy Brief", {"INTERNAL"}
    of_attempt: _of_attempt()

    def execute(self, context: bpy.types.Context) -> set[str]:
        if (task := task_in_view(context, of_attempt=self.of_attempt)) is None:
            return {"CANCELLED"}
        context.window_manager.clipboard = task.brief.strip()
        self.report({"INFO"}, "Copied the brief")
        return {"FINISHED"}


class WORLDWRIGHT_OT_open_task_file(bpy.types.Operator):
    """Open a copy of this file in your system's viewer or player"""

    bl_idname, bl_label, bl_options = "worldwright.open_task_file", "Open File", {"INTERNAL"}
    path: StringProperty(description="As the task states it", options={"SKIP_SAVE"})
    of_attempt: _of_attempt()

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        from ...benchmark_data.viewing import is_only_viewed

        if is_only_viewed(path := Path(properties.path)):
            return f"Open a copy of {path.name} in your system's viewer or player"
        return f"Open the folder that holds a copy of {path.name}, as a file of this type might run code when opened"

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...benchmark_data.task import SHOWN_TO_BUILDER
        from ...benchmark_data.viewing import lay_out_files, safe_to_open

        task, path, copies = task_in_view(context, of_attempt=self.of_attempt), self.path, output_folder() / "files"
        if task is None or path not in (each.path for each in task.resources if each.role in SHOWN_TO_BUILDER):
            self.report({"ERROR"}, f"The task gives you no file {path!r}")
            return {"CANCELLED"}
        attempt = shown_attempt(context) if self.of_attempt else None

        def copy(_: "Call") -> Path:
            if attempt:
                attempt.lay_out()
            return safe_to_open((attempt.folder.inputs if attempt else lay_out_files(task, copies)) / path)

        place = file_place(of_attempt=self.of_attempt)
        session.run(place, "Opening the file", copy, open_path)
        return {"FINISHED"}


CLASSES = (WORLDWRIGHT_OT_start_task, WORLDWRIGHT_OT_copy_task_brief, WORLDWRIGHT_OT_open_task_file)
