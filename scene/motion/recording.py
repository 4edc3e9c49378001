"""Playing a scene once, in order, and keeping what every check needs."""

import time
from dataclasses import dataclass, field
from functools import cached_property

import bpy
import numpy as np

from ...bridge.errors import LimitError
from ...bridge.local import Steps
from ...bridge.motion import Asked
from ...common.progress import Progress
from ..compat import action_curves, shader_tree
from ..facts.animation import may_deform, may_move
from ..facts.settings import frame_rate
from ..geometry.frustum import Frustum
from ..stand_in import author_camera
from .kinds import has_surface, names_of
from .solids import Array, Solid, Surroundings
from .solvers import Solver, is_active_body, is_handed_over, solvers_of
from .watchers import Daylight, Skin, Swarm, note_instances, particle_swarms

MOST_FRAMES, _MOST_SKINS, _GLANCES = 5000, 150, 10
_SHAPES = ("MESH", "CURVE", "SURFACE", "FONT", "META")
_SECONDS_BETWEEN_PAUSES = 0.2
_STRENGTHLESS = ("DRAG", "GUIDE")
_LEAST_SHARE = 0.01
"""Of a keyed value, by which it has to change."""


@dataclass
class Recording:
    scene: bpy.types.Scene
    asked: Asked
    frames: range
    solvers: list[Solver]
    solids: list[Solid] = field(default_factory=list)
    skins: list[Skin] = field(default_factory=list)
    swarms: list[Swarm] = field(default_factory=list)
    daylight: Daylight = field(default_factory=Daylight)
    frustums: dict[int, Frustum | None] = field(default_factory=dict)
    """At the frames that were looked at closely, by their index."""
    free_from: dict[str, int] = field(default_factory=dict)
    """For a body that is led by keys at first, the index of the frame after the last such."""
    pushed_until: int = 0
    """Likewise for the last time that keys moved any body."""

    @cached_property
    def fps(self) -> float:
        return frame_rate(self.scene)

    @cached_property
    def movers(self) -> list[Solid]:
        """Those that can be measured: one that has blown up is left to that check."""
        return [each for each in self.solids if (each.moves or each.is_simulated) and np.isfinite(each.poses).all()]

    @cached_property
    def everything(self) -> Surroundings:
        return Surroundings([*self.movers, *self.fixed.solids])

    @cached_property
    def fixed(self) -> Surroundings:
        return Surroundings([each for each in self.solids if not (each.moves or each.is_simulated)])

    @cached_property
    def has_forces(self) -> bool:
        fields = (obj for obj in self.scene.objects if obj.field and obj.field.type != "NONE")
        return any(
            obj.field.strength
            or obj.field.flow
            or obj.field.type in _STRENGTHLESS
            or _varies(obj, self.frames, "field")
            for obj in fields
        )

    @cached_property
    def jointed(self) -> set[str]:
        joints = (obj.rigid_body_constraint for obj in self.scene.objects if obj.rigid_body_constraint)
        return {obj.name for joint in joints for obj in (joint.object1, joint.object2) if obj}

    @cached_property
    def keyed_looks(self) -> list[str]:
        """Lamps, materials and worlds with a value that changes within the clip, and what is shown or hidden."""
        objects = [obj for obj in self.scene.objects if obj.type != "CAMERA"]
        shaded = {slot.material for obj in objects for slot in obj.material_slots} | {self.scene.world}
        lamps = {obj.data for obj in objects if obj.type == "LIGHT"}
        owners = [(each.name, block) for each in shaded - {None} for block in (each, shader_tree(each))]
        owners += [(each.name, each) for each in lamps]
        changing = [name for name, block in owners if _varies(block, self.frames, "")]
        return sorted([*changing, *(obj.name for obj in objects if _varies(obj, self.frames, "hide_render"))])

    def frame(self, index: int) -> int:
        return self.frames[int(index)]


