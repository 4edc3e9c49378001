from ...benchmark_data.datasets import select_tasks
from ...benchmark_data.task import SHOWN_TO_BUILDER
from ..attempt import start_attempt
from ..call import Call
from ..reply import Reply
from ..showing import open_pictures
from ..tool import tool

_MOST_PICTURES = 10


@tool()
def load_task(call: Call, task_id: str) -> Reply:
    """Start a new attempt at a task, in a new empty scene. Returns the brief, its reference pictures and its files."""
    [task] = select_tasks(call.workshop.tasks(), [task_id])
    attempt, others = start_attempt(call, task)
    shown = open_pictures(attempt.references[:_MOST_PICTURES])
    lines = [f"Task {task.task_id}, in {call.workshop.setup.mode} mode. The brief:", "", task.brief.strip(), ""]
    for role in SHOWN_TO_BUILDER:
        lines += [f"{role.replace('_', ' ').capitalize()}: {path}" for path in attempt.inputs(role)]
    if shown:
        lines.append(
            f"Shown below, {len(shown)} of {len(attempt.references)}: {', '.join(path.name for path in shown)}."
        )
    lines += attempt.notes
    lines.append(f"Files to deliver go in {attempt.folder.outputs}. render and export_scene write there.")
    lines.append("The new scene is empty and uses Cycles, so there is nothing to clear or reset.")
    if others:
        lines.append(
            f"bpy.data also holds {others:,} objects of the artist's. A script that changes them is rolled back, and "
            "their names are taken: use bpy.context.scene.objects and keep references."
        )
    return Reply("\n".join(lines), list(shown.values()))
