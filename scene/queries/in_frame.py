"""Where geometry falls in a camera's picture, and what stands before it."""

from collections import Counter

import numpy as np

from ...bridge.queries import InFrame
from ..facts.optics import Framer
from ..geometry.bodies import Bodies, corners
from ..geometry.frustum import Frustum
from ..geometry.shape import Array
from ..views.glass import find_glass
from ..views.sight import Sight

_RAYS_A_SIDE = 72
_MOST_TRIANGLES_PROJECTED = 2_000_000
_COPLANAR = 1e-5


def find_in_frame(bodies: Bodies, surroundings: Bodies, frustum: Frustum, camera: str) -> InFrame:
    points, edges = _outline(bodies)
    clip = points @ frustum.to_clip[:, :3].T + frustum.to_clip[:, 3]
    past_near, past_far = clip[:, 2] + clip[:, 3], clip[:, 2] - clip[:, 3]
    if (past_near < 0).all():
        is_behind = ((points - frustum.position) @ frustum.to_clip[2, :3] <= 0).all()
        return InFrame(camera, "behind" if is_behind else "too near")
    if (past_far > 0).all():
        return InFrame(camera, "too far")

    starts, ends = edges[:, (past_near[edges[0]] < 0) != (past_near[edges[1]] < 0)]
    along = (past_near[starts] / (past_near[starts] - past_near[ends]))[:, None]
    shown = np.concatenate([clip[past_near >= 0], clip[starts] * (1 - along) + clip[ends] * along])
    screen = shown[:, :2] / shown[:, 3:].clip(1e-30)
    low, high = screen.min(axis=0), screen.max(axis=0)
    left, top, right, bottom = ((np.array([low[0], -high[1], high[0], -low[1]]) + 1) / 2).round(4).tolist()
    found = InFrame(camera, "outside", (left, top, right, bottom))
    if (low > 1).any() or (high < -1).any():
        return found

    cuts = {"clip_start": past_near < 0, "clip_end": past_far > 0}
    found.clipped = [name for name, beyond in cuts.items() if beyond.any()]
    found.surface_share, found.span = Framer(bodies, bodies).subject_in(frustum)
    low, high = low.clip(-1, 1), high.clip(-1, 1)
    covered, found.hidden_by = _look(bodies, surroundings, _narrowed(frustum, low, high))
    found.coverage = covered * float((high - low).prod()) / 4
    if covered or found.surface_share:
        found.place = "within"
    return found


def _outline(bodies: Bodies) -> tuple[Array, Array]:
    """Points, and the edges between them as (start or end, edge). Of very heavy geometry, the corners of its boxes."""
    if bodies.triangle_count > _MOST_TRIANGLES_PROJECTED:
        return corners(bodies.boxes).reshape(-1, 3), np.zeros((2, 0), int)
    vertices, triangles, _ = bodies.world_mesh()
    return vertices, np.array([triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()])


def _narrowed(frustum: Frustum, low: Array, high: Array) -> Frustum:
    """To a rectangle of its frame."""
    crop, half = np.eye(4), ((high - low) / 2).clip(1e-9)
    crop[(0, 1), (0, 1)], crop[:2, 3] = 1 / half, -(low + high) / 2 / half
    return Frustum(frustum.position, crop @ frustum.to_clip)


def _look(bodies: Bodies, surroundings: Bodies, frustum: Frustum) -> tuple[float, dict[str, float]]:
    """The share of a grid of rays that meets the bodies, and the share of those that each other object stops."""
    origins, directions = _rays(frustum)
    own = _sight(bodies).cast(origins, directions)
    met = own.found & frustum.holds(own.points)
    opaque = ~find_glass(surroundings) & (surroundings.triangle_counts > 0)  # the box around hair hides nothing
    blockers = surroundings[opaque & frustum.meets_boxes(surroundings.boxes)]
    if not (met.any() and len(blockers)):
        return float(met.mean()), {}
    hits = _sight(blockers).cast(origins[met], directions[met])
    stoppers = hits.bodies[hits.distances < own.distances[met] * (1 - _COPLANAR)]
    counts = Counter(blockers.names[owner] for owner in blockers.owner_of[stoppers].tolist())
    return float(met.mean()), {name: count / int(met.sum()) for name, count in counts.most_common()}


def _rays(frustum: Frustum) -> tuple[Array, Array]:
    steps = (np.arange(_RAYS_A_SIDE) + 0.5) / _RAYS_A_SIDE * 2 - 1
    x, y = (axis.ravel() for axis in np.meshgrid(steps, steps))
    to_world = np.linalg.inv(frustum.to_clip).T
    near, further = (np.column_stack([x, y, np.full_like(x, z), np.ones_like(x)]) @ to_world for z in (-1, 0))
    origins = near[:, :3] / near[:, 3:]
    directions = further[:, :3] / further[:, 3:] - origins
    return origins, directions / np.linalg.norm(directions, axis=1, keepdims=True)


def _sight(bodies: Bodies) -> Sight:
    return Sight(bodies, np.zeros(len(bodies), bool))
