"""Measuring some objects, with the code and so to the figures that checks use."""

import math
from dataclasses import replace
from typing import TypeVar

import bpy
import numpy as np

from ...bridge.local import Steps
from ...bridge.queries import Measurements, MeasureObjects
from ..facts.animation import may_deform, simulations
from ..facts.extents import SECTIONS, measure_cut, measure_extent, measure_extents, measure_sections
from ..facts.motion import measure_motion
from ..facts.settings import describe_units, frame_rate
from ..facts.traces import capture_without_trace, frame_kept
from ..geometry.bodies import Bodies
from ..geometry.capture import Capture, rendered_names
from ..geometry.frustum import Frustum
from ..stand_in import author_camera
from .gaps import can_search, gap_between, widest_gap_within
from .in_frame import find_in_frame
from .naming import Roster, natural
from .target import Target, bare_parts, named_target, owned_by, subject_target

T = TypeVar("T")
_NAMES_IN_A_NOTE = 4
_NEEDS_NO_PLAYING = ("COLLISION", "FORCE_", "RIGID_BODY_PASSIVE")


def measure_objects(request: MeasureObjects) -> Measurements:
    scene = bpy.context.scene
    roster = Roster(scene)
    for pattern in (*request.objects, *request.gap_to):
        roster.find(pattern)  # a slip in a name should cost no change of frame
    if request.frame in (None, scene.frame_current):
        return _Measurer(request, roster).run()
    with frame_kept(scene):
        scene.frame_set(request.frame)
        measurer = _Measurer(request, roster)
        measurer.warn_of_simulations()
        return measurer.run()


