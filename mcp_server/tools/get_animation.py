from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from ...bridge.queries import Channel, DescribeAnimation, Mover, Pose
from ...judge.figures import assignments, figure, point
from ..object_text import channel_in_words, stack_item_in_words
from ..paging import page_of
from ..reply import Reply, ToolError
from ..tool import SceneCall, tool

_LAST_FRAME = 1_048_574


@tool(read_only=True, audiences=("judge",))
def get_animation(
    call: SceneCall,
    object_name: str,
    frames: Annotated[list[int] | None, Field(max_length=24, description="Default: evenly over the range")] = None,
    page: Annotated[int, Field(ge=1)] = 1,
) -> Reply:
    """An object's world transform over frames, and what moves it and its parents: keys, interpolation, drivers,
    constraints, shape keys, bones."""
    if any(abs(frame) > _LAST_FRAME for frame in frames or ()):
        raise ToolError(f"Blender's frames lie within ±{_LAST_FRAME}.")
    details = call.ask(DescribeAnimation(object_name, frames or []))
    (own, *parents), (first, last) = details.movers, details.frame_range
    lines = [*_poses(details.poses), *_causes(own)]
    for parent in parents:
        lines += [f'It hangs from "{parent.name}":', *_causes(parent)]
    return Reply(page_of(f'"{own.name}", in frames {first} to {last} at {details.fps:g} fps.', lines, page))


def _poses(poses: list[Pose]) -> Iterator[str]:
    columns = {
        "location": [point(pose.location_m, 4) for pose in poses],
        "rotation": [point(pose.rotation_degrees) for pose in poses],
        "scale": [point(pose.scale, 4) for pose in poses],
    }
    yield f"World transform (m; degrees within ±180) at frames {', '.join(str(pose.frame) for pose in poses)}:"
    for title, values in columns.items():
        yield f"  {title}: {', '.join(values) if len(set(values)) > 1 else f'{values[0]} at each'}"


def _causes(mover: Mover) -> list[str]:
    moving = [channel for channel in mover.channels if len(set(channel.value_range)) > 1]
    held = [f"{each.path}={figure(each.values[0])}" for each in mover.channels if len(set(each.value_range)) == 1]
    bones = [f"{name} (under {parent})" if parent else name for name, parent in mover.bones.items()]
    sections = {
        "Constraints": list(map(stack_item_in_words, mover.constraints)),
        "Drivers": mover.drivers,
        "Custom properties": [assignments(mover.properties)],
        "Shape keys": [assignments(mover.shape_keys)],
        "Bones": [", ".join(bones)],
        "NLA strips": mover.strips,
        "Keys (angles in radians)": list(map(_keys, moving)),
        "Keyed at one value": [", ".join(held)],
    }
    lines = [line for title, items in sections.items() if any(items) for line in _section(title, items)]
    return lines or ["No keys, drivers or constraints of its own."]


def _section(title: str, items: list[str]) -> list[str]:
    return [f"{title}:", *(f"  {item}" for item in items)]


def _keys(channel: Channel) -> str:
    if channel.keys <= 2:
        return channel_in_words(channel)
    points = " ".join(f"{frame:g}={figure(value)}" for frame, value in channel.points)
    return f"{channel_in_words(channel)}; {'among them ' * (len(channel.points) < channel.keys)}{points}"
