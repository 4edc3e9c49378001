"""Judging VWE-Bench: by rules, or by a model's answers to H1 to H5."""
