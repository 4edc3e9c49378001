from typing import Annotated, Any

from pydantic import Field

from ..call import Call
from ..reply import Reply
from ..tool import tool
from ..worlds.calls import noted
from ..worlds.scene import read_world
from ..worlds.wording import describe_search


@tool(read_only=True, is_for_worlds=True)
def retrieve_assets(
    call: Call,
    entity_name: Annotated[str, Field(min_length=1, max_length=1000, description="One thing, in Chinese or English")],
    top_k: Annotated[int, Field(ge=1, le=100)] = 5,
    size_class: Annotated[str, Field(description="大尺寸物体, 中尺寸物体, 小尺寸物体 or 微型物体")] = "",
    scene_limit: str = "",
) -> Reply:
    """Search the library of 3D assets, for add. A score below 0.2 means that it has no such thing."""
    stage, filters = read_world(call).stage, {"size_class": size_class, "scene_limit": scene_limit}
    arguments: dict[str, Any] = {"entity_name": entity_name, "top_k": top_k}
    arguments |= {key: value for key, value in filters.items() if value}
    found = describe_search(stage.library, call.workshop.setup.retrieve_server, stage.world, **arguments)
    return noted(call, "retrieve_assets", arguments, found)
