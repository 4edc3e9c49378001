from typing import Annotated

from pydantic import Field

from ...bridge.motion import Bake, ListSolvers
from ..call import Call
from ..motion import has_fluid_solver
from ..reply import Reply
from ..tool import tool


@tool(edits=True)
def bake(
    call: Call,
    timeout_s: Annotated[float, Field(gt=0, le=86_400)] = Bake.seconds,
    max_mb: Annotated[float, Field(gt=0, description="Of cache")] = Bake.megabytes,
) -> Reply:
    """Bake all simulations afresh, into the file. Do it after the last change, then check_scene."""
    has_fluids = "fluid" in call.ask(ListSolvers()) and has_fluid_solver(call)
    lines = call.ask(Bake(str(call.folder.path / "caches"), has_fluids, timeout_s, max_mb), timeout=timeout_s + 5)
    return Reply("\n".join(lines) or "The scene has no simulation to bake.")
