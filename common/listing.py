"""Naming a few of many in a message."""

from collections.abc import Sequence


def some(items: Sequence[str], most: int = 3, between: str = ", ") -> str:
    last = " " if between == ", " else between
    return between.join(items[:most]) + (f"{last}and {len(items) - most:,} more" if len(items) > most else "")
