import tempfile
from pathlib import Path

from ..call import Call
from ..reply import Reply
from ..showing import open_pictures
from ..tool import tool
from ..worlds.scene import read_world, take_views
from ..worlds.wording import SEEN, describe_frame, describe_map


@tool(read_only=True, renders=True, audiences=("client",))
def get_world(call: Call, views: bool = True) -> Reply:
    """An asset world's map as it is now, with any edits by hand, and its five views."""
    reading = read_world(call)
    lines = [describe_frame(reading.stage.world), describe_map(reading.stage.world.map), *reading.warnings]
    if not (views and reading.stage.actors):
        return Reply("\n".join(lines))
    with tempfile.TemporaryDirectory(prefix="worldwright-") as folder:
        pictures = open_pictures(take_views(call, reading.stage, Path(folder)))
    return Reply("\n".join([*lines, SEEN]), list(pictures.values()))
