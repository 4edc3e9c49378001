"""Long results for the judge, a page at a time."""

from collections.abc import Iterable

from .reply import ToolError

_PAGE_CHARACTERS = 5_500
_LONGEST_LINE = 1_500
_CONTINUED = "    "


def page_of(title: str, lines: Iterable[str], page: int) -> str:
    """Pages count from 1, and each has the title."""
    pages: list[list[str]] = [[]]
    used = 0
    for line in lines:
        for start in range(0, len(line) or 1, _LONGEST_LINE):
            piece = _CONTINUED * bool(start) + line[start : start + _LONGEST_LINE]
            if (used := used + len(piece) + 1) > _PAGE_CHARACTERS:
                pages.append([])
                used = len(piece) + 1
            pages[-1].append(piece)
    if page > len(pages):
        raise ToolError(f"There is no page {page}. The last is {len(pages)}.")
    position = [f"Page {page} of {len(pages)}."] if len(pages) > 1 else []
    return "\n".join([title, *pages[page - 1], *position])
