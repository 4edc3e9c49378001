import logging
from typing import Annotated, Literal

from pydantic import Field

from ...benchmark_data.task import Task
from ...judge.profiles import render_settings
from ...llm.errors import ModelError
from ..call import Call
from ..reply import Reply, ToolError
from ..result_text import describe_feedback, describe_score, evidence_pictures
from ..scoring import evaluate_attempt
from ..tool import tool

_log = logging.getLogger(__name__)


@tool(audiences=("client",))
def evaluate(
    call: Call,
    profile: Annotated[Literal["draft", "fast", "official"] | None, Field(description="Practice mode only")] = None,
) -> Reply:
    """Submit the attempt and score it. Practice mode returns the judge's views and each verdict; benchmark mode only
    the score, and ends the attempt."""
    workshop = call.workshop
    is_practice, settings = workshop.setup.mode == "practice", workshop.setup.render
    if profile and is_practice:
        settings = render_settings(profile, device=settings.device)
    with call.turn_to_render():
        attempt = workshop.open_attempt()
        try:
            scored = evaluate_attempt(call, attempt, settings)
        except ModelError as error:
            if is_practice:
                raise
            raise _withheld(attempt.task, str(error)) from None
        result = scored.result
        attempt.ended = not is_practice and result.status != "error"
    if result.status == "error" and not is_practice:
        raise _withheld(attempt.task, result.error)
    if is_practice and scored.has_verdicts:
        return Reply(describe_feedback(scored, attempt.task), evidence_pictures(scored), is_error=bool(result.error))
    if result.error:
        raise ToolError(f"The evaluation ended as {result.status}: {result.error}")
    return Reply(f"{describe_score(result)}\nThe attempt has ended.")


def _withheld(task: Task, cause: str) -> ToolError:
    """The cause may quote a check or a criterion, so it is for the operator alone."""
    _log.error("%s: %s", task.task_id, cause)
    return ToolError(
        "The judge failed, through no fault of yours. The server's log has the cause. "
        "The attempt is still open: leave the scene as it is, and call evaluate again later."
    )
