"""Starting a task."""

from typing import TYPE_CHECKING

import bpy
from bpy.props import StringProperty

from .. import session
from ..attempt.current import remember

if TYPE_CHECKING:
    from ...mcp_server.attempt import Attempt
    from ...mcp_server.call import Call

PLACE = "tasks"


class WORLDWRIGHT_OT_start_task(bpy.types.Operator):
    """Begin an attempt at this task in a new, empty scene. Your other scenes stay as they are"""

    bl_idname, bl_label = "worldwright.start_task", "Start Task"
    task_id: StringProperty(name="Task", description="The id of a task of the current dataset", options={"SKIP_SAVE"})

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...benchmark_data.datasets import select_tasks
        from ...mcp_server.attempt import start_attempt

        task_id = self.task_id

        def start(call: "Call") -> "Attempt":
            [task] = select_tasks(call.workshop.tasks(), [task_id])
            return start_attempt(call, task)[0]

        session.run(PLACE, "Starting the task", start, remember)
        return {"FINISHED"}


CLASSES = (WORLDWRIGHT_OT_start_task,)
