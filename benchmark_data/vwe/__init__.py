"""VWE-Bench: worlds as maps of placed assets, their cases and their results. None of it needs a Blender."""
