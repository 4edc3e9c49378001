"""Reading the JSON that a model was asked for, mending slips of form but never guessing at what is missing."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from .errors import UnusableAnswerError
from .messages import Answer

_LONGEST = 200_000
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_WORD = re.compile(r"\w+|[:<>|]")
_START = re.compile(r"""\{\s*["'\w]""")


def read_text_answer(answer: Answer) -> str:
    """Without the thinking that some servers leave in it."""
    if answer.ending == "refused":
        raise UnusableAnswerError("the model refused")
    if (text := _THOUGHTS.sub("", answer.text).strip()).startswith("<think"):
        raise UnusableAnswerError("the answer was cut off while the model was thinking")
    if not text:
        raise UnusableAnswerError("the answer was cut off" if answer.ending == "cut off" else "the answer was empty")
    return text


def read_json_answer(answer: Answer) -> dict[str, Any]:
    """Of several objects the longest, unless they answer the same thing differently: one may be a draft or a quote."""
    text = read_text_answer(answer)
    if answer.ending == "cut off" or len(text) > _LONGEST:
        raise UnusableAnswerError("the answer was too long, and was cut off")
    try:
        found = list(_objects_in(text))
    except RecursionError:
        found = []
    if not found:
        raise UnusableAnswerError("the answer held no JSON object")
    longest = max(found, key=lambda each: len(str(each)))
    if any(each != longest and each.keys() & longest.keys() for each in found):
        raise UnusableAnswerError("the answer held several JSON objects that differ")
    return longest


def object_of(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """A schema in the strict form that every provider takes."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _objects_in(text: str) -> Iterator[dict[str, Any]]:
    position = 0
    while start := _START.search(text, position):
        try:
            found, position = json.JSONDecoder(strict=False).raw_decode(text, start.start())
        except ValueError:
            # What follows the last brace is talk, or else an entry that was never finished: "1" may begin "10".
            if rest := text[start.start() : text.rfind("}") + 1]:
                yield _repaired(rest)
            return
        yield found


def _repaired(text: str) -> dict[str, Any]:
    """Only punctuation may change. Left to itself, a repair reads `1 or 0` as 1."""
    import json_repair

    with suppress(ValueError):
        mended = json_repair.loads(text)
        rewritten = json.dumps(mended, ensure_ascii=False)
        if isinstance(mended, dict) and _substance(rewritten) == _substance(text):
            return mended
    raise UnusableAnswerError("the answer was not valid JSON")


def _substance(text: str) -> list[str]:
    return _WORD.findall(re.sub(r"\\[nrt]", " ", text).lower().replace("none", "null"))
