"""A scene's evaluated geometry as arrays, and what can be worked out from it."""
