from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from ...benchmark_data.polyhaven.catalogue import Asset, search_assets
from ...benchmark_data.polyhaven.client import Client, PolyHavenError
from ..call import Call
from ..reply import Reply
from ..showing import contact_sheet
from ..tool import tool

_THUMBNAILS, _TAGS = 9, 8


@tool(read_only=True, needs_polyhaven=True)
def search_polyhaven_assets(
    call: Call,
    query: Annotated[str, Field(max_length=200)] = "",
    asset_type: Literal["all", "hdris", "textures", "models"] = "all",
    category: str = "",
    attributes: Annotated[dict[str, Any] | None, Field(description='Such as {"weather": "clear"}')] = None,
    min_size_m: float = 0,
    limit: Annotated[int, Field(ge=1, le=50)] = 12,
) -> Reply:
    """Search Poly Haven's free HDRIs, textures and models. Returns ids, real sizes and thumbnails."""
    client = Client(call.cancellation)
    found = [
        each
        for each in search_assets(client, query, None if asset_type == "all" else asset_type)
        if (not category or each.is_in(category))
        and each.has(attributes or {})
        and max(each.size_m, default=0) >= min_size_m
    ]
    if not found:
        return Reply("Poly Haven has nothing like that. Use fewer words and no filters, or model it.")
    shown = found[:limit]
    head = f"{len(shown)} of {len(found):,} from Poly Haven (polyhaven.com), all CC0:"
    return Reply("\n".join([head, *map(_line, shown)]), contact_sheet(_thumbnails(client, shown[:_THUMBNAILS])))


def _line(asset: Asset) -> str:
    size = " x ".join(f"{side:.3g}" for side in asset.size_m)
    cells = (asset.id, asset.kind, size and f"{size} m", asset.polycount and f"{asset.polycount:,} polygons")
    return " | ".join(" ".join(str(cell).split()) for cell in (*cells, ", ".join(asset.tags[:_TAGS])) if cell)


def _thumbnails(client: Client, assets: list[Asset]) -> dict[str, Path]:
    """One failure ends it, as each might take as long to find out."""
    paths = {}
    with suppress(PolyHavenError):
        for asset in assets:
            if asset.thumbnail_url:
                paths[asset.id] = client.fetch(asset.thumbnail_url, client.cache / asset.id / "thumbnail")
    return paths
