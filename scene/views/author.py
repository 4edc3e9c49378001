"""What the author's camera is worth, and what it tells of the scene."""

import bpy
import numpy as np

from ..geometry.frustum import Frustum
from .inside import spot_at
from .location import Location
from .pose import Pose, azimuth_of


def pose_of(camera: bpy.types.Object) -> Pose:
    matrix, optics = np.array(camera.matrix_world.normalized()), camera.data
    return Pose(matrix[:3, 3], matrix[:3, :3].T * [[1], [1], [-1]], optics.lens, optics.clip_start)


def front_seen_from(pose: Pose) -> float:
    """Things are built square to the axes, and facing -Y unless the camera clearly says otherwise."""
    azimuth = azimuth_of(pose.axes[2])
    looks_straight_down = abs(pose.axes[2, 2]) > 0.99
    return 0 if looks_straight_down or abs(azimuth) <= 60 else 90 * round(azimuth / 90)


def shows_the_subject(location: Location, pose: Pose, frustum: Frustum) -> bool:
    """Some of the subject is in frame and not behind the backdrop, and the lens is not buried in it."""
    sight, subject = location.sight, location.subject
    main = location.bodies[location.staging.main]  # in a landscape, even points may all miss what is near
    points = np.concatenate([main.surface_points(500), location.bodies[subject.chosen].surface_points(1_500)])
    points = points[frustum.holds(points)]
    if not len(points) or sight.share_visible(pose, points[:: 1 + len(points) // 200], subject.chosen) < 0.05:
        return False
    hits = sight.glimpse(pose)
    inside_out = np.einsum("ij,ij->i", hits.normals, hits.points - pose.position) > 0
    buried = (hits.found & inside_out & subject.chosen[hits.bodies]).mean() > 0.6
    return not buried or spot_at(location, pose.position) is not None
