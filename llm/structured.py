"""Reading the JSON that a model was asked for, mending slips of form but never guessing at what is missing."""

import json
import re
from collections.abc import Mapping
from typing import Any

from .errors import UnusableAnswerError
from .messages import Answer

_LONGEST = 200_000
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_START = re.compile(r"""\{\s*["'\w]""")


def read_text_answer(answer: Answer) -> str:
    """Without the thinking that some servers leave in it."""
    if answer.ending == "refused":
        raise UnusableAnswerError("the model refused")
    if not (text := _THOUGHTS.sub("", answer.text).strip()):
        raise UnusableAnswerError("the answer was cut off" if answer.ending == "cut off" else "the answer was empty")
    return text


def read_json_answer(answer: Answer) -> dict[str, Any]:
    """The last object in it, as a model may quote or draft others first."""
    text = read_text_answer(answer)
    if answer.ending == "cut off" or len(text) > _LONGEST:
        raise UnusableAnswerError("the answer was too long, and was cut off")
    found, position = None, 0
    try:
        while start := _START.search(text, position):
            try:
                found, position = json.JSONDecoder(strict=False).raw_decode(text, start.start())
            except ValueError:
                found = _repaired(text[start.start() :]) or found
                break
    except RecursionError:
        found = None
    if not isinstance(found, dict):
        raise UnusableAnswerError("the answer held no JSON object")
    return found


def object_of(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """A schema in the strict form that every provider takes."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _repaired(text: str) -> dict[str, Any] | None:
    import json_repair

    # What follows the last brace is talk, or else an entry that was never finished: "1" may be the start of "10".
    try:
        mended = json_repair.loads(text[: text.rfind("}") + 1])
    except ValueError:
        return None
    candidates = mended if isinstance(mended, list) else [mended]
    return next((each for each in reversed(candidates) if each and isinstance(each, dict)), None)
