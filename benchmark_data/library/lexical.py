"""Finding assets by words, in Chinese or English, whichever of the two they are named in."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...common.words import CHINESE, english_words, stem
from .asset import Asset
from .glossary import chinese_words, equivalents

_NAME, _CATEGORY, _CAPTION = 1.0, 0.35, 0.3
_TRANSLATED, _WITHIN_A_WORD, _ONE_CHARACTER = 0.85, 0.6, 0.4
_OTHER_VARIANT = 0.9
_SHORTEST_PART = 4
_FILLER = frozenset(
    [
        "a",
        "an",
        "and",
        "are",
        "as",
        "at",
        "be",
        "by",
        "for",
        "from",
        "in",
        "is",
        "it",
        "of",
        "on",
        "or",
        "some",
        "that",
        "the",
        "this",
        "to",
        "with",
        "的",
        "一",
        "个",
        "和",
        "在",
        "有",
        "一个",
    ]
)
_Postings = dict[int, float]


class LexicalIndex:
    def __init__(self, assets: Sequence[Asset]) -> None:
        self._count = len(assets)
        self._postings: dict[str, _Postings] = defaultdict(dict)
        self._brevity, self._variants = [], [_variants(asset.name) for asset in assets]
        for number, asset in enumerate(assets):
            names = " , ".join((asset.name, *asset.aliases))
            for weight, text in ((_CAPTION, asset.caption), (_CATEGORY, asset.category), (_NAME, names)):
                for term in _terms(text):
                    self._postings[term][number] = weight
            # Of two names that hold the same words, the one with fewer others is the plainer thing.
            self._brevity.append(
                1 / (1 + 0.04 * len([*_words(asset.name), *"".join(CHINESE.findall(asset.name))[::2]]))
            )
        self._english = [term for term in self._postings if term.isascii()]

    def scores(self, query: str) -> dict[int, float]:
        """The share of the query that each asset has, where a rare word counts for more."""
        found = [self._matches(word, neighbours) for word, neighbours in _units(query)]
        rarities = [math.log(1 + self._count / (1 + sum(each.values()))) * (1 if each else 0.3) for each in found]
        scores: dict[int, float] = defaultdict(float)
        for matches, rarity in zip(found, rarities, strict=True):
            for number, weight in matches.items():
                scores[number] += weight * rarity
        total, variants = sum(rarities), _variants(query)
        for number in scores if variants else ():
            scores[number] *= 1 if variants <= self._variants[number] else _OTHER_VARIANT
        return {number: score / total * self._brevity[number] for number, score in scores.items()}

    def _matches(self, word: str, compounds: list[str]) -> _Postings:
        best: _Postings = {}
        ways = [(1.0, self._postings.get(each, {})) for each in compounds]
        for trust, form in ((1.0, word), *((_TRANSLATED, each) for each in equivalents(word))):
            ways += [(trust * share, postings) for share, postings in self._forms(form, is_own=form == word)]
        for trust, postings in ways:
            for number, weight in postings.items():
                if trust * weight > best.get(number, 0):
                    best[number] = trust * weight
        return best

    def _forms(self, word: str, *, is_own: bool) -> Iterator[tuple[float, _Postings]]:
        if not CHINESE.match(word):
            yield 1, self._postings.get(term := stem(word.replace(" ", "")), {})
            for other in self._english if len(term) >= _SHORTEST_PART else ():  # file names run words together
                is_part = other.endswith(term) or other.startswith(term)
                if is_part or (len(other) >= _SHORTEST_PART and is_own and term.endswith(other)):
                    yield _WITHIN_A_WORD, self._postings[other]
            return
        first, *rest = (self._postings.get(each, {}) for each in [*map("".join, pairwise(word))] or [word])
        yield 1, {number: weight for number, weight in first.items() if all(number in each for each in rest)}
        if is_own and len(word) > 1:  # the last character says what kind of thing it is
            yield _ONE_CHARACTER, self._postings.get(word[-1], {})


def _words(text: str) -> list[str]:
    return [word for word in english_words(text) if len(word) > 1 and word not in _FILLER and not word.isdecimal()]


def _variants(text: str) -> set[str]:
    """The capital letters and numbers that tell `home_B` from `home_A`."""
    return set(re.findall(r"(?<=[_ ])[A-Z](?![A-Za-z])|\d+", text))


def _terms(text: str) -> Iterator[str]:
    words = _words(text)
    yield from map(stem, words)
    yield from (stem(first + second) for first, second in pairwise(words))
    for run in CHINESE.findall(text):
        yield from (*run, *map("".join, pairwise(run)))


def _units(query: str) -> Iterator[tuple[str, list[str]]]:
    """Each word, with the terms that it would be part of if it were run together with a neighbour."""
    words = _words(query)
    pairs = list(pairwise(words))
    for word in dict.fromkeys(words):
        near = [pair for pair in pairs if word in pair]
        translated = [each for pair in near for each in equivalents(" ".join(pair))]
        yield (
            word,
            [
                *(stem("".join(pair)) for pair in near),
                *(each[-2:] if CHINESE.match(each) else stem(each.replace(" ", "")) for each in translated),
            ],
        )
    for run in CHINESE.findall(query):
        yield from ((word, []) for word in chinese_words(run) if word not in _FILLER)
