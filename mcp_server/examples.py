"""The recipes that a model reads and adapts, and a lexical search over them.

A recipe is a script in `recipes/`. Its docstring holds a title line, the pitfall that it avoids, and `Keywords:`.
"""

import ast
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

from ..common.words import CHINESE, english_words, stem

_FOLDER = Path(__file__).with_name("recipes")
_NAME, _TITLE, _KEYWORD, _ADVICE, _CODE = 10, 7, 6, 1.5, 1
"""What a term is worth, by the best place in which a recipe has it."""
_LONE_CHARACTER = 0.5
"""水 means water, but is also half of 水泥, cement."""
_WEAKEST_MATCH = 0.25
"""As a share of the best score."""
_FILLER = re.compile(
    r"an?|and|are|as|at|be|by|can|do|for|from|how|i|in|into|is|it|its|me|my|not?|of|on|or|so|that|the|this|to|up|with"
    r"|add|blender|bpy|build|code|create|example|make|need|python|recipe|scene|script|set|use|using|want"
)


@dataclass(frozen=True)
class Recipe:
    name: str
    title: str
    advice: str
    keywords: str
    code: str
    role: str
    """Its part in a clip: object, stage or motion. Empty for the others."""

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        source = path.read_text(encoding="utf-8")
        module = ast.parse(source)
        title, _, rest = (ast.get_docstring(module) or "").partition("\n")
        advice, _, keywords = rest.partition("Keywords:")
        advice, _, role = advice.partition("\nRole:")
        code = "\n".join(source.splitlines()[module.body[0].end_lineno :])
        return cls(path.stem, title, " ".join(advice.split()), keywords.strip(), code.strip(), role.strip())

    def is_about(self, words: str) -> bool:
        """They are in its name, title or keywords, and not just in passing."""
        return any(self.weights.get(term, 0) >= _KEYWORD for term in _terms(words))

    @cached_property
    def weights(self) -> dict[str, float]:
        fields = {_CODE: self.code, _ADVICE: self.advice, _KEYWORD: self.keywords, _TITLE: self.title, _NAME: self.name}
        return {term: weight for weight in sorted(fields) for term in _terms(fields[weight])}


@cache
def recipes() -> dict[str, Recipe]:
    return {path.stem: Recipe.read(path) for path in sorted(_FOLDER.glob("[!.]*.py"))}


def named(query: str) -> Recipe | None:
    return recipes().get(re.sub(r"[\s-]+", "_", query.strip().lower().removesuffix(".py")))


def search(query: str) -> list[Recipe]:
    """Best first. A term counts for more the fewer recipes have it."""
    wanted = dict.fromkeys("".join(CHINESE.findall(query)), _LONE_CHARACTER)
    wanted |= dict.fromkeys(_terms(query), 1.0)
    scores: defaultdict[Recipe, float] = defaultdict(float)
    for term, emphasis in wanted.items():
        holders = {recipe: recipe.weights[term] for recipe in recipes().values() if term in recipe.weights}
        # A passing mention in many recipes must not cheapen a term that one of them is about.
        spread = sum(holders.values()) / max(holders.values(), default=1)
        for recipe, weight in holders.items():
            scores[recipe] += emphasis * weight * math.log(len(recipes()) / spread)
    best = max(scores.values(), default=0)
    return sorted(
        (recipe for recipe in scores if scores[recipe] > best * _WEAKEST_MATCH), key=lambda each: -scores[each]
    )


def _terms(text: str) -> Iterator[str]:
    """Stems of words, with API names split into theirs, and Chinese in overlapping pairs of characters."""
    for word in english_words(text):
        if len(word) > 1 and not _FILLER.fullmatch(word):
            yield stem(word)
    for run in CHINESE.findall(text):
        yield from map("".join, pairwise(run)) if len(run) > 1 else run
