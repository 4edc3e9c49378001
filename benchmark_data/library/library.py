"""A library of models, and searching it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from ..names import fold
from .asset import Asset
from .lexical import LexicalIndex

_LEXICAL_SHARE = 0.3


class Meanings(Protocol):
    def similarities(self, query: str) -> Sequence[float]:
        """For each of the library's assets, in order."""


@dataclass(frozen=True)
class Hit:
    asset: Asset
    score: float
    """From 0 to 1."""

    def to_json(self) -> dict[str, Any]:
        asset = self.asset
        return {
            "type_id": asset.type_id,
            "name": asset.name,
            "score": self.score,
            "path": str(asset.path),
            "size": list(asset.size),
        }


@dataclass
class Library:
    assets: Sequence[Asset]
    name: str = ""
    meanings: Meanings | None = None
    warnings: Sequence[str] = ()
    spares: Sequence[Asset] = field(default=(), repr=False)
    """Known by id, and never found by a search."""

    def get(self, type_id: str) -> Asset | None:
        return self._by_id.get(type_id)

    def named(self, name: str) -> Asset | None:
        return next((each for each in self.assets if fold(name) in map(fold, (each.name, *each.aliases))), None)

    def search(self, query: str, top_k: int, keep: Callable[[Asset], bool] = lambda _: True) -> list[Hit]:
        """By words; or by meaning, where the words still count for something."""
        scores = self._words.scores(query)
        if self.meanings and query.strip():
            alike = enumerate(self.meanings.similarities(query))
            scores = {n: (1 - _LEXICAL_SHARE) * max(each, 0) + _LEXICAL_SHARE * scores.get(n, 0) for n, each in alike}
        hits: list[Hit] = []
        for number in sorted(scores, key=lambda number: (-scores[number], number)):
            if len(hits) >= top_k:
                break
            if keep(self.assets[number]):
                hits.append(Hit(self.assets[number], round(scores[number], 3)))
        return hits

    @cached_property
    def _by_id(self) -> dict[str, Asset]:
        return {each.type_id: each for each in (*self.spares, *self.assets)}

    @cached_property
    def _words(self) -> LexicalIndex:
        return LexicalIndex(self.assets)
