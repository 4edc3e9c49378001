"""The attempt that the scene is: evaluating, rendering and exporting it."""
