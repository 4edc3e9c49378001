"""The search that the panel shows. It runs on a thread, and then draws the thumbnails that its hits lack."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import bpy
from bpy.props import StringProperty

from .. import session
from ..preferences import preferences

if TYPE_CHECKING:
    from ...benchmark_data.library.asset import Asset
    from ...mcp_server.call import Call

PLACE, QUERY = "assets", "worldwright_asset_search"
_SHOWN = 12


@dataclass
class Found:
    asked: tuple[str, str] | None = None
    """The folder and the words."""
    assets: list["Asset"] = field(default_factory=list)
    total: int = 0


found = Found()


def refresh(context: bpy.types.Context) -> None:
    if found.asked != (asked := (preferences().assets, getattr(context.window_manager, QUERY).strip())):
        found.asked = asked
        session.run(PLACE, "Searching", lambda call: _search(call, asked[1]))


def _search(call: "Call", query: str) -> None:
    from ...batch.indexing import draw_thumbnails
    from ...benchmark_data.library.opening import open_library

    found.assets, found.total = [], 0
    library = open_library(call.workshop.setup.assets)
    assets = [hit.asset for hit in library.search(query, _SHOWN)] if query else list(library.assets[:_SHOWN])
    call.cancellation.check()
    found.assets, found.total = assets, len(library.assets)
    with call.spare_blender() as blender:
        draw_thumbnails(assets, blender, call.report)


def register() -> None:
    words = StringProperty(name="Search", description="What to place, in English or Chinese", options={"SKIP_SAVE"})
    setattr(bpy.types.WindowManager, QUERY, words)


def unregister() -> None:
    delattr(bpy.types.WindowManager, QUERY)
    found.asked, found.assets = None, []
