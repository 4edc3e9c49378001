"""What the author's camera makes of the subject: out of frame, cropped, tiny or hidden."""

from collections.abc import Iterator

import numpy as np

from ...bridge.findings import Finding
from ..geometry.bodies import box_gaps, corners, enclose, point_gaps, sizes
from ..geometry.frustum import Frustum
from ..geometry.shape import Array
from ..views.glass import find_glass
from ..views.sight import Sight
from .survey import Survey

_POINTS = 300
_MOST_BLOCKERS = 30
_TINY = 0.1
_HIDDEN = 0.85
_BARE_TRIANGLES = 12


def find_framing_faults(survey: Survey) -> Iterator[Finding]:
    frustum, camera = survey.frustum, survey.parts.get(survey.facts.camera or "")
    if frustum is None or camera is None or camera.motion or survey.lead_travels:
        return  # in a moving shot, one frame says little
    subject = survey.staging.subject
    points = survey.bodies[subject].surface_points(_POINTS)
    held = frustum.holds(points)
    if not held.any() and not frustum.holds(survey.bodies.boxes[survey.foreground].mean(axis=1)).any():
        yield _out_of_frame(survey, subject)
    elif finding := _hidden(survey, frustum) or _tiny(survey, frustum) or _cropped(survey, frustum, points, held):
        yield finding


def _out_of_frame(survey: Survey, missed: Array) -> Finding:
    message, mend = "The camera shows nothing of {names}.", "Aim it there, and check its clipping distances."
    return Finding.about("subject_out_of_frame", "error", survey.names(missed), message, mend, value=0, unit="share")


def _hidden(survey: Survey, frustum: Frustum) -> Finding | None:
    """One opaque body before nearly everything else, and not as its housing."""
    bodies = survey.bodies
    in_view = survey.foreground & frustum.meets_boxes(bodies.boxes)
    on_screen = np.ptp(frustum.on_screen(corners(bodies.boxes)), axis=1).prod(axis=1) * frustum.meets_boxes(
        bodies.boxes
    )
    blockers = np.argsort(-on_screen, kind="stable")[:_MOST_BLOCKERS]
    blockers = blockers[(on_screen[blockers] > 0.02) & (bodies.triangle_counts[blockers] < 50_000)]
    blockers = blockers[
        ~find_glass(bodies[blockers]) & ~bodies[blockers].per_body(lambda shape: shape.is_proxy).astype(bool)
    ]
    if not len(blockers):
        return None
    sight = Sight(bodies[blockers], np.zeros(len(blockers), bool))

    def first_met(chosen: Array, reach: float) -> Array:
        points = bodies[chosen].surface_points(_POINTS)
        points = points[frustum.holds(points)]
        if not len(points):
            return np.zeros(0, int)
        starts = frustum.on_near_plane(points)
        distances = np.linalg.norm(points - starts, axis=1).clip(1e-30)
        hits = sight.cast(starts, (points - starts) / distances[:, None])
        return np.where(hits.found & (hits.distances < reach * distances), blockers[hits.bodies], -1)

    met = first_met(in_view, reach=0.999)  # just short, or each point would hide itself
    if not (met >= 0).any():
        return None
    blocker = int(np.bincount(met[met >= 0]).argmax())
    others = in_view & (bodies.owner_of != bodies.owner_of[blocker])
    met = first_met(others, reach=1.001) if others.any() else met[:0]
    if not len(met) or (share := float((met == blocker).mean())) < _HIDDEN:
        return None
    is_apart = box_gaps(bodies.boxes[others], bodies.boxes[blocker]).min() > 0
    # A detailed thing with a prop behind it is the subject. A bare block, or what fills the frame, is in the way.
    is_in_the_way = on_screen[blocker] > 2 or bodies.triangle_counts[blocker] <= _BARE_TRIANGLES
    if not (survey.staging.backdrop[blocker] or (is_apart and is_in_the_way)):
        return None
    name = survey.names([blocker])[0]
    message, mend = f"{{names}}: {share:.0%} hidden from the camera behind {name}.", f"Move the camera, or {name}."
    return Finding.about(
        "subject_hidden", "error", survey.names(others), message, mend, value=round(share, 2), unit="share"
    )


def _tiny(survey: Survey, frustum: Frustum) -> Finding | None:
    bodies = survey.bodies
    shown = survey.foreground & frustum.meets_boxes(bodies.boxes)
    fill = float(np.ptp(frustum.on_screen(corners(bodies.boxes[shown]).reshape(-1, 3)), axis=0).max() / 2)
    size = sizes(bodies.boxes)
    is_landscape = survey.staging.backdrop & (bodies.triangle_counts > 2_000) & (size[:, 2] > 0.01 * size[:, 0])
    if fill >= _TINY or is_landscape.any():  # which may be the point
        return None
    missed = survey.foreground & ~shown
    if missed.any() and size[missed].max() > 3 * size[shown].max():  # what is in view is only a prop
        return _out_of_frame(survey, missed)
    message, mend = f"{{names}}: spans only {fill:.0%} of the frame.", "Move the camera closer, or use a longer lens."
    return Finding.about(
        "subject_tiny", "warning", survey.names(shown), message, mend, value=round(fill, 3), unit="share"
    )


def _cropped(survey: Survey, frustum: Frustum, points: Array, held: Array) -> Finding | None:
    """A place fills the frame by design. A thing is cropped when it is cut on one side with room on the other."""
    staging, share = survey.staging, float(held.mean())
    box = enclose(survey.bodies.boxes[staging.subject])
    is_one_thing = np.array_equal(staging.main, staging.subject) and sizes(box)[:2].min() < 4 * sizes(box)[2]
    stands_outside = point_gaps(frustum.position[:2], box[:, :2]) > 0
    if share >= 0.9 or not (is_one_thing and stands_outside and held.any()):
        return None
    if frustum.holds(survey.bodies[staging.product].surface_points(_POINTS)).all():
        return None  # only its stand is cut off
    screen = frustum.on_screen(points)
    low, high = screen.min(axis=0), screen.max(axis=0)
    is_lopsided = (((low <= -1) & (high < 0.75)) | ((high >= 1) & (low > -0.75))).any()
    is_too_close = share < 0.7 and ((low > -1) & (high < 1)).any()
    if not (is_lopsided or is_too_close):
        return None
    message, mend = f"{{names}}: only {share:.0%} is within the frame.", "Aim the camera at its middle, or step back."
    names = survey.names(staging.subject)
    return Finding.about("subject_cropped", "warning", names, message, mend, value=round(share, 2), unit="share")
