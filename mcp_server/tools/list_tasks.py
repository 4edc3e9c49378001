from typing import Annotated

from pydantic import Field

from ...benchmark_data.names import fold
from ..call import Call
from ..reply import Reply
from ..tool import tool

_OPENING = 110


@tool(read_only=True, audiences=("client",))
def list_tasks(
    call: Call,
    query: Annotated[str, Field(description="Words to find in the id, modality or brief")] = "",
    offset: Annotated[int, Field(ge=0)] = 0,
    limit: Annotated[int, Field(ge=1, le=200)] = 30,
) -> Reply:
    """List the tasks that load_task can open."""
    found = [
        task
        for task in call.workshop.tasks()
        if all(word in fold(f"{task.task_id} {task.modality} {task.brief}") for word in fold(query).split())
    ]
    lines = [f"Tasks{f' that match {query!r}' if query else ''}: {len(found):,}."]
    for task in found[offset : offset + limit]:
        brief = " ".join(task.brief.split())
        lines.append(f"{task.task_id} ({task.modality}): {brief[:_OPENING]}{'…' * (len(brief) > _OPENING)}")
    if offset + limit < len(found):
        lines.append(f"For more, use offset={offset + limit}.")
    return Reply("\n".join(lines))
