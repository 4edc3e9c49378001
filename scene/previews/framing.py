"""Framing the subject, over all the frames that are shown."""

from dataclasses import dataclass, replace
from functools import cached_property

import bpy
import numpy as np

from ...bridge.errors import RequestError
from ...bridge.previews import RenderPreviews
from ...bridge.views import View
from ..geometry.bodies import corners, diagonals
from ..geometry.shape import Array
from ..views.location import Target
from ..views.pose import Pose, axes_from
from .subject import Subject, find_subject, with_what_moves

_MARGIN = 1.12
_LENS, _SQUARE_ON_LENS = 50.0, 100.0
_EMPTY_SPACE = corners(np.array([[-1.0] * 3, [1.0] * 3]))


@dataclass
class Survey:
    """The subject at each frame. Views are framed on all of them at once, so that motion shows."""

    subjects: dict[int | None, Subject | None]

    @cached_property
    def targets(self) -> list[Target]:
        return with_what_moves([subject for subject in self.subjects.values() if subject])

    @cached_property
    def outline(self) -> Array:
        return np.concatenate([target.outline for target in self.targets] or [_EMPTY_SPACE])

    @cached_property
    def names(self) -> list[str]:
        spans: dict[str, float] = {}
        for bodies in (target.bodies[target.chosen] for target in self.targets):
            names, boxes = bodies.per_owner(bodies.boxes)
            spans.update(zip(names, diagonals(boxes), strict=True))
        return sorted(spans, key=lambda name: -spans[name])

    def view_from(self, azimuth: float, elevation: float, aspect: float) -> View:
        lens = _SQUARE_ON_LENS if azimuth % 90 == elevation % 90 == 0 else _LENS
        # A pose frames a square, so the points are stretched to fill one as they would fill the tile.
        axes = axes_from(azimuth, elevation)
        stretch = axes.T @ np.diag([max(1 / aspect, 1), max(aspect, 1), 1]) @ axes
        square = Pose.framing(self.outline @ stretch, azimuth, elevation, lens, _MARGIN)
        pose = replace(square, position=square.position @ np.linalg.inv(stretch))
        everything = np.concatenate([self.outline, *(corners(target.bodies.box) for target in self.targets)])
        clip = 0.01 * pose.depths(self.outline).min(), 2 * np.linalg.norm(everything - pose.position, axis=1).max()
        return View("preview", "wide", tuple(pose.position), pose.euler, lens, clip)


def survey_frames(request: RenderPreviews, names: set[str]) -> Survey:
    subjects = {}
    for frame in dict.fromkeys(tile.frame for tile in request.tiles):
        bpy.context.scene.frame_set(frame)
        subjects[frame] = find_subject(names)
    if names and not any(subjects.values()):
        raise RequestError(
            f"Nothing of {', '.join(map(repr, request.objects))} renders: it is hidden from renders, or has no faces. "
            "Name a visible mesh, or leave out `objects`."
        )
    if not (request.may_be_empty or any(subjects.values())):
        raise RequestError("Nothing in the scene renders yet. Add objects with execute_blender_code, or unhide them.")
    return Survey(subjects)
