"""How objects move, measured by playing the scene. Keys, drivers, constraints and physics all count alike."""

import math
import time
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import bpy
import numpy as np

from ...bridge.facts import Motion, Part, Span
from ...bridge.local import Steps
from ...common.progress import Progress
from ..geometry.shape import Array
from .animation import may_move, needs_scripts, reads_the_scene
from .traces import frame_kept
from .values import number, vec3

_POSE_BUDGET = 60_000
_MOST_FRAMES = 1_500
_FEWEST_FRAMES = 12
_SECONDS_BETWEEN_PAUSES = 0.1
_MOST_SECONDS = 120
_STILL = 1e-5
_FASTEST_SKIPPED_TURN = math.radians(90)
_SEAM_ALLOWANCE = 1.5


@dataclass
class Playback:
    motions: dict[str, Motion] = field(default_factory=dict)
    frame_step: int = 1
    unmeasured: str | None = None


def measure_motion(scene: bpy.types.Scene, parts: dict[str, Part], metres: float, fps: float) -> Steps[Playback]:
    """Of the objects that are among `parts`."""
    objects = scene.objects.values()
    movers = [obj for obj in objects if obj.name_full in parts and may_move(obj)]
    if any(map(needs_scripts, objects)):
        return Playback(unmeasured="a driver needs Python, and files are opened with scripts off")
    if not movers or scene.frame_end <= scene.frame_start:
        return Playback()
    alone = not (scene.rigidbody_world or any(map(reads_the_scene, objects)))
    step = _frame_step(scene, len(movers if alone else objects))
    # Whole steps keep the speeds comparable; the last frame is always read, for the turn and the loop.
    frames = [*range(scene.frame_start, scene.frame_end, step), scene.frame_end]
    anchors = np.array([_anchor(obj, parts[obj.name_full], metres) for obj in movers])
    with _scene_to_play(scene, movers if alone else None) as played:
        poses = yield from _play(played, frames, movers)
    if poses is None:
        return Playback(unmeasured=f"playing the scene took more than {_MOST_SECONDS} s")

    playback = Playback(frame_step=step)
    for column in np.flatnonzero(np.ptp(poses, axis=0).max(axis=(1, 2)) > _STILL):
        track = Track.of(poses[:, column], anchors[column], metres)
        if step > 1 and track.angles[:-1].max() > _FASTEST_SKIPPED_TURN:
            return Playback(frame_step=step, unmeasured="something turns too fast for the frames that could be read")
        playback.motions[movers[column].name_full] = track.summary(np.diff(frames), fps)
    return playback


@dataclass(frozen=True)
class Track:
    """One object's steps from frame to frame. The final step leads from the last frame back to the first."""

    turns: Array
    """Rotation vectors, in the world's axes."""
    distances: Array
    strides: Array
    """How far its surface goes, by turning, moving and scaling together."""

    @classmethod
    def of(cls, poses: Array, anchor: Array, metres: float) -> "Track":
        centre, radius = anchor[:3], anchor[3]
        bases, following = poses[:, :3, :3], np.roll(poses[:, :3, :3], -1, axis=0)
        points = (bases @ centre + poses[:, :3, 3]) * metres
        distances = np.linalg.norm(np.roll(points, -1, axis=0) - points, axis=1)
        turns = _rotation_vectors(_unscaled(following) @ _unscaled(bases).transpose(0, 2, 1))
        return cls(turns, distances, distances + np.linalg.norm(following - bases, axis=(1, 2)) * radius * metres)

    @property
    def angles(self) -> Array:
        return np.linalg.norm(self.turns, axis=1)

    def summary(self, frames_per_step: Array, fps: float) -> Motion:
        strides = self.strides[:-1] / frames_per_step
        neighbours = (strides[0] + strides[-1]) / 2
        # Where motion eases, the neighbouring steps are tiny, so a small share of the usual step is allowed too.
        loops = bool(len(strides) > 2 and self.strides[-1] <= max(_SEAM_ALLOWANCE * neighbours, 0.05 * strides.mean()))
        counted = slice(None if loops else -1)
        turn_speed, turn_variation = _speeds(np.degrees(self.angles[:-1]) / frames_per_step * fps, least=0.01)
        travel_speed, travel_variation = _speeds(self.distances[:-1] / frames_per_step * fps, least=_STILL)
        return Motion(
            turn_degrees=vec3(np.degrees(self.turns[counted].sum(axis=0)).round(3)),
            turn_speed=turn_speed,
            turn_speed_variation=turn_variation,
            travel_m=number(self.distances[counted].sum()),
            travel_speed=travel_speed,
            travel_speed_variation=travel_variation,
            loops=loops,
            loop_seam=round(self.strides[-1] / neighbours, 3) if neighbours > 0.05 * strides.mean() else None,
        )


