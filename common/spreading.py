"""Choosing a few of many."""


def spread(first: int, last: int, most: int) -> list[int]:
    """Evenly spaced whole numbers, with both ends among them."""
    return sorted({round(first + (last - first) * step / (most - 1)) for step in range(most)})


def sample_frames(frames: int, fps: float, count: int) -> list[int]:
    """The frames at the official sampling times, which stop just short of the end."""
    duration = frames / fps
    last = max(0.0, duration - min(0.1, duration / count))
    return [min(frames - 1, round(last * index / (count - 1) * fps)) for index in range(count)]
