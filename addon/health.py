"""Whether Worldwright can work in this Blender, and the one panel that is shown if it cannot."""

import importlib
from functools import cache

import bpy

from ..common.clashes import describe_clashes
from .layout import Placed, paragraph


@cache
def trouble() -> str:
    if not (clashes := describe_clashes()):
        return ""
    try:
        importlib.import_module("..batch.hearings", __package__)
        importlib.import_module("..mcp_server.table", __package__).tools_for("practice")
    except Exception:  # noqa: BLE001 - an old package can fail in any way
        return clashes
    return ""


class Sidebar(Placed):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return not trouble() and cls.shows(context)

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return True


class WORLDWRIGHT_PT_trouble(Placed, bpy.types.Panel):
    bl_label = "Worldwright Cannot Start"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(trouble())

    def draw(self, context: bpy.types.Context) -> None:
        paragraph(self.layout, trouble(), icon="ERROR")


CLASSES = (WORLDWRIGHT_PT_trouble,)
