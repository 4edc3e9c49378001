from typing import Annotated

from pydantic import Field

from ...bridge.scripting import RunScript
from ..call import Call
from ..reply import Reply
from ..tool import tool

_GRACE_SECONDS = 4
"""For a stopped script to unwind, before a worker is ended from outside."""


@tool(edits=True)
def execute_blender_code(
    call: Call,
    code: Annotated[str, Field(max_length=1_000_000)],
    timeout_s: Annotated[float, Field(gt=0, le=3600)] = 120,
) -> Reply:
    """Run Python in Blender. bpy, bmesh, math and mathutils are imported, and names persist between calls.
    Returns what was printed, the last expression's value and what changed. A call is one undo step: on an error it
    is rolled back, names too. Use bpy.context.scene, as bpy.data may also hold the artist's scenes."""
    outcome = call.ask(RunScript(code, timeout_s), timeout=timeout_s + _GRACE_SECONDS)
    printed = outcome.printed.rstrip("\n")
    if outcome.failure:
        lines = [outcome.failure, printed and f"Printed before that:\n{printed}"]
    else:
        lines = [printed, f"Value: {outcome.value}" if outcome.value else "", *outcome.changes]
    return Reply("\n".join(filter(None, [*lines, *outcome.notes])) or "Done.", is_error=outcome.failure is not None)