def record(scene: bpy.types.Scene, asked: Asked, seconds: float) -> Steps[Recording]:
    frames = range(scene.frame_start, scene.frame_end + 1)
    if len(frames) > MOST_FRAMES:
        raise LimitError(f"The clip has {len(frames):,} frames, and the limit is {MOST_FRAMES:,}. Shorten its range.")
    bpy.context.view_layer.update()
    recording, objects = Recording(scene, asked, frames, solvers_of(scene)), scene.objects.values()
    shown = [
        obj
        for obj in objects
        if obj.type in _SHAPES and not obj.hide_render and obj.name in bpy.context.view_layer.objects
    ]
    recording.skins = [Skin(obj) for obj in shown if _may_bend(obj)][:_MOST_SKINS]
    recording.swarms = [swarm for obj in shown for swarm in particle_swarms(obj)]
    instancers = {
        skin.obj.name: Swarm(skin.obj, names_of(skin.obj)) for skin in recording.skins if _has_nodes(skin.obj)
    }
    suns = [obj for obj in objects if obj.type == "LIGHT" and obj.data.type == "SUN" and not obj.hide_render]
    handed = [obj for obj in objects if obj.rigid_body and is_handed_over(obj)]
    columns = [number for number, obj in enumerate(objects) if may_move(obj)]
    glances = {round(step * (len(frames) - 1) / (_GLANCES - 1)) for step in range(_GLANCES)}
    matrices, poses = np.empty(16 * len(objects), np.float32), np.empty((len(frames), len(columns), 4, 4), np.float32)
    began = paused = time.monotonic()
    _run_up(scene, recording.solvers)
    for index, frame in enumerate(frames):
        scene.frame_set(frame)
        depsgraph = bpy.context.evaluated_depsgraph_get()
        scene.objects.foreach_get("matrix_world", matrices)
        poses[index] = matrices.reshape(-1, 4, 4)[columns].transpose(0, 2, 1)
        for skin in recording.skins:
            skin.note(depsgraph, index, in_full=index in glances)
        for swarm in recording.swarms:
            swarm.note(depsgraph, index, frame)
        if instancers and glances & {index, index + 1}:
            note_instances(depsgraph, index, instancers)
        if index in glances:
            recording.frustums[index] = Frustum.of(author_camera(scene), scene)
        recording.daylight.note(scene, suns)
        recording.free_from |= {
            obj.name: index + 1 for obj in handed if obj.rigid_body.kinematic or not obj.rigid_body.enabled
        }
        if (now := time.monotonic()) - began > seconds:
            raise LimitError(
                f"Playing the scene reached frame {frame} of {frames[-1]} in its "
                f"limit of {seconds:g} s. Bake it first, or simplify it."
            )
        if now - paused > _SECONDS_BETWEEN_PAUSES:
            yield Progress("Playing the scene", index, len(frames))
            paused = time.monotonic()
    recording.swarms += instancers.values()
    _sort_out(recording, shown, {objects[column]: poses[:, n].astype(float) for n, column in enumerate(columns)})
    return recording


def _run_up(scene: bpy.types.Scene, solvers: list[Solver]) -> None:
    """A solver that is not baked has to be led up to the clip's first frame."""
    bpy.context.evaluated_depsgraph_get()  # only an active one writes poses back to the objects
    starts = [each.cache.frame_start for each in solvers if each.cache and not each.cache.is_baked]
    for frame in range(max(min(starts, default=scene.frame_start), scene.frame_start - MOST_FRAMES), scene.frame_start):
        scene.frame_set(frame)


def _sort_out(recording: Recording, shown: list[bpy.types.Object], poses: dict[bpy.types.Object, Array]) -> None:
    recording.skins = [skin for skin in recording.skins if skin.bends]
    bending = {skin.obj for skin in recording.skins}
    for obj in shown:
        is_hidden_emitter = obj.particle_systems and not obj.show_instancer_for_render
        if obj not in bending and not is_hidden_emitter and has_surface(obj):
            solid = Solid(obj, poses[obj] if obj in poses else np.array([obj.matrix_world]))
            recording.solids += [solid] if solid.size > 0 or solid.moves else []
    for obj, track in poses.items():
        if obj.rigid_body and (not is_active_body(obj) or obj.name in recording.free_from):
            steps = np.abs(np.diff(track, axis=0)).max(axis=(1, 2), initial=0) > 1e-5
            led = steps[: recording.free_from.get(obj.name, 0)] if is_active_body(obj) else steps
            recording.pushed_until = max(recording.pushed_until, *(np.flatnonzero(led)[-1:] + 2), 0)
    lamps = (obj for obj, track in poses.items() if obj.type in ("LIGHT", "VOLUME") or obj.instance_collection)
    recording.keyed_looks += [obj.name for obj in lamps if Solid(obj, poses[obj]).moves]


def _may_bend(obj: bpy.types.Object) -> bool:
    return bool(obj.modifiers or getattr(obj.data, "shape_keys", None) or obj.type != "MESH") and (
        may_deform(obj, True)
        or any(each.type in ("DISPLACE", "SIMPLE_DEFORM", "OCEAN", "CAST", "NODES") for each in obj.modifiers)
    )


def _has_nodes(obj: bpy.types.Object) -> bool:
    return any(each.type == "NODES" for each in obj.modifiers)


def _varies(block: bpy.types.ID | None, frames: range, path: str) -> bool:
    if (data := block and block.animation_data) is None:
        return False
    curves = [
        curve for curve in (action_curves(data.action) if data.action else ()) if curve.data_path.startswith(path)
    ]
    sampled = frames[:: len(frames) // 48 + 1]
    is_driven = any(each.data_path.startswith(path) and "frame" in each.driver.expression for each in data.drivers)
    tracks = (np.array(list(map(curve.evaluate, sampled))) for curve in curves)
    return is_driven or any(np.ptp(each) > max(1e-4, _LEAST_SHARE * np.abs(each).max()) for each in tracks)
