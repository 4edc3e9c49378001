"""Which names are like a wrong one, and how to list names briefly."""

import heapq
import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

from ...common.listing import some

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_LEAST_LIKENESS = 0.55
_BEHIND_THE_BEST = 0.25
_SHORTLIST = 150


def words(text: str) -> list[str]:
    """Of prose, snake_case and CamelCase alike."""
    return [word.lower() for word in _WORD.findall(text)]


def squeezed(text: str) -> str:
    """Without case, spaces and punctuation."""
    return "".join(words(text))


def by_likeness(wrong: str, names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: -_likeness(wrong, name))


def nearest(wrong: str, names: Iterable[str], most: int = 4, labels: Mapping[str, str] | None = None) -> list[str]:
    """Best first, and none that is far off. A name is also as near as its label in the interface."""
    spellings = [(name, name) for name in names]
    spellings += [(labels[name], name) for name, _ in spellings if labels and name in labels]
    pairs = _letter_pairs(wrong)

    def overlap(spelling: tuple[str, str]) -> float:  # far cheaper than likeness, which matters among thousands
        theirs = _letter_pairs(spelling[0])
        return len(pairs & theirs) / (len(pairs | theirs) or 1)

    scored = [(_likeness(wrong, text), name) for text, name in heapq.nlargest(_SHORTLIST, spellings, key=overlap)]
    scored.sort(key=lambda each: -each[0])
    least = max(_LEAST_LIKENESS, scored[0][0] - _BEHIND_THE_BEST) if scored else 0
    return list(dict.fromkeys(name for score, name in scored if score >= least))[:most]


def listed(names: Iterable[str], most: int = 12, *, quoted: bool = False) -> str:
    return some([repr(name) if quoted else name for name in names], most) or "none"


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def suggestion(names: list[str], *, quoted: bool = False) -> str:
    return f"Nearest: {listed(names, quoted=quoted)}." if names else ""


def _letter_pairs(text: str) -> set[tuple[str, str]]:
    return set(zip(f" {text.lower()}", f"{text.lower()} ", strict=True))


def _likeness(wrong: str, name: str) -> float:
    """Spelling, with a bonus for whole words in common: "Color" is nearer to "Base Color" than to "Coat"."""
    ours, theirs = words(wrong), words(name)
    shared = len(set(ours) & set(theirs)) / (len(set(ours)) or 1)
    begins_alike = ours[:1] == theirs[:1]
    return SequenceMatcher(None, "".join(ours), "".join(theirs)).ratio() + 0.25 * shared + 0.1 * begins_alike
