"""Lists of prompts. The dataset's own kind of file is not published, so the usual ones are all read."""

import re
from collections.abc import Iterator
from typing import Any

from ...common.csv_text import parse_csv
from ...common.errors import InputError
from ...common.reading import parse_json
from ..names import fold
from ..tree import Node

SUFFIXES = (".jsonl", ".json", ".csv", ".txt")
MOST_PROMPTS = 100_000
_NUMBERED = re.compile(r"\s*scene[ _-]?(\d{1,9})\s*[:：]\s*(.*)", re.IGNORECASE)
_TEXT_KEYS = ("prompt", "text", "description")
Record = dict[str, Any]


def read_prompts(file: Node) -> list[Record]:
    """Each has its `prompt`, and any other keys of its own."""
    text, suffix = file.read_text(), fold(file.name).rpartition(".")[2]
    found = list({"jsonl": _of_lines, "json": _of_json, "csv": _of_table}.get(suffix, _of_text)(text, str(file)))
    if not 0 < len(found) <= MOST_PROMPTS:
        raise InputError(f"{file}: holds {len(found):,} prompts. Write from 1 to {MOST_PROMPTS:,}, one on each line.")
    return [_record(each, f"{file}, prompt {number}") for number, each in enumerate(found, 1)]


def _record(found: Any, source: str) -> Record:
    stated = found if isinstance(found, dict) else {"prompt": found}
    record = {
        fold(str(key)).strip().replace(" ", "_"): value for key, value in stated.items() if value not in (None, "")
    }
    prompt = next((record[key] for key in _TEXT_KEYS if key in record), None)
    if not (isinstance(prompt, str) and prompt.strip()):
        raise InputError(f'{source}: has no text. Give it a "prompt".')
    return record | {"prompt": prompt.strip()}


def _of_lines(text: str, source: str) -> Iterator[Any]:
    return (
        parse_json(line, f"{source}, line {number}") for number, line in enumerate(text.split("\n"), 1) if line.strip()
    )


def _of_json(text: str, source: str) -> Iterator[Any]:
    match found := parse_json(text, source):
        case list(listed) | {"prompts": list(listed)} | {"data": list(listed)}:
            return iter(listed)
        case dict() if not found.keys() & set(_TEXT_KEYS):
            return ({"id": key} | (each if isinstance(each, dict) else {"prompt": each}) for key, each in found.items())
    return iter([found])


def _of_table(text: str, source: str) -> Iterator[Any]:
    return iter(parse_csv(text, source))


def _of_text(text: str, source: str) -> Iterator[Any]:
    """One a line; or after `scene1:`, up to the next such."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if not any(map(_NUMBERED.match, lines)):
        return iter(lines)
    if not _NUMBERED.match(lines[0]):
        raise InputError(f"{source}: {lines[0][:40]!r} stands before the first numbered prompt. Number or remove it.")
    records: list[Record] = []
    for line in lines:
        if numbered := _NUMBERED.match(line):
            records.append({"id": f"scene_{int(numbered[1])}", "prompt": numbered[2]})
        else:
            records[-1]["prompt"] += f" {line}"
    return iter(records)
