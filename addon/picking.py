"""Choosing images in the file browser."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, CollectionProperty, StringProperty

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


class PicksImages(bpy.types.Operator):
    directory: StringProperty(subtype="DIR_PATH", options={"HIDDEN"})
    files: CollectionProperty(type=bpy.types.OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    hide_props_region: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if self.files:
            return self.execute(context)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def images(self) -> list[Path]:
        """It says which of the chosen files are none."""
        chosen = [Path(bpy.path.abspath(self.directory), file.name).absolute() for file in self.files if file.name]
        images = [path for path in chosen if path.suffix.lower() in _SUFFIXES and path.is_file()]
        if refused := ", ".join(path.name for path in chosen if path not in images):
            self.report({"WARNING"}, f"Left out {refused}. Choose PNG, JPEG or WebP files")
        elif not images:
            self.report({"WARNING"}, "No image was chosen. Select one or more files")
        return images
