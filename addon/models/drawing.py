import bpy

from .. import session
from ..layout import paragraph
from ..status import draw_status
from .slots import describe_key, place_of, settings_of

_ENDPOINT_HINTS = {"anthropic": "Anthropic's own", "openai": "OpenAI's own", "chat": "http://localhost:11434/v1"}


def draw_model_fields(layout: bpy.types.UILayout, slot: str) -> bpy.types.UILayout:
    """Returns their column, for a feature's own fields to join."""
    settings, column = settings_of(slot), layout.column()
    column.use_property_split, column.use_property_decorate = True, False
    column.enabled = not session.activity(place_of(slot))
    column.prop(settings, "provider")
    if settings.provider != "none":
        column.prop(settings, "model", placeholder="Its name")
        column.prop(settings, "endpoint", placeholder=_ENDPOINT_HINTS[settings.provider])
    return column


def draw_model_access(layout: bpy.types.UILayout, slot: str) -> None:
    """The key, and the test of the connection."""
    settings, place = settings_of(slot), place_of(slot)
    if settings.provider == "none":
        return
    paragraph(layout, describe_key(settings.stated()), icon="KEY_HLT")
    row = layout.row(align=True)
    row.operator("worldwright.set_key").slot = slot
    row.operator("worldwright.forget_key").slot = slot
    if settings.choice() is None:
        paragraph(layout, "Name a model. Until then none is called.", icon="INFO")
    elif not session.activity(place):
        layout.operator("worldwright.test_connection", icon="LINKED").slot = slot
    draw_status(layout, place)
