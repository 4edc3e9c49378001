import bpy

from .. import session
from ..health import Sidebar
from ..icons import icon_of
from ..layout import paragraph
from ..preferences import preferences
from ..status import draw_status
from . import operators, searching

_PICTURE_SCALE = 3.6


class WORLDWRIGHT_PT_assets(Sidebar, bpy.types.Panel):
    bl_label, bl_order, bl_options = "Assets", 2, {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, found = self.layout, searching.found
        searching.refresh(context)
        layout.prop(preferences(), "assets", text="", placeholder="The starter kit")
        hint = f"Search {found.total:,} assets" if found.total else "Search"
        layout.prop(context.window_manager, searching.QUERY, text="", icon="VIEWZOOM", placeholder=hint)
        for place in {searching.PLACE, operators.PLACE} & session.notices.keys():
            draw_status(layout, place)
        if found.total and not found.assets:
            paragraph(layout, "Nothing matches. Try a plainer word.")
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True)
        for asset in found.assets:
            cell = grid.box().column(align=True)
            picture = icon_of(asset.thumbnail) if asset.thumbnail and asset.thumbnail.is_file() else 0
            cell.template_icon(picture, scale=_PICTURE_SCALE)
            cell.operator("worldwright.place_asset", text=asset.name, translate=False).type_id = asset.type_id
        if 0 < len(found.assets) < found.total:
            paragraph(layout, f"{len(found.assets)} of {found.total:,}. Search for others.")


CLASSES = (WORLDWRIGHT_PT_assets,)
