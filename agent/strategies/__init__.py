"""The ways of steering a model, by name."""

from ...common.errors import InputError
from ...common.schema import suggest
from ..strategy import Strategy
from .default import Default
from .plain import Plain

STRATEGIES: dict[str, type[Strategy]] = {each.name: each for each in (Default, Plain)}


def strategy_named(name: str) -> type[Strategy]:
    if (found := STRATEGIES.get(name.strip().lower())) is None:
        raise InputError(f"There is no strategy {name!r}. {suggest(name, STRATEGIES)}")
    return found
