from typing import Annotated

from pydantic import Field

from ...benchmark_data.polyhaven.catalogue import AssetType, describe_asset
from ...benchmark_data.polyhaven.client import Client
from ...benchmark_data.polyhaven.files import fetch_asset
from ...bridge.assets import ImportHdri, ImportModel, ImportTexture, Source
from ..call import Call
from ..reply import Reply, ToolError
from ..tool import tool


@tool(edits=True, needs_polyhaven=True)
def download_polyhaven_asset(
    call: Call,
    asset_id: str,
    asset_type: AssetType | None = None,
    resolution: Annotated[str, Field(description="1k, 2k, 4k or more")] = "1k",
    file_format: str | None = None,
) -> Reply:
    """Import a Poly Haven asset: an HDRI as the world, a texture as a material, a model at the origin."""
    client = Client(call.cancellation, call.report)
    asset = describe_asset(client, asset_id.strip())
    if asset_type not in (None, asset.kind):
        raise ToolError(f"{asset.id} is among the {asset.kind}, not the {asset_type}.")
    paths = {role: str(path) for role, path in fetch_asset(client, asset, resolution, file_format).items()}
    source = Source(asset.id, asset.credit)
    if asset.kind == "textures":
        lines = call.ask(ImportTexture(source, paths, asset.size_m))
    else:
        lines = call.ask((ImportHdri if asset.kind == "hdris" else ImportModel)(source, paths[asset.kind]))
    return Reply("\n".join([*lines, asset.credit]))
