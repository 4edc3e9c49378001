"""Poly Haven's CC0 assets: searching them, and fetching their files into a cache."""