def _frame_step(scene: bpy.types.Scene, played: int) -> int:
    if scene.rigidbody_world and not scene.rigidbody_world.point_cache.is_baked:
        return 1  # a simulation advances only frame by frame
    affordable = min(_MOST_FRAMES, max(_FEWEST_FRAMES, _POSE_BUDGET // played))
    return math.ceil((scene.frame_end - scene.frame_start + 1) / affordable)


def _anchor(obj: bpy.types.Object, part: Part, metres: float) -> tuple[float, ...]:
    """The centre of the object's geometry and its radius, in its own space. An origin may lie anywhere."""
    if part.extent is None:
        return 0, 0, 0, 1
    box = np.array(part.extent.bounds_m) / metres
    inverse = np.array(obj.matrix_world.inverted_safe())
    radius = np.linalg.norm(inverse[:3, :3] @ (box[1] - box[0])).item() / 2
    return *(inverse[:3, :3] @ box.mean(axis=0) + inverse[:3, 3]), radius


@contextmanager
def _scene_to_play(scene: bpy.types.Scene, only: list[bpy.types.Object] | None) -> Iterator[bpy.types.Scene]:
    """Changing the frame costs time for every object, moving or not, so the movers get a scene to themselves."""
    if only is None:
        with frame_kept(scene):
            yield scene
        return
    played = bpy.data.scenes.new("Worldwright playback")
    try:
        for name in ("fps", "fps_base", "frame_map_old", "frame_map_new"):
            setattr(played.render, name, getattr(scene.render, name))
        for obj in only:
            played.collection.objects.link(obj)
        yield played
    finally:
        bpy.data.batch_remove([played])


def _play(scene: bpy.types.Scene, frames: list[int], movers: list[bpy.types.Object]) -> Steps[Array | None]:
    """World matrices as (frame, mover, row, column), or None if time ran out."""
    deadline = time.monotonic() + _MOST_SECONDS
    poses, pause_at = array("d"), 0.0
    for done, frame in enumerate(frames):
        if time.monotonic() > deadline:
            return None
        if time.monotonic() > pause_at:  # in a window, each pause costs a redraw
            yield Progress("Playing the animation", done, len(frames))
            pause_at = time.monotonic() + _SECONDS_BETWEEN_PAUSES
        scene.frame_set(frame)
        depsgraph = (bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]).depsgraph
        for obj in movers:
            for row in obj.evaluated_get(depsgraph).matrix_world:
                poses.extend(row[:])
    return np.nan_to_num(np.array(poses).reshape(len(frames), len(movers), 4, 4), posinf=0, neginf=0)


def _unscaled(bases: Array) -> Array:
    return bases / np.maximum(np.linalg.norm(bases, axis=1, keepdims=True), 1e-12)


def _rotation_vectors(rotations: Array) -> Array:
    skew = (rotations - rotations.transpose(0, 2, 1))[:, (2, 0, 1), (1, 2, 0)] / 2
    sines = np.linalg.norm(skew, axis=1)
    angles = np.arctan2(sines, (np.trace(rotations, axis1=1, axis2=2) - 1) / 2)
    return skew * (angles / np.maximum(sines, 1e-12))[:, None]


def _speeds(speeds: Array, least: float) -> tuple[Span, float | None]:
    """The range of speeds, and its width over their mean. That has no meaning for something that stands still."""
    variation = round(np.ptp(speeds) / speeds.mean(), 4) if speeds.mean() > least else None
    return (round(speeds.min(), 4), round(speeds.max(), 4)), variation
