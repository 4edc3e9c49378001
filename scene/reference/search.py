"""Ranked search for words among the names and descriptions of the API."""

import heapq
import importlib
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

import bpy

from . import rna
from .names import squeezed, words
from .wording import docstring

_INTERFACE_TYPES = {"Panel", "Menu", "Header", "UIList", "Operator", "OperatorProperties", "Macro", "KeyingSetInfo"}
_MODULES = ("bmesh", "bmesh.ops", "bmesh.types", "bmesh.utils", "mathutils", "mathutils.bvhtree", "mathutils.geometry",
            "mathutils.kdtree", "mathutils.noise")  # fmt: skip
_FILLERS = {"a", "an", "the", "of", "to", "in", "on", "for", "how", "do", "i", "is", "and", "with", "bpy"}
_IN_NAME, _IN_OWNER, _IN_DESCRIPTION = 3.0, 2.0, 1.0
_NEAR_WORD = 0.7
_LONGEST_SUMMARY = 90


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    label: str
    description: str

    def __str__(self) -> str:
        text = " ".join((self.description or self.label).split())
        text = text if len(text) <= _LONGEST_SUMMARY else f"{text[:_LONGEST_SUMMARY].rpartition(' ')[0]}…"
        return f"{self.path}: {text}" if text else self.path


def search(query: str, most: int) -> list[Entry]:
    entries, postings = _index(tuple(dir(bpy.types)))
    wanted = list(dict.fromkeys(word for word in words(query) if word not in _FILLERS))
    scores: dict[int, list[float]] = defaultdict(list)
    for word in wanted:
        weights: dict[int, float] = {}
        for variant, trust in _variants(word, postings).items():
            for number, weight in postings[variant].items():
                weights[number] = max(weights.get(number, 0), weight * trust)
        rarity = math.log(1 + len(entries) / (len(weights) + 50))
        for number, weight in weights.items():
            scores[number].append(weight * rarity)
    phrase = squeezed(query)

    def rank(number: int) -> float:
        entry, parts = entries[number], scores[number]
        is_exact = phrase in (squeezed(entry.path.rpartition(".")[2]), squeezed(entry.label))
        return sum(parts) * len(parts) * (1.3 if is_exact else 1) / (10 + len(words(entry.path)))

    enough = [number for number, parts in scores.items() if 2 * len(parts) >= len(wanted)]
    return [entries[number] for number in heapq.nlargest(most, enough, key=rank)]


def _variants(word: str, postings: dict[str, dict[int, float]]) -> dict[str, float]:
    """The known words that this one may stand for, and how surely."""
    near = [known for known in postings if _same_stem(word, known)]
    if word in postings:
        return dict.fromkeys(near, _NEAR_WORD) | {word: 1}
    return dict.fromkeys(near + get_close_matches(word, postings, n=3, cutoff=0.8), _NEAR_WORD)


def _same_stem(first: str, second: str) -> bool:
    short, long = (first, second) if len(first) < len(second) else (second, first)
    return len(short) >= 4 and len(long) - len(short) <= 3 and long.startswith(short)


@lru_cache(maxsize=1)
def _index(_type_names: tuple[str, ...]) -> tuple[list[Entry], dict[str, dict[int, float]]]:
    """The entries, and each word's weight in each. The argument makes it anew when an add-on registers types."""
    entries = [*_rna_entries(), *_operator_entries(), *_module_entries()]
    postings: dict[str, dict[int, float]] = defaultdict(dict)
    for number, entry in enumerate(entries):
        owner, _, name = entry.path.rpartition(".")
        fields = (entry.description, _IN_DESCRIPTION), (owner, _IN_OWNER), (f"{name} {entry.label}", _IN_NAME)
        for text, weight in fields:
            for word in words(text):
                postings[word][number] = weight
    return entries, dict(postings)


def _rna_entries() -> Iterator[Entry]:
    for name, struct in rna.all_structs().items():
        if not name.startswith("Theme") and _INTERFACE_TYPES.isdisjoint(rna.bases(struct)):
            yield Entry(name, struct.name, struct.description)
            for prop in rna.own_properties(struct):
                yield Entry(f"{name}.{prop.identifier}", prop.name, prop.description)
            for function in rna.own_functions(struct):
                yield Entry(f"{name}.{function.identifier}", "", function.description)


def _operator_entries() -> Iterator[Entry]:
    for name in rna.operator_names():
        if struct := rna.operator_struct(name):
            yield Entry(f"bpy.ops.{name}", struct.name, struct.description)


def _module_entries() -> Iterator[Entry]:
    holders: list[tuple[str, object]] = [(name, importlib.import_module(name)) for name in _MODULES]
    holders.append(("bpy_struct", bpy.types.bpy_struct))
    for path, holder in holders:
        for name in rna.public_names(holder):
            member = getattr(holder, name)
            prose = [line for line in docstring(member).splitlines() if line[0].isupper() and not line.startswith(name)]
            yield Entry(f"{path}.{name}", "", prose[0] if prose else "")
            if isinstance(member, type):
                holders.append((f"{path}.{name}", member))  # so that its members are visited too
