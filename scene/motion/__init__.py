"""Simulations: baking them, recording what they do, and checking the record."""
