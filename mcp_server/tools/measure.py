from typing import Annotated

from pydantic import BeforeValidator, Field

from ...bridge.queries import Extra, MeasureObjects
from ..measure_text import measure_lines
from ..reply import Reply
from ..tool import SceneCall, tool

_LAST_FRAME = 1_048_574
_ONE_OR_MORE = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)


@tool(read_only=True, audiences=("builder", "judge"))
def measure(
    call: SceneCall,
    objects: Annotated[
        list[str] | None,
        _ONE_OR_MORE,
        Field(description="Names or wildcards, measured together with their children. Default: the subject"),
    ] = None,
    at_height: Annotated[
        float | None, Field(ge=0, description="Give the diameter this many metres above their lowest point")
    ] = None,
    gap_to: Annotated[
        list[str] | None,
        _ONE_OR_MORE,
        Field(description="Give the surface distance to each of these, and any overlap"),
    ] = None,
    frame: Annotated[int | None, Field(ge=-_LAST_FRAME, le=_LAST_FRAME)] = None,
    include: Annotated[
        list[Extra] | None,
        _ONE_OR_MORE,
        Field(
            description="framing: place in the camera's frame, cropping, what hides them. "
            "motion: turn, speed, loop seam. gaps: whether all pieces connect"
        ),
    ] = None,
) -> Reply:
    """Real sizes as rendered, the way the judge's checks measure them. Use it to confirm every number in the brief."""
    found = call.ask(MeasureObjects(objects or [], at_height, gap_to or [], frame, include or []))
    return Reply("\n".join(measure_lines(found, at_height, advises=call.audience == "builder")))
