"""Choosing a few of many."""


def spread(first: int, last: int, most: int) -> list[int]:
    """Evenly spaced whole numbers, with both ends among them."""
    return sorted({round(first + (last - first) * step / (most - 1)) for step in range(most)})
