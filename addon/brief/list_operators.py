"""The buttons beside the brief's two lists."""

from typing import Any

import bpy
from bpy.props import EnumProperty

from ..picking import PicksImages
from .criterion import KINDS
from .operators import OnBrief
from .properties import active, brief_of, path_of


class WORLDWRIGHT_OT_add_own_references(OnBrief, PicksImages):
    """Add images that show what is to be built: PNG, JPEG or WebP. They stay where they are"""

    bl_idname, bl_label = "worldwright.add_own_references", "Add Reference Images"

    def execute(self, context: bpy.types.Context) -> set[str]:
        if (brief := brief_of(context.scene)) is None:  # undone while the file browser was open
            return {"CANCELLED"}
        images = self.images()
        for path in images:
            if path not in map(path_of, brief.references):
                brief.references.add().path = str(path)
                brief.active_reference = len(brief.references) - 1
        return {"FINISHED"} if images else {"CANCELLED"}


class WORLDWRIGHT_OT_remove_own_reference(OnBrief, bpy.types.Operator):
    """Take the selected image out of the brief. Its file is left alone"""

    bl_idname, bl_label = "worldwright.remove_own_reference", "Remove Reference Image"

    @classmethod
    def hindrance(cls, context: bpy.types.Context) -> str | None:
        brief = brief_of(context.scene)
        return None if active(brief.references, brief.active_reference) else "No image is selected"

    def execute(self, context: bpy.types.Context) -> set[str]:
        brief = brief_of(context.scene)
        brief.active_reference = _remove(brief.references, brief.active_reference)
        return {"FINISHED"}


class WORLDWRIGHT_OT_add_criterion(OnBrief, bpy.types.Operator):
    """Add something that the scene must meet"""

    bl_idname, bl_label = "worldwright.add_criterion", "Add Criterion"
    kind: EnumProperty(name="Kind", items=KINDS, default="EYE")

    def execute(self, context: bpy.types.Context) -> set[str]:
        brief = brief_of(context.scene)
        brief.last_number += 1
        criterion = brief.criteria.add()
        criterion.number, criterion.kind = brief.last_number, self.kind
        brief.active_criterion = len(brief.criteria) - 1
        return {"FINISHED"}


class OnCriterion(OnBrief):
    @classmethod
    def hindrance(cls, context: bpy.types.Context) -> str | None:
        brief = brief_of(context.scene)
        return None if active(brief.criteria, brief.active_criterion) else "No criterion is selected"


class WORLDWRIGHT_OT_remove_criterion(OnCriterion, bpy.types.Operator):
    """Remove the selected criterion"""

    bl_idname, bl_label = "worldwright.remove_criterion", "Remove Criterion"

    def execute(self, context: bpy.types.Context) -> set[str]:
        brief = brief_of(context.scene)
        brief.active_criterion = _remove(brief.criteria, brief.active_criterion)
        return {"FINISHED"}


class WORLDWRIGHT_OT_move_criterion(OnCriterion, bpy.types.Operator):
    """Move the selected criterion in the list"""

    bl_idname, bl_label = "worldwright.move_criterion", "Move Criterion"
    direction: EnumProperty(name="Direction", items=[("UP", "Up", "", 0), ("DOWN", "Down", "", 1)])

    def execute(self, context: bpy.types.Context) -> set[str]:
        brief = brief_of(context.scene)
        place = brief.active_criterion + (-1 if self.direction == "UP" else 1)
        if not 0 <= place < len(brief.criteria):
            return {"CANCELLED"}
        brief.criteria.move(brief.active_criterion, place)
        brief.active_criterion = place
        return {"FINISHED"}


def _remove(items: Any, index: int) -> int:
    """Returns the index to select next."""
    items.remove(index)
    return min(index, len(items) - 1)


CLASSES = (
    WORLDWRIGHT_OT_add_own_references,
    WORLDWRIGHT_OT_remove_own_reference,
    WORLDWRIGHT_OT_add_criterion,
    WORLDWRIGHT_OT_remove_criterion,
    WORLDWRIGHT_OT_move_criterion,
)
