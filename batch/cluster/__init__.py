"""Blenders on a Ray cluster. The driver keeps the tasks, the keys and the run's folder, and nodes only render."""
