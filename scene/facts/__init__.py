"""Measuring a scene: one module for each group of facts."""
