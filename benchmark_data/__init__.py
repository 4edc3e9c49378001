"""Tasks, rubrics and submissions as they are stored, and the starter tasks. Nothing here needs Blender."""
