"""Strategies for asset worlds: upstream's own loop, and the three baselines that add a critic to it."""
