"""Findings that need the geometry itself. Those that the facts are enough for are in `judge/findings`."""
