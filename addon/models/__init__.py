"""Choosing a model, for any feature that needs one.

A *slot* is the name of a preference that points to a `WORLDWRIGHT_PG_model`. The operators and `drawing` take it.
"""

from . import operators

CLASSES = operators.CLASSES
