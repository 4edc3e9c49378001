"""Which placements really run into each other, and which rest on nothing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ...bridge.worlds import Contacts, FindContacts
from .placing import KEY, placed_in

_GAP = 0.1
"""In metres. Less than this is touching."""
_SHRUNK = 0.92
"""Things that only brush each other are apart at this size."""
_BEDDED = 0.3
"""The share of its height that a thing may stand in another, as in a ground."""
_DOWN = Vector((0, 0, -1))
_MOST_FEET = 64


@dataclass
class _Body:
    obj: bpy.types.Object

    @cached_property
    def box(self) -> Any:
        corners = self._in_world(np.array(self.obj.bound_box))
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    @cached_property
    def points(self) -> Any:
        local = np.empty(3 * len(self.obj.data.vertices))
        self.obj.data.vertices.foreach_get("co", local)
        return self._in_world(local.reshape(-1, 3))

    @cached_property
    def surface(self) -> BVHTree:
        return self.scaled(1)

    @cached_property
    def core(self) -> BVHTree:
        return self.scaled(_SHRUNK)

    def scaled(self, factor: Any) -> BVHTree:
        centre = self.box.mean(axis=0)
        faces = [face.vertices[:] for face in self.obj.data.polygons]
        return BVHTree.FromPolygons((centre + (self.points - centre) * factor).tolist(), faces)

    def encloses(self, point: Any) -> bool:
        """It is walled in on all six sides."""
        rays = (Vector(sign * axis) for axis in np.eye(3) for sign in (1, -1))
        return all(self.surface.ray_cast(Vector(point), ray)[0] is not None for ray in rays)

    def _in_world(self, points: Any) -> Any:
        matrix = np.array(self.obj.matrix_world)
        return points @ matrix[:3, :3].T + matrix[:3, 3]


def find_contacts(request: FindContacts) -> Contacts:
    bpy.context.view_layer.update()
    bodies, wanted = [_Body(obj) for obj in placed_in(bpy.context.scene) if obj.data.vertices], set(request.keys)
    boxes, colliding, floating = np.array([each.box for each in bodies]), set(), {}
    for body in (each for each in bodies if each.obj[KEY] in wanted):
        overlaps = np.minimum(boxes[:, 1], body.box[1]) - np.maximum(boxes[:, 0], body.box[0])
        in_line = np.flatnonzero((overlaps[:, :2] > -_GAP).all(axis=1))
        near = [bodies[index] for index in in_line if bodies[index] is not body]
        colliding |= {tuple(sorted((body.obj[KEY], each.obj[KEY]))) for each in near if _collide(body, each)}
        if (gap := _gap_below(body, near)) > _GAP:
            floating[body.obj[KEY]] = gap
    return Contacts(sorted(map(list, colliding)), floating)


def _collide(first: _Body, second: _Body) -> bool:
    overlap = np.minimum(first.box[1], second.box[1]) - np.maximum(first.box[0], second.box[0])
    if overlap.min() <= 0 or _stands_in(first, second) or _stands_in(second, first):
        return False
    is_within = first.encloses(second.box.mean(axis=0)) or second.encloses(first.box.mean(axis=0))
    return is_within or bool(first.core.overlap(second.core))


def _stands_in(upper: _Body, lower: _Body) -> bool:
    (base, top), depth = upper.box[:, 2], lower.box[1, 2] - upper.box[0, 2]
    width, length, height = lower.box[1] - lower.box[0]
    return bool(depth < _GAP or (depth < _BEDDED * (top - base) and height < min(width, length) / 2))


def _gap_below(body: _Body, near: list[_Body]) -> float:
    """0 if it touches anything. The ground is at z = 0, though none is drawn."""
    base = float(body.points[:, 2].min())
    if base <= _GAP:
        return 0
    grown = body.scaled(1 + 2 * _GAP / np.maximum(body.box[1] - body.box[0], _GAP))
    if any(grown.overlap(each.surface) or each.encloses(body.box.mean(axis=0)) for each in near):
        return 0
    feet = body.points[np.argsort(body.points[:, 2])[:_MOST_FEET]]
    drops = (each.surface.ray_cast(Vector(foot), _DOWN)[3] for each in near for foot in feet)
    return min([base, *(drop for drop in drops if drop is not None)])