class _Measurer:
    def __init__(self, request: MeasureObjects, roster: Roster) -> None:
        self._request, self._roster, self._scene = request, roster, bpy.context.scene
        scene = self._scene
        self._metres = describe_units(scene).metres_per_unit
        self._capture: Capture = capture_without_trace()
        self._frustum = Frustum.of(author_camera(scene), scene)
        self._target: Target = (
            named_target(request.objects, roster, self._capture)
            if request.objects
            else subject_target(roster, self._capture, self._frustum)
        )
        frames, names = (scene.frame_start, scene.frame_end), sorted(self._target.names, key=natural)
        self._found = Measurements(scene.frame_current, frames, round(frame_rate(scene), 3), self._metres, names)

    def run(self) -> Measurements:
        request, objects, rendered = self._request, self._roster.objects, rendered_names()
        hidden = [name for name in self._found.names if name in objects and name not in rendered]
        self._note(hidden, "Left out, as hidden from renders: {}. get_object_info gives their size.")
        if len(self._target.bodies):
            self._measure_sizes()
            if request.at_height_m is not None:
                self._cut(request.at_height_m)
            for pattern in request.gap_to:
                self._measure_gap_to(pattern)
            if "gaps" in request.extras:
                self._measure_widest_gap()
            if "framing" in request.extras:
                self._measure_framing()
        if "motion" in request.extras:
            self._measure_motion()
        return self._found

    def warn_of_simulations(self) -> None:
        objects = self._roster.objects
        simulated = [
            name
            for name in self._found.names
            if name in objects and any(not kind.startswith(_NEEDS_NO_PLAYING) for kind in simulations(objects[name]))
        ]
        self._note(simulated, "Simulated, and so right at another frame only once baked: {}.")

    def _measure_sizes(self) -> None:
        bodies, found = self._target.bodies, self._found
        extents = measure_extents(bodies, self._metres, np.array([self._heading(name) for name in bodies.names]))
        found.parts = dict(sorted(extents.items(), key=lambda item: -math.dist(*item[1].bounds_m)))
        if readings := self._target.readings:
            measured = {name: measure_extent(some, self._metres) for name, some in readings.items()}
            found.reading = next(iter(measured))
            found.extent, found.other_readings = measured.pop(found.reading), measured
        else:
            found.extent = measure_extent(bodies, self._metres, self._heading(next(iter(found.parts))))

    def _heading(self, name: str) -> float:
        obj = self._roster.objects.get(name) if name in self._target.names else None
        return 0.0 if obj is None else float(np.nan_to_num(obj.matrix_world.to_euler().z))

    def _cut(self, height_m: float) -> None:
        bodies, found = self._target.bodies, self._found
        (_, _, bottom), (_, _, top) = bodies.box
        level = bottom + height_m / self._metres
        slack = 1e-5 * (top - bottom)
        near = bodies[(bodies.boxes[:, 0, 2] <= level + slack) & (bodies.boxes[:, 1, 2] >= level - slack)]
        heading = self._heading(next(iter(found.parts)))
        found.cut_m = measure_cut(near, level, slack, self._metres, heading) if len(near) else (0.0, 0.0)
        if found.cut_m is None:
            found.notes.append("It is too heavy to cut. Name fewer objects.")
        elif found.reading and level <= top + slack and (sections := measure_sections(bodies, self._metres)):
            found.checked_cut_m = sections[min(int((level - bottom) / (top - bottom) * SECTIONS), SECTIONS - 1)]

    def _measure_gap_to(self, pattern: str) -> None:
        """Where one side hangs from the other, as a cap from its bottle, each keeps only its own branch."""
        target, roster = self._target, self._roster
        heads = set(roster.find(pattern)) - target.heads
        theirs = roster.families(heads, without=target.heads)
        first = owned_by(target.bodies, target.names - theirs)
        second = owned_by(self._capture.bodies, theirs).with_faces()
        if not (len(first) and len(second)):
            self._found.notes.append(f"No gap to {pattern}: it takes two different things, both of which render.")
        elif not can_search(first, second):
            self._found.notes.append(f"No gap to {pattern}: the meshes are too heavy to search.")
        else:
            self._found.gaps_to[pattern] = gap_between(first, second, self._metres)

    def _measure_widest_gap(self) -> None:
        target = self._target
        pieces: Bodies = target.bodies if target.readings else target.bodies.in_pieces()
        self._found.widest_gap = widest_gap_within(pieces, self._metres)
        if self._found.widest_gap is None:
            self._found.notes.append("There are too many pieces to search for gaps. Name fewer objects.")

    def _measure_framing(self) -> None:
        camera, target = author_camera(self._scene), self._target
        if camera is None:
            self._found.notes.append("No framing: the scene has no active camera. Set scene.camera.")
        elif self._frustum is None:
            self._found.notes.append(f"No framing: {camera.name_full} is panoramic, and has no frame.")
        else:
            self._found.framing = find_in_frame(target.bodies, target.surroundings, self._frustum, camera.name_full)
            unseen = set(self._found.parts) - set(self._capture.bodies[self._capture.seen].owners())
            self._note(sorted(unseen, key=natural), "Fog, or hidden from camera rays, but counted as a surface: {}.")

    def _measure_motion(self) -> None:
        found, objects = self._found, self._roster.objects
        bare = bare_parts(self._roster)
        parts = {name: replace(bare[name], extent=found.parts.get(name)) for name in found.names if name in bare}
        playback = _finish(measure_motion(self._scene, parts, self._metres, frame_rate(self._scene)))
        if playback.unmeasured:
            found.notes.append(f"Motion is unknown, to checks too: {playback.unmeasured}.")
            return
        found.motions = playback.motions
        if playback.frame_step > 1:
            found.notes.append(f"Motion was read every {playback.frame_step} frames.")
        is_keyed = any(obj.animation_data for obj in objects.values())
        deformed = [name for name in parts if may_deform(objects[name], is_keyed)]
        self._note(deformed, "May also change shape, which this does not see: {}.")

    def _note(self, names: list[str], sentence: str) -> None:
        if names:
            more = f" and {len(names) - _NAMES_IN_A_NOTE:,} more" if len(names) > _NAMES_IN_A_NOTE else ""
            self._found.notes.append(sentence.format(", ".join(names[:_NAMES_IN_A_NOTE]) + more))


def _finish(steps: Steps[T]) -> T:
    """All at once, so that an artist never sees the scene on another frame."""
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            return finished.value
