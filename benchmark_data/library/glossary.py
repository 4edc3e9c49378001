"""Everyday words for things in 3D worlds, in English and Chinese. In `glossary.txt`, semicolons part the meanings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ...common.words import stem

_LONGEST_WORD = 5


def equivalents(word: str) -> list[str]:
    return _table().get(_key(word), [])


def chinese_words(run: str) -> Iterator[str]:
    """The longest known word at each place. What lies between is taken two characters at a time."""
    unknown, at = "", 0
    while at < len(run):
        known = next(
            (run[at:end] for end in range(min(len(run), at + _LONGEST_WORD), at, -1) if run[at:end] in _table()), ""
        )
        unknown += "" if known else run[at]
        at += len(known) or 1
        if known or len(unknown) == 2 or at == len(run):
            yield from filter(None, (unknown, known))
            unknown = ""


@cache
def _table() -> dict[str, list[str]]:
    table: dict[str, list[str]] = defaultdict(list)
    for line in Path(__file__).with_name("glossary.txt").read_text(encoding="utf-8").splitlines():
        for meaning in line.split(";"):
            words = [word.replace("_", " ") for word in meaning.split()]
            for word in words:
                table[_key(word)] += [other for other in words if other != word]
    return dict(table)


def _key(word: str) -> str:
    return stem(word.replace(" ", ""))
