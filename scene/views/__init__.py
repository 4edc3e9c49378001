"""Choosing the judge's cameras, and rendering them."""
