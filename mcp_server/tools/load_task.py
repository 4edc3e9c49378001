from ...benchmark_data.datasets import select_tasks
from ..attempt import start_attempt
from ..call import Call
from ..crafts import craft_of
from ..reply import Reply
from ..tool import tool


@tool(audiences=("client",))
def load_task(call: Call, task_id: str) -> Reply:
    """Start a new attempt at a task, in a new scene. Returns the brief, its reference pictures and its files."""
    [task] = select_tasks(call.workshop.tasks(), [task_id])
    attempt, others = start_attempt(call, task)
    shown = craft_of(task).describe(call, attempt)
    lines = [f"Task {task.task_id}, in {call.workshop.setup.mode} mode. The brief:", "", shown.text]
    if others:
        lines.append(
            f"bpy.data also holds {others:,} objects of the artist's. A script that changes them is rolled back, and "
            "their names are taken: use bpy.context.scene.objects and keep references."
        )
    return Reply("\n".join(lines), shown.pictures)
