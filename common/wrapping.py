"""Breaking text into lines of a given width, whether or not its script has spaces."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

_WIDE = "\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
_OPENING, _CLOSING = "（「『《〈【“‘(", "，。、；：？！）」』》〉】”’…,.;:?!)%"
# A line may break around a wide character and after a space, a hyphen or a slash, but not after a minus sign, nor next
# to a bracket's inside.
_PIECE = rf"[{_OPENING}]*(?:[{_WIDE}]|[^\s{_WIDE}/\\-]+[/\\-]|[/\\]|[^\s{_WIDE}]+)[{_CLOSING}]*\s*|\s+"


def wrap(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """A blank line between paragraphs is kept, as an empty string."""
    paragraphs = re.sub(r"\n\s*\n", "\n\n", "\n".join(text.strip().splitlines())).split("\n")
    return [line for paragraph in paragraphs for line in _lines(" ".join(paragraph.split()), width, measure)]


def shorten(line: str, width: float, measure: Callable[[str], float]) -> str:
    """As much of its start as fits, with an ellipsis if that is not all."""
    if measure(line) <= width:
        return line
    kept = bisect_right(range(1, len(line)), width, key=lambda length: measure(f"{line[:length]}…"))
    return f"{line[:kept].rstrip()}…"


def _lines(paragraph: str, width: float, measure: Callable[[str], float]) -> Iterator[str]:
    line = ""
    for piece in re.findall(_PIECE, paragraph):
        if line and measure((line + piece).rstrip()) > width:
            yield line.rstrip()
            line = ""
        if measure(piece.rstrip()) <= width:
            line += piece
            continue
        for character in piece:  # a word longer than a line
            if line and not character.isspace() and measure(line + character) > width:
                yield line
                line = ""
            line += character
    yield line.rstrip()
