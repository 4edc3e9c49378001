"""Runs side by side: a leaderboard, and how far their judges agree. `comparison.compare` is the way in."""
