"""Turning parsed JSON into a pydantic model, or into a short error."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from .errors import InputError

Model = TypeVar("Model", bound=BaseModel)

_PROBLEMS_SHOWN = 3
_PLAIN_WORDS = {
    "missing": "this key is required",
    "extra_forbidden": "this key is not known",
    "model_type": "should be a JSON object",
    "dict_type": "should be a JSON object",
    "tuple_type": "should be a list",
    "list_type": "should be a list",
}


def validate(model: type[Model], value: Any, source: str) -> Model:
    """`source` names the file in errors."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        problems = []
        for problem in error.errors()[:_PROBLEMS_SHOWN]:
            place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in problem["loc"])
            cause = _PLAIN_WORDS.get(problem["type"], problem["msg"].removeprefix("Value error, "))
            problems.append(f"{place.lstrip('.') or 'top level'}: {cause.rstrip('.')}")
        if (more := error.error_count() - _PROBLEMS_SHOWN) > 0:
            problems.append(f"and {more} more")
        message = f"{source}: {'; '.join(problems)}"
        raise InputError(message if message.endswith("?") else f"{message}.") from None


def suggest(word: str, known: Iterable[str], most: int = 12) -> str:
    """The way out of a misspelt name: the nearest known one, or else the first few."""
    names = list(known)
    if nearest := get_close_matches(word, names, n=1, cutoff=0.7):
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from {', '.join(names[:most])}{', …' if len(names) > most else '.'}"
