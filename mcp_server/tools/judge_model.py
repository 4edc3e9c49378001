from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ...judge.models.choice import MOST_VOTES, JudgeChoice
from ...llm.choice import ModelChoice
from ...llm.keys import find_key
from ..call import Call
from ..connections import models_of, try_connection
from ..reply import Reply, ToolError
from ..tool import tool
from ..workshop import Workshop


@tool(audiences=("client",))
def judge_model(
    call: Call,
    model: Annotated[
        str | None, Field(max_length=200, description="anthropic:NAME, openai:NAME, chat:NAME or none")
    ] = None,
    votes: Annotated[int | None, Field(ge=1, le=MOST_VOTES)] = None,
    test: Annotated[bool, Field(description="Send it one tiny request")] = False,
) -> Reply:
    """Say which model judges what evaluate cannot measure, and the tokens used. In practice mode, choose another."""
    workshop, answers = call.workshop, []
    is_choosing = model is not None or votes is not None
    if is_choosing and workshop.setup.mode != "practice":
        raise ToolError("In benchmark mode only the operator chooses the judge. Leave out model and votes.")
    judges = _chosen(workshop, model, votes)
    if test and judges is None:
        raise ToolError("No judge is chosen, so there is no connection to test.")
    for choice in models_of(judges) if test else ():
        answer, usage = try_connection(choice, call.cancellation, is_online=workshop.setup.is_online)
        workshop.spend(usage)
        answers.append(answer)
    if is_choosing:
        workshop.clients_judges = judges
    return Reply("\n".join([*_describe(judges), *answers, f"Used so far: {workshop.spent}."]))


def _chosen(workshop: Workshop, model: str | None, votes: int | None) -> JudgeChoice | None:
    judges, operators = workshop.clients_judges, workshop.setup.judges
    if model is not None and model.strip().lower() == "none":
        judges = None
    elif model is not None:
        choice = _on_the_operators_terms(ModelChoice.parse(model), operators)
        judges = replace(judges or operators or JudgeChoice(choice, choice), vision=choice, scene=choice)
    if judges is None and (votes or 1) > 1:
        raise ToolError("Votes are for a model. Name one with model.")
    return judges and replace(judges, votes=votes or judges.votes)


def _on_the_operators_terms(named: ModelChoice, operators: JudgeChoice | None) -> ModelChoice:
    """A client gives a name and no more. The operator's endpoint and key stay together, and with their own API."""
    alike = (replace(each, model=named.model) for each in models_of(operators) if each.api == named.api)
    return next(alike, named)


def _describe(judges: JudgeChoice | None) -> Iterator[str]:
    if judges is None:
        yield "No model judges, so what cannot be measured stays unjudged."
        return
    yield f"Judge: {judges.name}, with {judges.votes} vote{'s' * (judges.votes != 1)}."
    for choice in models_of(judges):
        key = find_key(choice)
        yield f"The key for {choice.name} comes from {key.source}." if key else f"No key is set for {choice.name}."
