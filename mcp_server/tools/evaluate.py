import logging
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from ...judge.profiles import PROFILES
from ..call import Call
from ..reply import Reply, ToolError
from ..result_text import describe_feedback, describe_score, evidence_pictures
from ..scoring import evaluate_attempt
from ..tool import tool

_log = logging.getLogger(__name__)


@tool()
def evaluate(
    call: Call,
    profile: Annotated[Literal["draft", "fast", "official"] | None, Field(description="Practice mode only")] = None,
) -> Reply:
    """Submit the attempt, render the judge's views and score it. Practice mode returns the views and each criterion's
    verdict. Benchmark mode returns only the score, and ends the attempt."""
    workshop = call.workshop
    is_practice, settings = workshop.setup.mode == "practice", workshop.setup.render
    if profile and is_practice:
        settings = replace(PROFILES[profile], device=settings.device)
    with call.turn_to_render():
        attempt = workshop.open_attempt()
        scored = evaluate_attempt(call, attempt, settings)
        result = scored.result
        attempt.ended = not is_practice and result.status != "error"
    if result.status == "error" and not is_practice:  # the cause may quote a check or a criterion
        _log.error("%s: %s", result.task_id, result.error)
        raise ToolError("The judge failed, through no fault of yours. The server's log has the cause. Try again later.")
    if result.error:
        raise ToolError(f"The evaluation ended as {result.status}: {result.error}")
    if not is_practice:
        return Reply(f"{describe_score(result)}\nThe attempt has ended.")
    return Reply(describe_feedback(scored, attempt.task), evidence_pictures(scored))
