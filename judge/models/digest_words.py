"""A submission's own words as evidence for a model, and lines kept within a budget."""

import json
import unicodedata
from collections.abc import Iterable, Sequence

from ...common.listing import some

_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")
"""Controls, invisible characters, lone surrogates and line breaks. Unassigned ones would vary with the Python."""
_OPENING, _CLOSING = "<＜﹤", ">＞﹥"
_NOTE_ROOM = 120


def quoted(text: str, limit: int = 80) -> str:
    """One line with no tag in it. It is a JSON string, so a name that a model copies into a tool call arrives whole."""
    cut = text if len(text) <= limit else f"{text[:limit]}…"
    return _escaped(json.dumps(cut, ensure_ascii=False), _OPENING + _CLOSING)


def defused(text: str) -> str:
    """One line that opens no tag, for text that is already set apart as evidence."""
    return _escaped(text, _OPENING)


def named(names: Sequence[str], most: int) -> str:
    return some([*map(quoted, names[:most]), *names[most:]], most)


def within(lines: Sequence[str], room: int, rest: str) -> list[str]:
    """The first lines that fit, and a last one that counts the others and says where to find them."""
    if length(lines) <= room:
        return list(lines)
    kept = fitting(lines, room - _NOTE_ROOM)
    return [*kept, f"Left out: {len(lines) - len(kept):,} more {rest}"]


def fitting(lines: Iterable[str], room: int) -> list[str]:
    kept = []
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        kept.append(line)
    return kept


def length(lines: Iterable[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def _escaped(text: str, marks: str) -> str:
    return "".join(_escape(each) if each in marks or unicodedata.category(each) in _UNSEEN else each for each in text)


def _escape(character: str) -> str:
    return json.dumps(character)[1:-1] if not "\x20" <= character <= "\x7f" else f"\\u{ord(character):04x}"
