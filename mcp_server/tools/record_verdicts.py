from collections.abc import Collection, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from ..call import Call
from ..reply import Reply, ToolError
from ..result_text import describe_score, describe_unjudged
from ..scoring import SELF_JUDGED, add_verdicts, last_evaluation
from ..tool import tool


class _Verdict(BaseModel, extra="forbid"):
    id: str
    score: Literal[0, 1]
    evidence: str = ""


class _Rating(BaseModel, extra="forbid"):
    id: str
    score: Annotated[int, Field(ge=0, le=100)]
    evidence: str = ""


@tool(modes=("practice",), audiences=("client",))
def record_verdicts(
    call: Call, rubric_scores: list[_Verdict] | None = None, dimension_scores: list[_Rating] | None = None
) -> Reply:
    """Judge what the last evaluate left open, from its views and your measurements: 1 passes a criterion, 0 fails
    it, and in doubt it fails. Say what you saw. The score is labelled self-judged."""
    if not (rubric_scores or dimension_scores):
        raise ToolError("Give rubric_scores, dimension_scores or both.")
    attempt, judge = call.workshop.open_attempt(), f"{SELF_JUDGED} ({call.client})"
    scored = last_evaluation(attempt)
    given = {
        "rubric_scores": _entries(rubric_scores or (), _still_open(scored.result.criteria), judge),
        "dimension_scores": _entries(dimension_scores or (), _still_open(scored.result.dimensions), judge),
    }
    result = add_verdicts(call, attempt, scored, given).result
    return Reply("\n".join([describe_score(result), *describe_unjudged(result), f"Report: {scored.report}"]))


def _still_open(judged: Sequence[Any]) -> list[str]:
    """A builder may change its mind, but may overrule no check, model judge or person."""
    return [
        each.id
        for each in judged
        if getattr(each, "verdict", None) == "unjudged" or (each.judge or SELF_JUDGED).startswith(SELF_JUDGED)
    ]


def _entries(given: Sequence[_Verdict | _Rating], allowed: Collection[str], judge: str) -> list[dict[str, Any]]:
    if refused := [each.id for each in given if each.id not in allowed]:
        choice = ", ".join(allowed) or "none"
        raise ToolError(f"Nothing was recorded: {', '.join(refused)} is unknown or already decided. Open: {choice}.")
    return [each.model_dump() | {"judge": judge} for each in given]
