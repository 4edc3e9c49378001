"""Whether a model may be reached, and whether it answers."""

import logging
from dataclasses import replace

from ..common.cancelling import Cancellation
from ..judge.models.choice import JudgeChoice
from ..llm.addresses import Address
from ..llm.choice import ModelChoice
from ..llm.errors import AccessError, ModelError
from ..llm.messages import Usage
from ..llm.model import Model
from ..llm.providers import open_model

_PATIENCE_AT_START = 15.0
"""A client that has started us over stdio is waiting meanwhile."""
_log = logging.getLogger(__name__)


def models_of(judges: JudgeChoice | None) -> list[ModelChoice]:
    return judges.models if judges else []


def reach(choice: ModelChoice, *, is_online: bool) -> Model:
    """Nothing is sent yet."""
    if not (is_online or Address.of(choice).is_here):
        raise AccessError(
            f"{choice.name} is not on this computer. Turn on Allow Online Access, in Blender's "
            "Preferences > System > Network."
        )
    return open_model(choice)


def try_connection(choice: ModelChoice, cancellation: Cancellation, *, is_online: bool) -> tuple[str, Usage]:
    """Returns a sentence and the cost, or raises ModelError."""
    model = reach(choice, is_online=is_online)
    usage = model.check(cancellation)
    return f"{choice.name} answers at {model.address}.", usage


def check_at_start(judges: JudgeChoice | None, *, is_online: bool) -> Usage:
    """A key, endpoint or name that is missing or refused is raised. An outage may pass, so it is only logged."""
    spent = Usage()
    for choice in models_of(judges):
        try:
            spent += reach(replace(choice, patience=_PATIENCE_AT_START), is_online=is_online).check(Cancellation())
        except AccessError:
            raise
        except ModelError as error:
            _log.warning("The judge does not answer at present. %s", error)
    return spent
