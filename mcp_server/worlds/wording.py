"""A world and the hits of a search, in words for a builder."""

import json
from collections.abc import Sequence

from ...benchmark_data.library.library import Library
from ...benchmark_data.library.protocol import retrieve
from ...benchmark_data.task import Task
from ...benchmark_data.vwe.cameras import VIEWS
from ...benchmark_data.vwe.maps import Map, entries_of
from ...benchmark_data.vwe.transcripts import RETRIEVAL_MARK
from ...benchmark_data.vwe.world import World

SEEN = f"The views are {', '.join(VIEWS)}. In the top one, right is +x and down is +y."
_LONGEST_CAPTION = 80


def describe_map(world: Map) -> str:
    text = json.dumps(world, ensure_ascii=False, separators=(",", ":"))
    return f"The map, with {len(entries_of(world))} entries:\n{text}"


def describe_frame(world: World) -> str:
    size = "half the size, as native_bbox is" if world.is_construction else "the full size"
    return f"Metres, Z up, ground at z = 0. Extend is {size}, along the asset's own axes. rotate is in degrees."


def describe_case(task: Task, world: World, notes: Sequence[str], *, has_views: bool) -> str:
    theme = [f"Theme: {theme}"] if (theme := task.record.get("theme")) else []
    lines = [task.brief.strip(), "", *theme, describe_frame(world), *notes]
    if world.is_construction and not entries_of(world.map):
        return "\n".join([*lines, "The world is empty. Find assets with retrieve_assets, and add them."])
    lines += [f"The palette: {', '.join(world.palette)}", describe_map(world.map), *[SEEN] * has_views]
    return "\n".join([*lines, "Edit it with add, delete and rotation_and_translation."])


def shortfalls(before: World, after: World, library: Library) -> list[str]:
    """What an edit has left unshown."""
    unplaced = list(after.unplaced(library))
    old = set(before.unplaced(library)) if unplaced else set()
    return [each for each in unplaced if each not in old]


def describe_search(
    library: Library, server: str | None, world: World, *, entity_name: str, top_k: int, **filters: str
) -> str:
    """In upstream's form, which its H5 judge parses."""
    hits = retrieve(library, server, entity_name, top_k, {key: value for key, value in filters.items() if value})
    lines = [f"{RETRIEVAL_MARK}:", f"  [retrieve_assets({' '.join(entity_name.split())})] top-{len(hits)}:"]
    for hit in hits:
        asset, half = hit.asset, ",".join(f"{side:g}" for side in hit.asset.half_size)
        kind = "/".join(str(asset.attribute(key)) for key in ("category_minor", "type") if asset.attribute(key))
        facts = f"cat={kind} size={asset.attribute('size_class') or ''} native_bbox(m)=[{half}]"
        lines.append(f"    type_id={asset.type_id} name={asset.name} score={hit.score:g} {facts}")
        caption, colours = " ".join(str(asset.attribute("caption_visual") or "").split()), asset.attribute("colors")
        if caption or colours:
            lines.append(f"        description={caption[:_LONGEST_CAPTION]}" + f" color={colours}" * bool(colours))
    usual = "native_bbox" if world.is_construction else "twice native_bbox"
    advice = (
        f"Choose by name and description. Extend = {usual} is the model's own size, and 0.7 to 1.5 times that is usual."
    )
    return "\n".join([*lines, advice if hits else "Nothing matches. Try a plainer word, or do without it."])
