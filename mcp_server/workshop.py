"""A task, a mode, a Blender and a judge."""

from pathlib import Path

from ..bridge.blender import Blender


class Workshop:
    def __init__(self, blender: Blender) -> None:
        self.blender = blender
        self.references: list[Path] = []
