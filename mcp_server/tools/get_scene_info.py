from typing import Annotated

from pydantic import Field

from ...bridge.facts import World
from ...bridge.queries import Listing, ListObjects, Row
from ...common.listing import some
from ...judge.figures import counted, figure, point, unit_name
from ..reply import Reply
from ..tool import SceneCall, tool

_MATERIALS_SHOWN = 3


@tool(read_only=True, audiences=("builder", "judge"))
def get_scene_info(
    call: SceneCall,
    query: Annotated[
        str, Field(description="Words or wildcards; all must match a name, type, collection or material")
    ] = "",
    offset: Annotated[int, Field(ge=0)] = 0,
    limit: Annotated[int, Field(ge=1, le=200)] = 50,
) -> Reply:
    """The scene's settings, and a line for each object: place, size, parent, materials. Searches and pages."""
    listing = call.ask(ListObjects(query, offset, limit))
    header = _header(listing) if offset == 0 else []
    return Reply("\n".join([*header, _position(listing, query.strip(), offset), *map(_line, listing.rows)]))


def _header(listing: Listing) -> list[str]:
    kinds = ", ".join(f"{count:,} {kind.lower()}" for kind, count in listing.objects_by_type.items())
    total = counted(sum(listing.objects_by_type.values()), "object")
    (width, height), (first, last), units = listing.resolution, listing.frame_range, listing.units
    return [
        f"Scene {listing.scene}: {total}{f' ({kinds})' if kinds else ''}. "
        f"Units: {units.system.lower()}, 1 unit = {figure(units.metres_per_unit)} m.",
        f"{listing.engine}, {width}x{height} px. Frames {first} to {last} at {listing.fps:g} fps, now {listing.frame}. "
        f"Camera: {listing.camera or 'none'}. World: {_world(listing.world)}.",
    ]


def _world(world: World | None) -> str:
    if world is None:
        return "none"
    brightness = "" if world.brightness is None else f", brightness {figure(world.brightness, 2)}"
    return f"{world.name} ({world.sky}{brightness}{', with a volume' if world.volume else ''})"


def _position(listing: Listing, query: str, offset: int) -> str:
    matching = f" matching {query!r}" if query else ""
    if not listing.matches:
        return f"No objects{matching}.{' Try fewer or shorter words.' if query else ''}"
    if not listing.rows:
        return f"Offset {offset} is past the end: {counted(listing.matches, 'object')}{matching}."
    end = offset + len(listing.rows)
    rest = f" For more, use offset={end}." if end < listing.matches else ""
    legend = f"World origin and rough box size, {unit_name(listing.units.metres_per_unit)}:"
    return f"Objects {offset + 1} to {end} of {listing.matches}{matching}.{rest} {legend}"


def _line(row: Row) -> str:
    hidden = " and ".join(place for place, shown in (("viewport", row.visible), ("render", row.rendered)) if not shown)
    cells = (
        row.name,
        row.type.lower(),
        f"at {point(row.location, 4)}",
        row.size and "x".join(figure(side) for side in row.size),
        row.parent and f"parent {row.parent}",
        row.materials and f"material {some(row.materials, _MATERIALS_SHOWN)}",
        hidden and f"hidden in {hidden}",
    )
    return " | ".join(cell for cell in cells if isinstance(cell, str) and cell)
