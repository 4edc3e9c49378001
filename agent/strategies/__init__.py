"""The ways of steering a model, by name."""

from ...common.errors import InputError
from ...common.schema import suggest
from ...judge.benchmarks import USUAL
from ..strategy import Strategy
from .code2worlds.pipeline import Code2Worlds
from .default import Default
from .plain import Plain
from .worlds.baselines import Sage, SceneAssistant, SceneWeaver
from .worlds.loop import PlainWorld, WorldLoop

_USUAL: tuple[type[Strategy], ...] = (Default, Plain)
_BY_BENCHMARK: dict[str, tuple[type[Strategy], ...]] = {
    USUAL: _USUAL,
    "vwe": (WorldLoop, PlainWorld, SceneWeaver, Sage, SceneAssistant),
    "code4d": (*_USUAL, Code2Worlds),
}


def benchmark_for(name: str) -> str:
    """Of a prompt that this strategy is to build."""
    found = (key for key, some in _BY_BENCHMARK.items() for each in some if each.name == name.strip().lower())
    return next(found, USUAL)


def strategy_named(name: str, benchmark: str) -> type[Strategy]:
    offered = {each.name: each for each in _BY_BENCHMARK.get(benchmark, _USUAL)}
    if (found := offered.get(name.strip().lower())) is None:
        raise InputError(f"There is no strategy {name!r} for these tasks. {suggest(name, offered)}")
    return found
