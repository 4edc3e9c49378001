"""Cameras and lights."""

import math
from functools import cached_property

import bpy
import numpy as np
from mathutils import Vector

from ...bridge.facts import Camera, Framing, Light
from ..geometry.bodies import Bodies, diagonals
from ..geometry.frustum import Frustum
from ..geometry.shape import Array
from .values import number, vec3

_FULL_FRAME_MM = 36.0
_NAMES_IN_FRAME = 50
_MOST_VERTICES_PROJECTED = 2_000_000


class Framer:
    """Says what cameras have in frame. Hiding one thing behind another plays no part."""

    def __init__(self, shown: Bodies, subject: Bodies | None) -> None:
        self._names, self._boxes = shown.per_owner(shown.boxes)
        self._subject = subject

    @cached_property
    def _subject_points(self) -> tuple[Array, Array] | None:
        """An even sample of its surface, and its outline."""
        if (subject := self._subject) is None:
            return None
        is_light = subject.triangle_count < _MOST_VERTICES_PROJECTED
        return subject.surface_points(500), subject.world_mesh()[0] if is_light else subject.surface_points(5_000)

    def framings(self, frustum: Frustum) -> dict[str, Framing]:
        whole, met = frustum.holds_boxes(self._boxes), frustum.meets_boxes(self._boxes)
        return {
            name: "whole" if is_whole else "partly" if is_met else "outside"
            for name, is_whole, is_met in zip(self._names, whole, met, strict=True)
        }

    def largest_in(self, frustum: Frustum) -> list[str]:
        met = np.flatnonzero(frustum.meets_boxes(self._boxes))
        order = np.argsort(-diagonals(self._boxes[met]), kind="stable")[:_NAMES_IN_FRAME]
        return [self._names[index] for index in met[order]]

    def subject_in(self, frustum: Frustum) -> tuple[float | None, float | None]:
        """The share of the subject that is in frame (1 only if all of it is), and how much of the frame it spans."""
        if self._subject_points is None:
            return None, None
        surface, outline = self._subject_points
        held = frustum.holds(outline)
        share = 1.0 if held.all() else min(0.99, frustum.holds(surface).mean())
        visible: Array = np.concatenate([outline[held], surface[frustum.holds(surface)]])
        fill = np.ptp(frustum.on_screen(visible), axis=0).max() / 2 if len(visible) else 0.0
        return round(share, 3), round(fill, 3)


def describe_camera(obj: bpy.types.Object, scene: bpy.types.Scene, framer: Framer, metres: float) -> Camera:
    optics, rotation = obj.data, obj.matrix_world.to_quaternion()
    forward, right, up = (rotation @ Vector(axis) for axis in ((0, 0, -1), (1, 0, 0), (0, 1, 0)))
    frustum = Frustum.of(obj, scene)
    in_frame, fill = framer.subject_in(frustum) if frustum else (None, None)
    return Camera(
        projection=optics.type,
        lens_mm=number(optics.lens),
        equivalent_lens_mm=_equivalent_lens(frustum, obj) if frustum and optics.type == "PERSP" else None,
        height_m=number(obj.matrix_world.translation.z * metres),
        pitch_degrees=_pitch(forward),
        azimuth_degrees=_degrees(math.atan2(-forward.x, forward.y)),
        roll_degrees=_degrees(math.atan2(right.z, up.z)) if forward.xy.length > 1e-4 else 0.0,
        f_stop=number(optics.dof.aperture_fstop) if optics.dof.use_dof else None,
        focus_distance_m=number(_focus_distance(obj, forward) * metres) if optics.dof.use_dof else None,
        in_frame=framer.largest_in(frustum) if frustum else [],
        subject_in_frame=in_frame,
        subject_frame_fill=fill,
    )


def describe_light(obj: bpy.types.Object, metres: float) -> Light:
    light = obj.data
    size = None
    if light.type == "AREA":
        depth = light.size_y if light.shape in ("RECTANGLE", "ELLIPSE") else light.size
        scale = obj.matrix_world.to_scale()
        size = number(max(abs(light.size * scale.x), abs(depth * scale.y)) * metres)
    elif light.type != "SUN":
        size = number(2 * light.shadow_soft_size * metres)
    pitch = _pitch(obj.matrix_world.to_quaternion() @ Vector((0, 0, -1)))
    return Light(light.type, number(light.energy), vec3(light.color), size, pitch)


def _equivalent_lens(frustum: Frustum, obj: bpy.types.Object) -> float:
    """By the angle of view along the frame's long side, however the sensor is fitted."""
    projection = frustum.to_clip @ np.array(obj.matrix_world.normalized())
    return round(float(min(abs(projection[0, 0]), abs(projection[1, 1]))) * _FULL_FRAME_MM / 2, 2)


def _focus_distance(obj: bpy.types.Object, forward: Vector) -> float:
    if target := obj.data.dof.focus_object:
        return float((target.matrix_world.translation - obj.matrix_world.translation).dot(forward))
    return float(obj.data.dof.focus_distance)


def _pitch(forward: Vector) -> float:
    return _degrees(math.atan2(-forward.z, forward.xy.length))


def _degrees(radians: float) -> float:
    return round(math.degrees(radians), 2) + 0.0
