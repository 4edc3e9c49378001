"""Editing a scene that someone cares about: scripts, attempts and snapshots."""
