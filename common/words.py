"""Words, as a search compares them."""

import re
import unicodedata
from functools import lru_cache

CHINESE = re.compile(r"[\u4e00-\u9fff]+")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_ENDINGS = (
    (r"ies$", "y"),
    (r"(?<![su])s$", ""),
    (r"(?<=...)(ing|ed)$", ""),
    (r"(?<=...)e$", ""),
    (r"([a-z])\1$", r"\1"),
)


def english_words(text: str) -> list[str]:
    """In lower case and without accents, with names such as `ShaderNode` split into theirs."""
    bare = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return [word.lower() for word in _WORD.findall(bare)]


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    for ending, replacement in _ENDINGS:
        word = re.sub(ending, replacement, word)
    return word
