"""What moves an object, and where that takes it."""

from collections.abc import Iterator
from dataclasses import replace

import bpy

from ...bridge.local import Steps
from ...bridge.queries import AnimationDetails, DescribeAnimation, Mover, PlaySimulations, Pose
from ...common.progress import Progress
from ...common.spreading import spread
from ..facts.settings import describe_units, frame_rate
from ..facts.traces import frame_kept
from ..facts.values import degrees3, number, plain, vec3
from ..previews.timeline import unbaked_simulations
from .keys import channels, drivers, strips
from .listing import world_matrix
from .naming import Roster
from .stacks import describe_constraint

_USUAL_POSES = 9
_MOST_FRAMES_SIMULATED = 2_000


def describe_animation(request: DescribeAnimation) -> AnimationDetails:
    scene = bpy.context.scene
    roster = Roster(scene)
    obj = roster.objects[roster.find_one(request.name)]
    movers = list(map(_mover, _lineage(obj)))
    frames = sorted(set(request.frames)) or spread(scene.frame_start, scene.frame_end, _USUAL_POSES)
    with frame_kept(scene):
        poses = [_pose(obj, scene, frame) for frame in frames]
    return AnimationDetails((scene.frame_start, scene.frame_end), round(frame_rate(scene), 3), poses, movers)


def play_simulations(request: PlaySimulations) -> Steps[None]:
    scene = bpy.context.scene
    last = scene.frame_current if request.until is None else max(scene.frame_current, request.until)
    frames = range(scene.frame_start, min(last, scene.frame_end) + 1)[:_MOST_FRAMES_SIMULATED]
    if len(frames) > 1 and unbaked_simulations(scene):
        with frame_kept(scene):
            for done, frame in enumerate(frames):
                yield Progress("Playing the simulation", done, len(frames))
                scene.frame_set(frame)


def _lineage(obj: bpy.types.Object) -> Iterator[bpy.types.Object]:
    while obj:
        yield obj
        obj = obj.parent


def _pose(obj: bpy.types.Object, scene: bpy.types.Scene, frame: int) -> Pose:
    scene.frame_set(frame)
    location, rotation, scale = world_matrix(obj, bpy.context.evaluated_depsgraph_get()).decompose()
    metres = describe_units(scene).metres_per_unit
    return Pose(frame, vec3(location, metres), degrees3(rotation.to_euler()), vec3(scale))


def _mover(obj: bpy.types.Object) -> Mover:
    bones = obj.pose.bones if obj.pose else ()
    shape_keys = getattr(obj.data, "shape_keys", None)
    constraints = list(map(describe_constraint, obj.constraints))
    constraints += [
        replace(describe_constraint(each), name=f"{bone.name}: {each.name}")
        for bone in bones
        for each in bone.constraints
    ]
    return Mover(
        name=obj.name_full,
        constraints=constraints,
        channels=list(channels(obj)),
        strips=list(strips(obj)),
        drivers=list(drivers(obj)),
        shape_keys={key.name: number(key.value) for key in shape_keys.key_blocks} if shape_keys else {},
        bones={bone.name: bone.parent and bone.parent.name for bone in bones},
        properties={name: plain(value) for name, value in obj.items() if isinstance(value, int | float | str)},
    )
